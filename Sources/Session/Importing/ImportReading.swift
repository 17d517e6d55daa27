import Formats
import Terminal

/// What came of all the paths that `import` was given.
package struct ImportReading {
    package private(set) var entries: ImportedEntries = ImportedEntries()
    /// The files that were made only for moving accounts, and hold keys in the clear. `encryptedExports` has the rest.
    package private(set) var plainExports: [String] = []
    package private(set) var encryptedExports: [String] = []
    /// The folders in which an app keeps its backups.
    package private(set) var snapshotFolders: [String] = []
    /// A failure for each path that could not be read at all.
    package private(set) var failures: [Failure] = []

    private let files: InputFiles
    private let console: Console

    package init(_ paths: [String], through files: InputFiles, console: Console) throws {
        self.files = files
        self.console = console

        defer { console.progress(nil) }

        for (index, path) in paths.enumerated() {
            let store = PasswordStore(at: path, files: files.host.files)
            let mayBeKey = store == nil && InputFiles.mayBeKey(path, on: files.host)
            let name = mayBeKey ? "an argument" : InputFiles.name(of: path)
            entries.sourceName = paths.count > 1 ? name : nil

            do {
                if mayBeKey { throw Failure("it names no file", remedy: "use `checkem add` for a URI or a key") }
                let countBefore = entries.entryCount
                if let store {
                    try read(store)
                } else if files.host.files.status(path)?.kind == .folder {
                    try read(newestIn: path, called: name)
                } else {
                    if paths.count > 1, path != "-" { showProgress(index, of: paths.count, "file") }
                    try read(fileAt: path, called: name)
                }
                if entries.entryCount == countBefore { console.note("There are no two-factor accounts in \(name).") }
            } catch  where !(error is ImportedEntries.TooManyEntries) && !Signals.isInterrupted {
                failures.append(Failure(reporting: error).located(in: name))
            }
        }
    }

    private mutating func read(_ store: PasswordStore) throws {
        let reading = self
        try files.read(store, into: &entries) { reading.showProgress($0, of: store.names.count, "entry") }
    }

    private func showProgress(_ done: Int, of total: Int, _ noun: String) {
        let bar = console.messageDisplay.bar(Double(done) / Double(total), .good)
        console.progress(" " + bar + Styled(" \(noun) \((done + 1).grouped) of \(total.grouped); Ctrl-C stops", .dim))
    }

    private mutating func read(newestIn folder: String, called name: String) throws {
        let password = FilePassword(else: files.passwords)
        let search = try SnapshotSearch(folder, using: files.host.files) { [entries, files] bytes, file in
            var entries = entries
            try entries.take(
                files.source(bytes, called: file.path.fileName, at: file.path, password: password), as: ImportFormat.all
            )
            return entries
        }
        guard let found = search.found else { throw search.trouble ?? ImportError.empty.report }

        if let trouble = search.trouble { console.warn(trouble.located(in: name)) }
        console.note("Read \(found.snapshot.name.sanitized), the newest whole backup in \(name).")
        entries = found.entries
        snapshotFolders.append(folder)
    }

    private mutating func read(fileAt path: String, called name: String) throws {
        let kind = files.host.files.status(path)?.kind
        let source = try files.source(at: path)
        let countBefore = entries.accounts.count
        try entries.take(source, as: ImportFormat.all)

        guard kind == .file, !source.isStore, entries.accounts.count > countBefore else { return }
        if source.isPlaintext { plainExports.append(name) } else { encryptedExports.append(name) }
    }
}
