import Drawing
import Failures
import Interchange
import OneTimeCodes
import Platform
import Text
import VaultStore

// What `add` and `import` share.

extension Option {
    static let filePassphraseFile: Option = Option(
        "file-passphrase-file", "FILE", suggesting: .file,
        "Take the other file's password from the first line of a file")
}

extension Call {
    var filePassphrases: Passphrases {
        Passphrases(host: host, option: Option.filePassphraseFile.name, file: value(Option.filePassphraseFile.name))
    }

    /// A file's contents, or standard input's for `-`.
    func source(at path: String) throws -> Source {
        if path == "-", let keyboard = Terminal(host.input) {
            let question = "Paste it, then press Ctrl-D (hidden): "
            let paste = try (host.terminal() ?? keyboard).askHidden(question, limit: Source.sizeLimit, until: .controlD)
            return source(paste.map(Array.init) ?? [], called: "the input")
        }
        do {
            let input = path == "-" ? host.input : try host.files.calls.open(path, for: .reading)
            return source(try input.readAll(limit: Source.sizeLimit), called: path == "-" ? "the input" : path.fileName)
        } catch {
            throw error == .tooLarge ? ImportError.fileTooLarge.report : error.failure(to: "read it")
        }
    }

    func source(_ bytes: [UInt8], called name: String) -> Source {
        Source(bytes) { try filePassphrases.attempt(asking: "Password of \(name.harmless): ", $0) }
    }

    /// Says everything about what was read but its accounts.
    func reportLeftovers(of imported: ImportedEntries) {
        for warning in imported.warnings + imported.missingTransferCodes { console.warn(warning) }
        for entry in imported.binned { console.note("Left out \(entry), which was in the other app's bin.") }
        for skipped in imported.skipped { console.report(skipped.reason.located(in: skipped.entry), as: "skipped") }
    }
}

extension Addition {
    /// What happened, or with `isDryRun` what would.
    func summary(isDryRun: Bool = false) -> String {
        let label = account.label.shown
        let event =
            switch outcome {
            case .added: isDryRun ? "Would add \(label)." : "Added \(label)."
            case .addedUnderNewLabel:
                "\(isDryRun ? "Would add" : "Added") \(label), numbered because another account has its label."
            case .restored: "\(isDryRun ? "Would restore" : "Restored") \(label), which had been removed."
            case .alreadyPresent where movesCounter: "\(label) is already present."
            case .alreadyPresent: "\(label) is already present; the duplicate was left out."
            }
        return event + (counterNews(isDryRun: isDryRun).map { " " + $0 } ?? "")
    }

    var hasCounterNews: Bool { counterNews(isDryRun: false) != nil }

    private var movesCounter: Bool { formerCounter ?? .max < offeredCounter ?? 0 }

    private func counterNews(isDryRun: Bool) -> String? {
        guard let formerCounter, let offeredCounter, formerCounter != offeredCounter else { return nil }

        if movesCounter {
            return "Its counter \(isDryRun ? "would move" : "moved") from \(formerCounter) to \(offeredCounter)."
        }
        return "Its counter stays at \(formerCounter), not \(offeredCounter), so that no code is given twice."
    }
}
