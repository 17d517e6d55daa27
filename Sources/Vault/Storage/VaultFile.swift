/// The place where a vault is kept.
package final class VaultFile: Sendable {
    /// The vault's path with links followed, so that a save replaces the file and leaves a link to it alone.
    package let path: String
    /// The path as the user has it, which may be a link to `path`. Links among its folders are followed.
    package let givenPath: String
    let files: FileSystem
    let clock: any TimeSource
    private let syncFiles: any SharedFiles

    /// Locates a vault at `path`.
    ///
    /// `syncFiles` reaches the sync folder, which may be much slower than the vault's own disk.
    package init(path: String, files: FileSystem, syncFiles: (any SharedFiles)? = nil, clock: any TimeSource) {
        self.path = files.resolved(path)
        let isLink = files.status(path, followingLinks: false)?.kind == .link
        givenPath = isLink ? files.resolved(path.folder) + "/" + path.fileName : self.path
        self.files = files
        self.syncFiles = syncFiles ?? files
        self.clock = clock
    }

    /// Whether there is a file at the path. It is true when in doubt, so that nothing is ever created over one.
    package var exists: Bool {
        do { _ = try files.calls.status(path, followingLinks: false) } catch { return error != .notFound }
        return true
    }

    /// Whether there is neither a vault nor a sign that there has been one.
    package var isUnused: Bool { !exists && backups.all.isEmpty }

    /// Whether the file is named like a backup or a sync file. Those are read, but never written, merged or backed up.
    package var isReadOnly: Bool {
        let name = path.fileName
        return name.hasSuffix(SyncFolder.suffix) && (Backups.isName(name) || Self.isCopyName(String(name.prefix(16))))
    }

    /// The vault's backups. They are beside it, unless they stayed beside its link when it was moved.
    package var backups: Backups {
        let own = backups(beside: path)
        guard givenPath != path, files.status(own.folder) == nil else { return own }

        let besideLink = backups(beside: givenPath)
        return files.status(besideLink.folder) == nil ? own : besideLink
    }

    func backups(beside path: String) -> Backups { Backups(folder: path + ".backups", files: files, clock: clock) }

    /// The sync folder at a path that the vault has stored.
    package func syncFolder(at path: String) -> SyncFolder {
        let holdsVault = [self.path, givenPath].contains { $0.folder == path && $0.hasSuffix(SyncFolder.suffix) }
        return SyncFolder(path: path, files: syncFiles, holdsVault: holdsVault || path == backups.folder)
    }

    /// The sync folder at a path that the user has given.
    package func syncFolder(named path: String) throws(SyncProblem) -> SyncFolder {
        do { return syncFolder(at: try syncFiles.resolve(path)) } catch { throw .stalled(path: path) }
    }

    package func read(checksChecksum: Bool = true) throws -> SealedVault {
        try files.readSealed(path, checksChecksum: checksChecksum)
    }

    /// Writes an empty vault, never over an existing file.
    package func create(key: VaultKey) throws -> OpenVault {
        try create(KeyedVault(vault: Vault(), ring: KeyRing(key)))
    }

    func create(_ state: KeyedVault) throws -> OpenVault {
        try makeFolder()
        return try withLock {
            guard !exists else { throw VaultError.alreadyExists }

            let warnings = try setEarlierBackupsAside()
            let vault = try OpenVault(writing: state, to: self)
            vault.warnings += warnings
            return vault
        }
    }

    func makeFolder() throws(Failure) {
        do { try files.makeFolders(path.folder) } catch { throw error.failure(to: "create \(path.folder.sanitized)") }
    }

    /// Moves a lost vault's backups aside, or the new vault's would push them out. Returns what to tell the user.
    func setEarlierBackupsAside() throws -> [Failure] {
        guard !backups.all.isEmpty else { return [] }

        let place = try moveAside(backups.folder, as: "earlier")
        return [
            Failure("an earlier vault's backups are now in \(place.sanitized)", remedy: "`checkem import` reads them")
        ]
    }

    package static let lockTimeout: Duration = .seconds(30)
    /// How long to wait for the lock just to save a GET. It is short, since somebody may be waiting for a code.
    package static let gameLockTimeout: Duration = .milliseconds(500)

    func withLock<Value>(timeout: Duration = lockTimeout, _ body: () throws -> Value) throws -> Value {
        guard !isReadOnly else { throw VaultError.readOnly }

        let lock: Descriptor
        do {
            lock = try files.lock(path + ".lock", timeout: timeout)
        } catch {
            throw error == .timedOut ? VaultError.busy.report : unsaved(error)
        }
        return try withExtendedLifetime(lock, body)
    }

    var home: Home {
        let machine = (try? files.read("/etc/machine-id", limit: 256)).map { String(utf8: $0) } ?? ""
        let place = (machine.trimmed.nonEmpty ?? ThisProcess.hostName) + path
        return Home(id: String(place.stableHash, radix: 16), hostName: ThisProcess.hostName, paths: [path, givenPath])
    }

    static func newCopyName() -> String { BinaryText.hex.text(randomBytes(8)) }

    static func isCopyName(_ name: String) -> Bool { name.utf8.count == 16 && name.utf8.allSatisfy(\.isHexDigit) }

    /// Replaces the vault file atomically and flushes it. The caller holds the lock.
    func write(_ sealed: SealedVault) throws {
        do { try files.replace(path, with: sealed.bytes) } catch { throw unsaved(error) }

        do {
            try files.flushFolder(path.folder)
        } catch {
            throw error.failure(to: "confirm that the change reached the disk, although it is in the vault")
        }
    }

    /// Renames something that is in the way but must not be lost, and returns its new path.
    func moveAside(_ item: String, as reason: String) throws -> String {
        let taken = Set(setAsideFiles(beside: path))
        func isFree(_ name: String) -> Bool {
            !taken.contains(name) && files.status(name, followingLinks: false) == nil
        }

        var number = 1
        while !isFree("\(path).\(reason)-\(number)") { number += 1 }

        let target = "\(path).\(reason)-\(number)"
        do { try files.calls.rename(item, to: target) } catch { throw error.failure(to: "set \(item.sanitized) aside") }
        return target
    }

    /// The backup folders, no longer in use, beside the paths that the vault has had.
    func formerBackupFolders(of local: LocalState) -> [String] {
        let inUse = files.resolved(backups.folder)
        return local.paths.sorted().map(backups(beside:)).filter {
            files.resolved($0.folder) != inUse && !$0.all.isEmpty
        }
        .map(\.folder)
    }

    /// What is left at and beside the paths that the vault has had, and is never rewritten.
    func olderCopies(of local: LocalState) -> [String] {
        let paths = local.paths.sorted()
        let vaults = paths.filter { files.resolved($0) != path && (try? files.readSealed($0)) != nil }
        return vaults + formerBackupFolders(of: local) + paths.flatMap(setAsideFiles(beside:))
    }

    /// The files and folders that `moveAside` has left beside a path.
    private func setAsideFiles(beside path: String) -> [String] {
        ((try? files.calls.names(in: path.folder)) ?? []).map { path.folder + "/" + $0 }
            .filter { $0.hasPrefix(path + ".damaged-") || $0.hasPrefix(path + ".earlier-") }
    }

    private func unsaved(_ error: SystemError) -> Failure {
        let failure = error.failure(to: "save \(path.sanitized)")
        return Failure(failure.problem, remedy: "the vault is as it was" + (failure.remedy.map { "; " + $0 } ?? ""))
    }
}

extension FileSystem {
    func readSealed(_ path: String, checksChecksum: Bool = true) throws -> SealedVault {
        let bytes: [UInt8]
        do throws(SystemError) {
            // Reading a pipe or a device might never end.
            guard try calls.status(path, followingLinks: true).kind == .file else { throw .notAFile }
            bytes = try read(path, limit: .max)
        } catch {
            if error == .notFound { throw VaultError.missing }
            throw error.failure(to: "read \(path.sanitized)")
        }
        return try SealedVault(bytes: bytes, checksChecksum: checksChecksum)
    }
}

extension SharedFiles {
    /// The revision that a regular file ends with, whether or not the rest of it is sound.
    func revision(ofSealed path: String, status: FileStatus) throws(SystemError) -> String {
        guard status.kind == .file else { throw .notAFile }

        let size = SealedVault.revisionSize
        return BinaryText.hex.text(try read(path, at: max(0, status.size - size), atMost: size))
    }
}
