/// The entries of a pass or gopass store that a path names: all of them, a folder's, or one.
package struct PasswordStore {
    /// The names of the files that mark a store's root.
    private static let markers: [String] = [".gpg-id", ".age-recipients"]
    private static let suffix: String = ".gpg"

    private let root: String
    private let files: FileSystem
    /// The entries' paths from the root, without the suffix.
    package private(set) var names: [String] = []
    /// The entries that gopass or passage has encrypted with age, with their suffix.
    private var ageFiles: [String] = []
    private var unreadableFolders: [(name: String, error: SystemError)] = []

    /// Lists the entries at a path, or is nil unless that is in a store.
    /// As with pass, an entry's suffix may be left off.
    package init?(at path: String, files: FileSystem) {
        let kind = files.status(path)?.kind
        let entry = kind == nil ? path + Self.suffix : path
        guard kind == .folder || (entry.hasSuffix(Self.suffix) && files.status(entry)?.kind == .file) else {
            return nil
        }

        let folder = files.resolved(kind == .folder ? path : path.folder)
        // A folder with keys of its own has a marker too, so the root is the outermost.
        let ancestors = sequence(first: folder) { $0 == "/" ? nil : $0.folder }
        guard
            let root = Array(ancestors).last(where: { folder in
                Self.markers.contains { files.status(folder + "/" + $0) != nil }
            })
        else {
            return nil
        }
        self.root = root
        self.files = files

        let prefix = (folder + "/").after(prefix: root + "/") ?? ""
        if kind == .folder {
            var visited: Set<String> = []
            gather(under: prefix, visited: &visited)
        } else {
            names = [prefix + entry.fileName.dropLast(Self.suffix.count)]
        }
    }

    /// Decrypts each entry in turn. `password` is that of the user's gpg key, for when gpg is not to ask.
    ///
    /// A locked key ends it at once, so that nobody has to cancel the same question for every entry.
    package func read(
        into imported: inout ImportedEntries, aids: ImportContext, password: SecretBytes?,
        progress: (_ done: Int) -> Void
    ) throws {
        let options = aids.environment["PASSWORD_STORE_GPG_OPTS"]?.split(whereSeparator: \.isWhitespace) ?? []

        for (done, name) in names.enumerated() {
            let gpg = try GnuPG(aids: aids, options: options.map(String.init))
            progress(done)
            let contents: [UInt8]
            do {
                contents = try gpg.decrypt(message(of: name), password: password)
            } catch  where !(error is GnuPG.LockedKey) && !Signals.isInterrupted {
                try imported.take(at: name.sanitized) { throw error }
                continue
            }
            try PassEntry(path: name, contents: contents).add(to: &imported)
        }

        for name in ageFiles {
            try imported.take(at: name.sanitized) {
                throw Failure(
                    "it is encrypted with age, and was not read",
                    remedy: "if it has a code, pipe its otpauth:// line or key to \"checkem add -\"")
            }
        }

        for (name, error) in unreadableFolders {
            try imported.take(at: name.nonEmpty?.sanitized ?? "the store") { throw error.failure(to: "list it") }
        }
    }

    private func message(of name: String) throws(Failure) -> [UInt8] {
        do {
            return try files.read(root + "/" + name + Self.suffix, limit: Source.sizeLimit)
        } catch {
            throw error.failure(to: "read it")
        }
    }

    /// Adds the entries under `prefix`, which is empty or ends in a slash.
    /// Links are followed, but no folder is listed twice.
    private mutating func gather(under prefix: String, visited: inout Set<String>) {
        guard visited.insert(files.resolved(root + "/" + prefix)).inserted else { return }

        let listing: [String]
        do { listing = try files.calls.names(in: root + "/" + prefix) } catch {
            return unreadableFolders.append((prefix, error))
        }

        for name in listing.sorted() {
            switch files.status(root + "/" + prefix + name)?.kind {
            case .folder where !name.hasPrefix("."): gather(under: prefix + name + "/", visited: &visited)
            case .folder, .other: break
            case .file, .link, nil:
                if name.hasSuffix(".age") { ageFiles.append(prefix + name) }
                if name.hasSuffix(Self.suffix) { names.append(prefix + name.dropLast(Self.suffix.count)) }
            }
        }
    }
}
