import AccountMatching
import Basics
import CommandSyntax
import Drawing
import OneTimeCodes
import Platform
import Screens
import VaultAccess
import VaultStore

/// Removes or purges one account, once that is confirmed.
struct Remove: Command {
    static let about: About = About(
        "remove", topic: .accounts, summary: "Remove an account",
        details: """
            `checkem restore` undoes it, until the account is purged. Turn two-factor sign-in off at the site before \
            you purge.
            """,
        examples: ["remove GitHub:ada --yes", "remove GitHub:ada --purge --yes"],
        mistakes: ["rm": "remove", "delete": "remove"])

    @Argument("ACCOUNT", atLeastOne: true, suggesting: .accounts(.all)) private var words: [String]
    @Option(.flag("yes", "Do not ask; needs the whole label")) private var isConfirmed: Bool
    @Option(.flag("purge", "Erase its key for good, from the backups too; works on a removed account"))
    private var purges: Bool

    func run(_ call: Call) throws {
        let vault = try call.vault.open()
        let entry = try candidate(in: vault.contents, call: call)
        try confirm(entry.label, call: call)

        if purges {
            try vault.update { $0.purge(entry.id) }
            call.console.note("Purged \(entry.label.shown).")
        } else {
            try vault.update { $0.remove(entry.id) }
            call.console.note("Removed \(entry.label.shown). `checkem restore` can bring it back.")
        }
    }

    /// The account to remove or purge.
    /// If a removed account shares its label with a present one, purging takes the removed one, which loses less.
    private func candidate(in contents: Contents, call: Call) throws -> Entry {
        let entries = contents.entries + (purges ? contents.removed : [])
        let namesakes = entries.filter { isWholeLabel($0.label) }

        if namesakes.count > 1, let removed = namesakes.first(where: contents.removed.contains) { return removed }
        // The picker could only lead to a refusal, since --yes needs the whole label.
        if isConfirmed { return try entries.account(words) }
        return try AccountChooser(call.vault, verb: "choose").account(words, among: entries)
    }

    private func isWholeLabel(_ label: Label) -> Bool {
        label.text.folded == words.joined(separator: " ").trimmed.folded
    }

    private func confirm(_ label: Label, call: Call) throws {
        let remedy =
            "write `checkem remove \(ShellWords.escaped(label.shown, inside: nil))\(purges ? " --purge" : "") --yes`"
        if isConfirmed {
            guard !isWholeLabel(label) else { return }
            throw Failure(
                "--yes needs the whole label, so that a script never removes the wrong account", remedy: remedy)
        }

        let question = purges ? "Erase the key of \(label.shown) for good?" : "Remove \(label.shown)?"
        guard let agrees = try call.host.confirm(question) else {
            throw Failure("there is no terminal to confirm on", remedy: remedy)
        }
        guard agrees else {
            call.console.note("Kept \(label.shown).")
            throw QuietExit(status: .failure)
        }
    }
}
