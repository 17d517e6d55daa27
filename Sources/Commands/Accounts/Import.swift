import Drawing
import Failures
import Interchange
import JSONText
import Platform
import Text
import VaultStore

extension Command {
    private static let formatNames: [String] = ImportFormat.all.map(\.name).reduce(into: []) { names, name in
        if !names.contains(name) { names.append(name) }
    }

    static let importFiles: Command = Command(
        name: "import", topic: .accounts, summary: "Bring accounts in from another app",
        details:
            "Files are recognised by their content, plain or encrypted: \(formatNames.joined(separator: "; ")). `-` is standard input. The status is 1 if an entry had to be skipped.",
        arguments: [Argument("FILE", .atLeastOne, suggesting: .file)],
        options: [Option("dry-run", "Say what would happen, and change nothing"), .filePassphraseFile],
        examples: ["import aegis-export.json", "import google-1.png google-2.png --dry-run"]
    ) { call in
        let vault = try call.openVault()
        var imported = ImportedEntries()
        var plaintextFiles = [String]()
        var failures = [Failure]()
        for path in call.arguments {
            let mayBeKey =
                path.contains(text: "://")
                || (path.mayHoldSecret && !path.contains(text: ".") && call.host.files.status(path) == nil)
            let name = path == "-" ? "the input" : mayBeKey ? "an argument" : path.harmless
            imported.sourceName = call.arguments.count > 1 ? name : nil
            do {
                if mayBeKey { throw Failure("it names no file", remedy: "use `checkem add` for a URI or a key") }
                let source = try call.source(at: path)
                let before = imported.entryCount
                try imported.take(source, as: ImportFormat.all)
                if imported.entryCount == before { call.console.note("There are no two-factor accounts in \(name).") }
                if !source.wasEncrypted, call.host.files.status(path)?.kind == .file { plaintextFiles.append(name) }
            } catch  where !(error is ImportedEntries.TooManyEntries) && !Signals.isInterrupted {
                failures.append(Failure(reporting: error).located(in: name))
            }
        }
        for failure in failures { call.console.report(failure) }
        if failures.count < call.arguments.count { try call.finishImport(imported, into: vault) }
        if !plaintextFiles.isEmpty, !call.has("dry-run") {
            call.console.note(
                "Once the codes work\(imported.skipped.isEmpty ? "" : " and the skipped entries are safe elsewhere"), delete \(plaintextFiles.joined(separator: ", ")): the secrets there are not encrypted.",
                .caution)
        }
        if let status = failures.first?.status ?? (imported.skipped.isEmpty ? nil : .failure) {
            throw QuietExit(status: status)
        }
    }
}

extension Call {
    fileprivate func finishImport(_ imported: ImportedEntries, into vault: any UnlockedVault) throws {
        let add = { (editor: inout VaultEditor) in try editor.add(imported.accounts) }
        let additions = try has("dry-run") ? vault.preview(add) : vault.update(add)
        let present = additions.count { $0.outcome == .alreadyPresent }
        for addition in additions {
            if wantsJSON {
                console.print(json: addition.account.json + [("added", .bool(addition.outcome != .alreadyPresent))])
            }
            let isListed = !wantsJSON && (has("dry-run") || additions.count <= 100 || addition.outcome != .added)
            if isListed || addition.hasCounterNews { console.note(addition.summary(isDryRun: has("dry-run"))) }
        }
        reportLeftovers(of: imported)
        let counts =
            """
            \((additions.count - present).grouped) added, \(present.grouped) already present, \
            \((imported.skipped.count + imported.binned.count).grouped) skipped.
            """
        let summary = has("dry-run") ? "Dry run, so nothing was changed. It would be: " + counts : counts
        wantsJSON ? console.note(summary) : console.print(prose: summary, indent: 0, .bold)
    }
}
