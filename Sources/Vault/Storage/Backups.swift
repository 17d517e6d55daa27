/// One copy of the vault in the backup folder.
package struct Backup: Sendable {
    /// The backup's number, where 1 is the newest.
    package let number: Int
    /// When the change to the accounts was made.
    package let time: Moment
    package let path: String
    fileprivate let sequence: Int
    fileprivate let files: FileSystem

    /// Whether this is the first backup ever made of the vault.
    package var isFirst: Bool { sequence == 1 }

    package func read() throws -> SealedVault { try files.readSealed(path) }
}

/// The vault as of each of the last changes to its accounts. Callers that write hold the vault's lock.
package struct Backups: Sendable {
    /// How the newest backup compares with the vault. After a whole write, it is a copy of the vault's bytes.
    enum Newest {
        case none
        case same
        case opened(KeyedVault)
        case locked(SealedVault)
        /// The newest backup cannot be read. `next` is the newest that can, if the ring opens it.
        case damaged(next: KeyedVault?)
    }

    static let keptCount: Int = 20

    let folder: String
    let files: FileSystem
    let clock: any TimeSource

    /// The backups, newest first by a count in the name rather than by a clock that may have been wrong.
    package var all: [Backup] { (try? list()) ?? [] }

    package var newestIntact: Backup? { all.first { (try? $0.read()) != nil } }

    static func isName(_ name: String) -> Bool { FileName(name) != nil }

    /// The backups, newest first. It throws if the folder cannot be read, which writers must not take for an empty one.
    func list() throws(SystemError) -> [Backup] {
        let names: [String]
        do { names = try files.calls.names(in: folder) } catch .notFound { return [] }

        let named = names.compactMap(FileName.init).sorted {
            ($0.sequence, $0.time, $0.name) > ($1.sequence, $1.time, $1.name)
        }
        return named.enumerated().map { index, file in
            Backup(
                number: index + 1, time: file.time, path: folder + "/" + file.name, sequence: file.sequence,
                files: files)
        }
    }

    func newest(beside vault: SealedVault?, ring: KeyRing, recoveryKey: RecoveryKey?) -> Newest {
        guard let backups = try? list() else { return .damaged(next: nil) }
        guard let backup = backups.first else { return .none }
        let revision = try? files.revision(ofSealed: backup.path, status: files.status(of: backup.path))
        if let vault, revision == vault.revision { return .same }

        guard let sealed = try? backup.read() else {
            return .damaged(next: (try? newestIntact?.read())?.open(withKeyFrom: ring))
        }
        if let recovered = recoveryKey.flatMap({ try? sealed.open(with: $0) }) {
            return .opened(KeyedVault(vault: recovered, ring: ring))
        }
        return sealed.open(withKeyFrom: ring).map(Newest.opened) ?? .locked(sealed)
    }

    /// Backs up the saved vault.
    ///
    /// A change to accounts makes a new backup. Any other updates the newest, which so has the latest HOTP counters.
    ///
    /// `earlier` is what the newest holds, if that is known.
    func record(_ saved: SavedVault, after earlier: Vault?) throws(Failure) {
        do throws(SystemError) {
            let existing = try list()
            guard !saved.state.vault.records.isEmpty || !existing.isEmpty else { return }

            if let newest = existing.first, var earlier {
                earlier.forgetSecrets(purgedIn: saved.state.vault)
                if saved.state.vault.hasSameAccounts(as: earlier) { return try write(saved.sealed, to: newest.path) }
            }

            try files.makeFolders(folder)
            try write(saved.sealed, to: newPath(after: existing.first))
            for old in existing.dropFirst(Self.keptCount - 1) where !mayHoldMore(old, than: saved.state) {
                try files.removeIfPresent(old.path)
            }
        } catch {
            throw error.failure(to: "back up the vault, although the change itself is saved")
        }
    }

    func write(_ sealed: SealedVault, to path: String) throws(SystemError) {
        try files.replace(path, with: sealed.bytes, draftName: "backup")
        try files.flushFolder(folder)
    }

    /// Whether a backup may hold the only copy of an account, as it can after an old vault file or backup is put back.
    private func mayHoldMore(_ backup: Backup, than current: KeyedVault) -> Bool {
        guard let sealed = try? backup.read() else { return false }
        guard let old = sealed.open(withKeyFrom: current.ring) else { return true }

        return old.vault.records.contains { id, record in
            record.origin != nil && current.vault.records[id]?.edits.isEmpty != false
        }
    }

    private func newPath(after newest: Backup?) -> String {
        let sequence = (newest?.sequence ?? 0) + 1
        return "\(folder)/\(sequence.padded(to: 6))-\(clock.now.unixSeconds).checkem"
    }
}

extension Backups.Newest {
    var isUpToDate: Bool {
        switch self {
        case .none, .same: true
        case .opened, .locked, .damaged: false
        }
    }

    var vault: Vault? { if case .opened(let state) = self { state.vault } else { nil } }

    var latestReadable: KeyedVault? {
        switch self {
        case .opened(let state): state
        case .damaged(let next): next
        case .none, .same, .locked: nil
        }
    }

    var lockedFile: SealedVault? { if case .locked(let sealed) = self { sealed } else { nil } }
}

extension Vault {
    /// Whether only counters have moved since `earlier`, and those only forward.
    fileprivate func hasSameAccounts(as earlier: Vault) -> Bool {
        Set(records.keys).union(earlier.records.keys).allSatisfy { id in
            let old = earlier.records[id] ?? AccountRecord()
            let new = records[id] ?? AccountRecord()
            guard old.origin == new.origin, old.counter.setAt == new.counter.setAt, old.counter.next <= new.counter.next
            else { return false }
            return old.origin == nil || (old.fields == new.fields && old.isRemoved == new.isRemoved)
        }
    }
}

/// What the name of a backup, `SEQUENCE-TIME.checkem`, says about it.
private struct FileName {
    let name: String
    let sequence: Int
    let time: Moment

    init?(_ name: String) {
        guard let (stem, suffix) = name.cut(at: "."), suffix == "checkem", let (count, moment) = stem.cut(at: "-"),
            let sequence = UInt32(count), let time = Int(moment).flatMap(Moment.init(validating:))
        else { return nil }

        self.name = name
        self.sequence = Int(sequence)
        self.time = time
    }
}
