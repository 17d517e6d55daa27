import Accounts
import Agent
import Session
import Support
import Terminal
import Vault

/// Answers an account's name, typed with no command: it shows the code, and copies it.
struct CopyByName {
    let access: VaultAccess

    func run(_ words: [String], candidates: [Entry], in vault: any UnlockedVault) throws {
        let entry = try AccountChooser(access, codeTo: "copy").account(
            named: words, among: candidates, outOf: vault.contents.entries)
        var request = CodeRequest(access)
        request.isForPerson = true
        let answer = try request.answer(for: entry, in: vault)

        access.console.print(code: answer.text, of: entry.account, outcome: copy(answer))
        answer.noteCopied(in: access.session)
        Collector(access).collectAndReportIfWild(answer)
    }

    /// Copies the code, and returns words for where it went. With no clipboard they are empty: showing it is enough.
    private func copy(_ answer: CodeRequest.Answer) -> String {
        guard let delivery = try? Delivery.clipboard(on: access.host) else { return "" }

        do {
            return try delivery.deliver(answer, with: access).place == .terminal ? "sent to terminal" : "copied"
        } catch {
            access.console.warn(Failure(reporting: error))
            return ""
        }
    }
}
