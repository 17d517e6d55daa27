import Formats
import Session
import Terminal
import Vault

/// Reads other apps' files, and adds all of their accounts in one change.
struct Import: Command {
    static let about: About = About(
        "import", topic: .accounts, summary: "Bring accounts in from another app",
        details: """
            Files are recognised by their content, plain or encrypted: \(formatNames). A FILE may also be a pass or \
            gopass store, a folder in one or one entry, which your own gpg decrypts. `-` is standard input. The status \
            is 1 if a key had to be left behind.
            In a folder of one app's backups, it reads the newest whole one. With --follow it keeps up with that file or \
            folder, and the vault keeps its password. With no FILE it reads what is followed and reports on each, and \
            the status is 1 if one cannot be read.
            """,
        examples: [
            "import aegis-export.json", "import ~/Sync/Aegis --follow", "import ~/.password-store",
            "import Passwords.kdbx",
            "import google-1.png google-2.png --dry-run",
        ])

    @Argument("FILE", suggesting: .file) private var paths: [String]
    @Option(.flag("dry-run", "Say what would happen, and change nothing")) private var isDryRun: Bool
    @Option(.flag("follow", "Keep importing its changes, on this machine")) private var follows: Bool
    @Option(.flag("unfollow", "Stop following it, and forget its password").excluding("follow", "dry-run"))
    private var unfollows: Bool
    @Option(repeating: .group("Put the accounts in this group").excluding("follow", "unfollow")) private var groups:
        [String]
    @Option(.filePassphraseFile) private var passwordFile: String?
    @Option(.file("key-file", "The key file of a KeePass database")) private var keyFile: String?

    func run(_ call: Call) throws {
        if paths.isEmpty, follows || unfollows || passwordFile != nil || keyFile != nil || !groups.isEmpty {
            throw Failure.usage(
                "`import` needs FILE", remedy: "name the file or folder; `checkem import` alone lists what is followed")
        }

        let files = InputFiles(passwordFile: passwordFile, keyFile: keyFile, host: call.host, console: call.console)
        let following = Following(call: call, isDryRun: isDryRun)
        if follows { return try following.start(paths, with: files) }
        if unfollows { return try following.stop(paths) }
        if paths.isEmpty { return try following.readAll() }
        try importOnce(through: files, call: call)
    }

    private func importOnce(through files: InputFiles, call: Call) throws {
        let vault = try call.session.open()
        let reading = try ImportReading(paths, through: files, console: call.console)

        for failure in reading.failures { call.console.report(failure) }
        if reading.failures.count < paths.count {
            try add(reading.entries, to: vault, call: call)
        } else {
            call.console.reportLeftovers(of: reading.entries)
        }

        if !reading.entries.accounts.isEmpty, reading.failures.count < paths.count, !isDryRun {
            sayWhatComesNext(after: reading, call: call)
        }

        if let failure = reading.failures.first { throw QuietExit(status: failure.status) }
        guard !reading.entries.leavesKeysBehind else { throw QuietExit(status: .failure) }
    }

    /// The most accounts that a script's log lists in full. Past that, it names only those that were not simply added.
    static let mostListed: Int = 100

    private static var formatNames: String {
        var seen: Set<String> = []
        return ImportFormat.all.map(\.name).filter { seen.insert($0).inserted }.joined(separator: "; ")
    }

    /// Prints the steps to take after an import. Deleting the old copy comes last, since it is the only fallback.
    private func sayWhatComesNext(after reading: ImportReading, call: Call) {
        // The demo keeps nothing, so there nothing may be deleted.
        guard let sealed = try? call.session.file.read() else { return }

        var steps = ["Check a code: compare `checkem now` with the old app, or log in with one."]
        if sealed.recoveryKeyDates.isEmpty { steps.append("Make a recovery key: `checkem recovery new`.") }

        let exports = (reading.plainExports + reading.encryptedExports).joined(separator: ", ")
        let danger = reading.plainExports.isEmpty ? "" : ": the keys there are not encrypted"
        if reading.entries.leavesKeysBehind || !reading.failures.isEmpty {
            steps.append("Keep the old app and its export: not every key came across.")
        } else if !exports.isEmpty {
            steps.append("Only then delete \(exports)\(danger).")
        } else if let folder = reading.snapshotFolders.first {
            steps.append(
                "To keep up with that app: `checkem import \(ShellWords.escaped(folder.sanitized, inside: nil)) --follow`."
            )
        } else {
            steps.append("Only then stop using the old app.")
        }

        // After the first import, only what is true of this one is worth saying.
        guard (try? call.session.agent.holders.makeMark("import-advised")) != false else {
            if reading.entries.leavesKeysBehind || !reading.failures.isEmpty {
                return call.console.note(steps[steps.count - 1])
            }
            if !danger.isEmpty { call.console.note("Once a code has worked, delete \(exports)\(danger).", .caution) }
            return
        }

        call.console.note("Next:")
        for (index, step) in steps.enumerated() {
            let isWarning = index == steps.count - 1 && !danger.isEmpty
            call.console.note("\(index + 1). " + step, isWarning ? .caution : .plain)
        }
    }

    private func add(_ imported: ImportedEntries, to vault: any UnlockedVault, call: Call) throws {
        let change = { (editor: inout VaultEditor) in
            try editor.add(imported.accounts, then: AccountEdit(joinedGroups: groups))
        }
        let additions = try isDryRun ? vault.preview(change) : vault.update(change)

        for addition in additions {
            if call.wantsJSON {
                call.console.print(
                    json: addition.account.json + [("added", .bool(addition.isNew))])
            }

            if isListed(addition, among: additions.count, call: call) {
                call.console.note(addition.summary(isDryRun: isDryRun))
            }
        }
        call.console.reportLeftovers(of: imported)

        let present = additions.count { $0.outcome == .alreadyPresent }
        let skipped = imported.skipped.count + imported.binned.count + additions.count { $0.outcome == .oldKey }
        let counts =
            "\(additions.count(where: \.isNew).grouped) added, \(present.grouped) already present, \(skipped.grouped) skipped."
        let summary = isDryRun ? "Dry run, so nothing was changed. It would be: " + counts : counts
        if call.wantsJSON { call.console.note(summary) } else { call.console.print(prose: summary, indent: 0, .bold) }
    }

    private func isListed(_ addition: Addition, among count: Int, call: Call) -> Bool {
        if call.wantsJSON { return addition.hasCounterNews }
        if isDryRun || addition.needsAttention { return true }
        if call.console.reachesPerson { return count <= Console.mostListedForPerson }
        return count <= Self.mostListed || addition.outcome != .added
    }
}
