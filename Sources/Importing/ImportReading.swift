import Basics
import Drawing
import Interchange
import Platform

/// What came of all the paths that `import` was given.
package struct ImportReading {
    package private(set) var entries: ImportedEntries = ImportedEntries()
    /// The files that were made only for moving, by whether their secrets are in the clear.
    package private(set) var plainExports: [String] = []
    package private(set) var encryptedExports: [String] = []
    /// One for each path that could not be read at all.
    package private(set) var failures: [Failure] = []

    private let files: InputFiles
    private let console: Console

    package init(_ paths: [String], through files: InputFiles, console: Console) throws {
        self.files = files
        self.console = console

        for path in paths {
            let store = PasswordStore(at: path, files: files.host.files)
            let isAbsent = store == nil && files.host.files.status(path) == nil
            let mayBeKey = path.contains(text: "://") || (path.mayHoldSecret && !path.contains(text: ".") && isAbsent)
            let name = mayBeKey ? "an argument" : InputFiles.name(of: path)
            entries.sourceName = paths.count > 1 ? name : nil

            do {
                if mayBeKey { throw Failure("it names no file", remedy: "use `checkem add` for a URI or a key") }
                let countBefore = entries.entryCount
                if let store { try read(store) } else { try read(fileAt: path, called: name) }
                if entries.entryCount == countBefore { console.note("There are no two-factor accounts in \(name).") }
            } catch  where !(error is ImportedEntries.TooManyEntries) && !Signals.isInterrupted {
                failures.append(Failure(reporting: error).located(in: name))
            }
        }
    }

    private mutating func read(_ store: PasswordStore) throws {
        let console = console
        let total = store.names.count
        defer { console.progress(nil) }

        try files.read(store, into: &entries) { done in
            let bar = console.messageDisplay.bar(Double(done) / Double(total), .good)
            console.progress(" " + bar + Styled(" entry \((done + 1).grouped) of \(total.grouped); Ctrl-C stops", .dim))
        }
    }

    private mutating func read(fileAt path: String, called name: String) throws {
        let kind = files.host.files.status(path)?.kind
        guard kind != .folder else {
            throw Failure("it is a folder, but no password store: it has no .gpg-id", remedy: "name the files in it")
        }

        let source = try files.source(at: path)
        let countBefore = entries.accounts.count
        try entries.take(source, as: ImportFormat.all)

        guard kind == .file, !source.isStore, entries.accounts.count > countBefore else { return }
        if source.isPlaintext { plainExports.append(name) } else { encryptedExports.append(name) }
    }
}
