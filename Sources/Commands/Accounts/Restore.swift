import Session
import Terminal

/// Undoes a removal, or lists those that can be undone.
struct Restore: Command {
    static let about: About = About(
        "restore", topic: .accounts, summary: "Bring back a removed account or an old key",
        details: """
            With no account, it lists those that can come back. A key that a newer one has replaced is listed as \
            `LABEL (old key)`, and restoring it swaps the two.
            """,
        examples: ["restore", "restore github"])

    @Argument("ACCOUNT", suggesting: .accounts(.removed)) private var words: [String]

    func run(_ call: Call) throws {
        let vault = try call.session.open()
        let removed = vault.contents.removed
        guard !words.isEmpty else {
            if removed.isEmpty { call.console.note("There are no removed accounts.") }
            return List.print(removed.map(\.account), call: call)
        }

        let entry = try AccountChooser(call.session, verb: "restore").account(words, among: removed, kind: .removed)
        let label = try vault.update { try $0.restore(entry.id) }
        let swapped = "\(label.shown) has its old key again. `checkem restore` lists the other."
        call.console.note(entry.oldKeyOf == nil ? "Restored \(label.shown)." : swapped)
    }
}
