import CommandSyntax
import Drawing
import Encodings
import Failures
import JSONText
import OneTimeCodes
import Platform
import Text
import VaultStore

/// Reads or replaces an account's note, which is guarded like its key.
struct Note: Command {
    static let about: About = About(
        "note", topic: .accounts, summary: "Print or set an account's note",
        details: """
            Notes hold sites' recovery codes, so it asks for the passphrase even when the vault is unlocked. A note that \
            is replaced or cleared stays in the older backups. The status is 1 when there is no note to print.
            """,
        examples: ["note github", "note github --set", "note github --clear"])

    private static let sizeLimit: Int = 64 << 10

    @Argument("ACCOUNT", suggesting: .vocabulary(.account)) private var query: String
    @Option(.flag("set", "Replace it with standard input")) private var sets: Bool
    @Option(.flag("clear", "Delete it")) private var clears: Bool

    func run(_ call: Call) throws {
        try AnyOption.refuseTogether($sets, $clears)
        let vault = try call.vaultWithPassphrase()
        let entry = try vault.contents.entries.account(query)
        guard sets || clears else { return try show(entry.account, call: call) }

        let text = sets ? try readNote(call.host) : ""
        let hadOne = try vault.update { editor in
            var account = try editor.account(entry.id)
            let hadOne = !account.note.isEmpty
            account.note = text
            try editor.change(entry.id, to: account)
            return hadOne
        }

        let label = entry.label.shown
        if sets {
            let size = text.components(separatedBy: "\n").count.counting("line")
            call.console.note("\(hadOne ? "Replaced" : "Saved") the note of \(label): \(size).")
        } else {
            call.console.note(hadOne ? "Cleared the note of \(label)." : "\(label) had no note.")
        }
    }

    private func show(_ account: Account, call: Call) throws {
        guard !account.note.isEmpty else {
            throw Failure("\(account.label.shown) has no note", remedy: "--set gives it one")
        }
        guard !call.wantsJSON else {
            return call.console.print(json: [("account", .string(account.label.text)), ("note", .string(account.note))])
        }

        // An imported note comes from outside. A file gets it as it is, but a terminal must not be steered by it.
        let text = account.note.withoutFinal("\r\n")
        let lines = text.replacingOccurrences(of: "\r\n", with: "\n").components(separatedBy: "\n")
        let shown = lines.map { $0.components(separatedBy: "\t").map(\.harmless).joined(separator: "\t") }
        call.console.write((call.display.terminal == nil ? text : shown.joined(separator: "\n")) + "\n")
    }

    private func readNote(_ host: Host) throws -> String {
        let bytes: [UInt8]

        if let keyboard = Terminal(host.input) {
            let question = "Type or paste the note, then press Ctrl-D (hidden): "
            let typed = try (host.terminal() ?? keyboard).askHidden(question, limit: Self.sizeLimit, until: .controlD)
            bytes = typed.map(Array.init) ?? []
        } else {
            do {
                bytes = try host.input.readAll(limit: Self.sizeLimit)
            } catch {
                guard error == .tooLarge else { throw error.failure(to: "read the note") }
                throw Failure("the note is longer than the limit of 64 KiB", remedy: "nothing was changed; shorten it")
            }
        }

        let text = String(fileContents: bytes).replacingOccurrences(of: "\r\n", with: "\n").withoutFinal("\r\n")
        guard !text.trimmed.isEmpty else {
            throw Failure("the new note is empty, so nothing was changed", remedy: "--clear deletes a note")
        }
        return text
    }
}
