import Terminal
import Vault

extension Session {
    /// Shows an account's code, and copies it. If there is no clipboard, showing it is enough.
    package func copyCode(named words: [String], among candidates: [Entry], in vault: any UnlockedVault) throws {
        let entry = try AccountChooser(self, codeTo: "copy").account(
            named: words, among: candidates, outOf: vault.contents.entries)

        let delivery = Delivery.caller { [self] code in
            var outcome = "not copied"
            do {
                let place = try Delivery.clipboard(on: host).deliver(code, in: self).place
                outcome = place == .terminal ? "sent to terminal" : "copied"
            } catch {
                warnOnce(Failure(reporting: error))
            }
            console.print(code: code.text, of: entry.account, outcome: outcome)
        }
        try handOut(entry, as: .forPerson, to: delivery)
    }
}
