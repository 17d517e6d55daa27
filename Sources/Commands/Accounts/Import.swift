import Basics
import CommandSyntax
import Drawing
import Importing
import Interchange
import JSONText
import VaultAccess
import VaultStore

/// Reads other apps' files, and adds all of their accounts in one change.
struct Import: Command {
    static let about: About = About(
        "import", topic: .accounts, summary: "Bring accounts in from another app",
        details: """
            Files are recognised by their content, plain or encrypted: \(formatNames). A FILE may also be a pass or \
            gopass store, a folder in one or one entry, which your own gpg decrypts. `-` is standard input. The status \
            is 1 if an entry had to be skipped.
            """,
        examples: [
            "import aegis-export.json", "import ~/.password-store", "import Passwords.kdbx",
            "import google-1.png google-2.png --dry-run",
        ])

    @Argument("FILE", atLeastOne: true, suggesting: .file) private var paths: [String]
    @Option(.flag("dry-run", "Say what would happen, and change nothing")) private var isDryRun: Bool
    @Option(.filePassphraseFile) private var passwordFile: String?
    @Option(.file("key-file", "The key file of a KeePass database")) private var keyFile: String?

    func run(_ call: Call) throws {
        let vault = try call.vault.open()
        let files = InputFiles(passwordFile: passwordFile, keyFile: keyFile, host: call.host)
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
        guard reading.entries.skipped.isEmpty else { throw QuietExit(status: .failure) }
    }

    /// Past this many, only the accounts that need a word get one.
    private static let mostListed: Int = 100

    private static var formatNames: String {
        var seen: Set<String> = []
        return ImportFormat.all.map(\.name).filter { seen.insert($0).inserted }.joined(separator: "; ")
    }

    /// The old copy goes last, because until then it is the only way back.
    private func sayWhatComesNext(after reading: ImportReading, call: Call) {
        // The demo keeps nothing, so there nothing may be deleted.
        guard let sealed = try? call.vault.place.file.read() else { return }

        var steps = ["Check a code: compare `checkem now` with the old app, or log in with one."]
        if sealed.recoveryKeyDates.isEmpty { steps.append("Make a recovery key: `checkem recovery new`.") }
        if !reading.entries.skipped.isEmpty || !reading.failures.isEmpty {
            steps.append("See that what was skipped is safe elsewhere.")
        }

        let exports = (reading.plainExports + reading.encryptedExports).joined(separator: ", ")
        let danger = reading.plainExports.isEmpty ? "" : ": the secrets there are not encrypted"
        steps.append(exports.isEmpty ? "Only then stop using the old app." : "Only then delete \(exports)\(danger).")

        call.console.note("Next:")
        for (index, step) in steps.enumerated() {
            let isWarning = index == steps.count - 1 && !danger.isEmpty
            call.console.note("\(index + 1). " + step, isWarning ? .caution : .plain)
        }
    }

    private func add(_ imported: ImportedEntries, to vault: any UnlockedVault, call: Call) throws {
        let change = { (editor: inout VaultEditor) in try editor.add(imported.accounts) }
        let additions = try isDryRun ? vault.preview(change) : vault.update(change)

        for addition in additions {
            if call.wantsJSON {
                call.console.print(
                    json: addition.account.json + [("added", .bool(addition.outcome != .alreadyPresent))])
            }

            let isListed =
                !call.wantsJSON && (isDryRun || additions.count <= Self.mostListed || addition.outcome != .added)
            if isListed || addition.hasCounterNews { call.console.note(addition.summary(isDryRun: isDryRun)) }
        }
        call.console.reportLeftovers(of: imported)

        let present = additions.count { $0.outcome == .alreadyPresent }
        let skipped = imported.skipped.count + imported.binned.count
        let counts =
            "\((additions.count - present).grouped) added, \(present.grouped) already present, \(skipped.grouped) skipped."
        let summary = isDryRun ? "Dry run, so nothing was changed. It would be: " + counts : counts
        if call.wantsJSON { call.console.note(summary) } else { call.console.print(prose: summary, indent: 0, .bold) }
    }
}
