import Session
import Terminal
import Vault

/// Removes or purges one account, once that is confirmed.
struct Remove: Command {
    static let about: About = About(
        "remove", topic: .accounts, summary: "Remove an account, or a group of them",
        details: """
            `checkem restore` undoes it, until the account is purged. Turn two-factor sign-in off at the site before \
            you purge. An account's old keys are purged with it, so one that has any must be removed first.
            """,
        examples: ["remove GitHub:ada --yes", "remove --group Work", "remove GitHub:ada --purge --yes"])

    @Argument("ACCOUNT", suggesting: .accounts(.all)) private var words: [String]
    @Option(.flag("yes", "Do not ask; needs the whole label, or --group")) private var isConfirmed: Bool
    @Option(.flag("purge", "Erase its key for good, from the backups too; works on a removed account"))
    private var purges: Bool

    @Option(
        repeating: .group("Remove every account in this group, or those of them that the words match").excluding(
            "purge"))
    private var groups: [String]

    func run(_ call: Call) throws {
        guard !words.isEmpty || !groups.isEmpty else {
            throw Failure.usage("`remove` needs ACCOUNT", remedy: "write `checkem remove ACCOUNT`, or give --group")
        }
        let vault = try call.session.open()
        guard groups.isEmpty else { return try removeGroups(from: vault, call: call) }
        let entry = try candidate(in: vault, call: call)
        let oldKeys = vault.contents.oldKeys(of: entry).filter { $0.generator.secret != entry.generator.secret }
        if purges, let oldKey = oldKeys.first, vault.contents.entries.contains(entry) {
            throw Failure(
                "\(entry.label.shown) is in use and has an old key, so it is not clear which is to be erased",
                remedy:
                    "purge \(oldKey.label.shown) by that name, or remove the account first and then purge all its keys")
        }
        try confirm(entry.label, oldKeyCount: oldKeys.count, call: call)

        if purges {
            try vault.update { $0.purge(entry.id) }
            let others = oldKeys.isEmpty ? "" : ", and its \(oldKeys.count.counting("old key"))"
            call.console.note("Purged \(entry.label.shown)\(others).")
            call.session.passOnWarningsOnceADay()
        } else {
            try vault.update { $0.remove(entry.id) }
            call.console.note("Removed \(entry.label.shown). `checkem restore` can bring it back.")
        }
    }

    private func removeGroups(from vault: any UnlockedVault, call: Call) throws {
        let entries = try vault.contents.entries.selected(by: words, inGroups: groups)
        let count = entries.count.counting("account")
        call.console.note("That is \(entries.map(\.label).listed).")
        if !isConfirmed {
            try ask(
                "Remove \(entries.count == 1 ? "it" : "these " + count)?", orElse: "add --yes", keeping: count,
                call: call)
        }

        try vault.update { $0.remove(all: entries.map(\.id)) }
        call.console.note("Removed \(count). `checkem restore` can bring each back.")
    }

    private func candidate(in vault: any UnlockedVault, call: Call) throws -> Entry {
        let entries = vault.contents.entries + (purges ? vault.contents.removed : [])
        if let named = entries.first(where: { isWholeLabel($0.label) }) { return named }
        if !purges { try entries.refuse(words, ifAmong: vault.contents.removed) }

        // The picker could only lead to a refusal, since --yes needs the whole label.
        if isConfirmed { return try entries.account(words) }
        return try AccountChooser(call.session, verb: "choose").account(words, among: entries, kind: .present)
    }

    private func isWholeLabel(_ label: Label) -> Bool {
        label.text.folded == words.joined(separator: " ").trimmed.folded
    }

    private func confirm(_ label: Label, oldKeyCount: Int, call: Call) throws {
        let remedy =
            "write `checkem remove \(ShellWords.escaped(label.shown, inside: nil))\(purges ? " --purge" : "") --yes`"
        if isConfirmed {
            guard !isWholeLabel(label) else { return }
            throw Failure(
                "--yes needs the whole label, so that a script never removes the wrong account", remedy: remedy)
        }

        let keys = oldKeyCount == 0 ? "the key" : "all \(oldKeyCount + 1) keys"
        let question = purges ? "Erase \(keys) of \(label.shown) for good?" : "Remove \(label.shown)?"
        try ask(question, orElse: remedy, keeping: label.shown, call: call)
    }

    private func ask(_ question: String, orElse remedy: String, keeping subject: String, call: Call) throws {
        guard let agrees = try call.host.confirm(question) else {
            throw Failure("there is no terminal to confirm on", remedy: remedy)
        }
        guard agrees else {
            call.console.note("Kept \(subject).")
            throw QuietExit(status: .failure)
        }
    }
}
