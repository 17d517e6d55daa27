import Drawing
import Failures
import OneTimeCodes
import Text
import VaultStore

extension Command {
    static let remove: Command = Command(
        name: "remove", topic: .accounts, summary: "Remove an account",
        details: """
            `checkem restore` undoes it, until the account is purged. Turn two-factor sign-in off at the site before \
            you purge.
            """,
        arguments: [Argument("ACCOUNT", suggesting: .anyAccount)],
        options: [
            Option("yes", "Do not ask; needs the whole label"),
            Option("purge", "Erase the secret for good, from the backups too; works on a removed account"),
        ],
        examples: ["remove GitHub:ada --yes", "remove GitHub:ada --purge --yes"]
    ) { call in
        let vault = try call.openVault()
        let query = call.arguments[0]
        let purges = call.has("purge")
        let entry = try (vault.contents.entries + (purges ? vault.contents.removed : [])).removalCandidate(
            query, in: vault.contents)
        let whole =
            "`checkem remove \(ShellWords.escaped(entry.label.shown, inside: nil))\(purges ? " --purge" : "") --yes`"
        if call.has("yes") {
            guard entry.label.text.folded == query.trimmed.folded else {
                throw Failure(
                    "--yes needs the whole label, so that a script never removes the wrong account",
                    remedy: "write \(whole)")
            }
        } else {
            let question =
                purges ? "Erase the secret of \(entry.label.shown) for good?" : "Remove \(entry.label.shown)?"
            guard let agrees = try call.host.confirm(question) else {
                throw Failure("there is no terminal to confirm on", remedy: "write \(whole)")
            }
            guard agrees else {
                call.console.note("Kept \(entry.label.shown).")
                throw QuietExit(status: .failure)
            }
        }
        try vault.update { purges ? $0.purge(entry.id) : $0.remove(entry.id) }
        call.console.note(
            purges
                ? "Purged \(entry.label.shown)." : "Removed \(entry.label.shown). `checkem restore` can bring it back.")
    }
}

extension [Entry] {
    /// A removed account can share its label with a present one. Purging then takes the removed one, which loses less.
    fileprivate func removalCandidate(_ query: String, in contents: Contents) throws(Failure) -> Entry {
        let namesakes = filter { $0.label.text.folded == query.trimmed.folded }
        if namesakes.count > 1, let removed = namesakes.first(where: contents.removed.contains) { return removed }
        return try account(query)
    }
}
