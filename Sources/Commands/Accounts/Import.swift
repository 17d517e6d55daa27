import CommandSyntax
import Drawing
import Failures
import Interchange
import JSONText
import Platform
import Text
import VaultStore

/// Reads other apps' files, and adds all of their accounts in one change.
struct Import: Command {
    static let about: About = About(
        "import", topic: .accounts, summary: "Bring accounts in from another app",
        details: """
            Files are recognised by their content, plain or encrypted: \(formatNames). `-` is standard input. The \
            status is 1 if an entry had to be skipped.
            """,
        examples: ["import aegis-export.json", "import google-1.png google-2.png --dry-run"])

    @Argument("FILE", atLeastOne: true, suggesting: .file) private var paths: [String]
    @Option(.flag("dry-run", "Say what would happen, and change nothing")) private var isDryRun: Bool
    @Option(.filePassphraseFile) private var passwordFile: String?
    @Option(.file("key-file", "The key file of a KeePass database")) private var keyFile: String?

    func run(_ call: Call) throws {
        let vault = try call.openVault()
        let reading = try readFiles(call)

        for failure in reading.failures { call.console.report(failure) }
        if reading.failures.count < paths.count { try add(reading.entries, to: vault, call: call) }

        let isComplete = reading.entries.skipped.isEmpty
        if !reading.plaintextFiles.isEmpty, !isDryRun {
            let condition = "Once the codes work" + (isComplete ? "" : " and the skipped entries are safe elsewhere")
            let names = reading.plaintextFiles.joined(separator: ", ")
            call.console.note("\(condition), delete \(names): the secrets there are not encrypted.", .caution)
        }

        if let failure = reading.failures.first { throw QuietExit(status: failure.status) }
        guard isComplete else { throw QuietExit(status: .failure) }
    }

    /// What came of all the files.
    private struct Reading {
        var entries: ImportedEntries = ImportedEntries()
        var plaintextFiles: [String] = []
        /// One for each file that could not be read at all.
        var failures: [Failure] = []
    }

    /// Past this many, only the accounts that need a word get one.
    private static let mostListed: Int = 100

    private static var formatNames: String {
        var seen: Set<String> = []
        return ImportFormat.all.map(\.name).filter { seen.insert($0).inserted }.joined(separator: "; ")
    }

    private func readFiles(_ call: Call) throws -> Reading {
        let files = InputFiles(passwordFile: passwordFile, keyFile: keyFile, host: call.host)
        var reading = Reading()

        for path in paths {
            let kind = call.host.files.status(path)?.kind
            let mayBeKey =
                path.contains(text: "://") || (path.mayHoldSecret && !path.contains(text: ".") && kind == nil)
            let name = mayBeKey ? "an argument" : InputFiles.name(of: path)
            reading.entries.sourceName = paths.count > 1 ? name : nil

            do {
                if mayBeKey { throw Failure("it names no file", remedy: "use `checkem add` for a URI or a key") }
                let source = try files.source(at: path)
                let countBefore = reading.entries.entryCount
                try reading.entries.take(source, as: ImportFormat.all)

                if reading.entries.entryCount == countBefore {
                    call.console.note("There are no two-factor accounts in \(name).")
                }
                if !source.wasEncrypted, kind == .file { reading.plaintextFiles.append(name) }
            } catch  where !(error is ImportedEntries.TooManyEntries) && !Signals.isInterrupted {
                reading.failures.append(Failure(reporting: error).located(in: name))
            }
        }
        return reading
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
