import Support

/// The part of a vault that describes this one copy.
struct LocalState: Equatable, Sendable {
    /// The JSON members of the local state.
    private enum Key {
        static let copy: Member<String> = .string("copy")
        static let home: Member<String> = .string("home")
        static let machine: Member<String> = .string("machine")
        static let paths: Member<[String]> = .strings("paths")
        static let sync: Member<SyncState> = .object("sync")
        static let formerSyncFolders: Member<[String]> = .strings("formerSyncFolders")
        static let followed: Member<[FollowedPath]> = .objects("followed")
        static let ownRecoveryKeys: Member<[String]> = .strings("ownRecoveryKeys")
        static let ownPurges: Member<[String]> = .strings("ownPurges")
        static let ownNotePurges: Member<[String]> = .strings("ownNotePurges")
        static let toldOldKeys: Member<[String]> = .strings("toldOldKeys")
        static let mergedRevisions: Member<[String]> = .strings("merged")
        static let writeCount: Member<Int> = .integer("writes")
        static let written: Member<Moment> = .moment("written")
    }

    var record: Record = Record()

    /// A random name for this copy in edits.
    var copy: String {
        get { record[Key.copy] ?? "" }
        set { record[Key.copy] = newValue }
    }

    /// The machine and path that `copy` was generated for. A file that turns up elsewhere is a new copy.
    var home: String? {
        get { record[Key.home] }
        set { record[Key.home] = newValue }
    }

    /// The host name, by which the user knows this copy.
    var machine: String? {
        get { record[Key.machine] }
        set { record[Key.machine] = newValue }
    }

    /// Every path that this copy has been written at, since backups stay behind when it is moved.
    var paths: Set<String> {
        get { Set(record[Key.paths] ?? []) }
        set { record[Key.paths] = newValue.sorted() }
    }

    /// What this copy remembers about its sync folder, or nil if it does not sync.
    var sync: SyncState? {
        get { record[Key.sync] }
        set { record[Key.sync] = newValue }
    }

    /// The sync folders that this copy used to use, and has left a file in.
    var formerSyncFolders: Set<String> {
        get { Set(record[Key.formerSyncFolders] ?? []) }
        set { record[Key.formerSyncFolders] = newValue.sorted() }
    }

    var followed: [FollowedPath] {
        get { record[Key.followed] ?? [] }
        set { record[Key.followed] = newValue.isEmpty ? nil : newValue }
    }

    /// The recovery keys that the user made or typed here, which need no other machine to confirm them.
    var ownRecoveryKeys: Set<String> {
        get { Set(record[Key.ownRecoveryKeys] ?? []) }
        set { record[Key.ownRecoveryKeys] = newValue.sorted() }
    }

    /// The accounts that the user purged here, which needs no other machine to confirm it.
    var ownPurges: Set<String> {
        get { Set(record[Key.ownPurges] ?? []) }
        set { record[Key.ownPurges] = newValue.sorted() }
    }

    /// The accounts whose notes the user purged here, which needs no other machine to confirm it.
    var ownNotePurges: Set<String> {
        get { Set(record[Key.ownNotePurges] ?? []) }
        set { record[Key.ownNotePurges] = newValue.sorted() }
    }

    /// The old keys whose replacement the user has been told of here.
    var toldOldKeys: Set<String> {
        get { Set(record[Key.toldOldKeys] ?? []) }
        set { record[Key.toldOldKeys] = newValue.isEmpty ? nil : newValue.sorted() }
    }

    /// The revisions of the other files whose changes a sync file includes.
    var mergedRevisions: [String] {
        get { record[Key.mergedRevisions] ?? [] }
        set { record[Key.mergedRevisions] = newValue }
    }

    /// The time of the last write.
    var written: Moment? {
        get { record[Key.written] }
        set { record[Key.written] = newValue }
    }

    /// How often this copy has been written. It tells which of two states is the later, whatever the clock did.
    var writeCount: Int {
        get { min(record[Key.writeCount] ?? 0, 1 << 62) }
        set { record[Key.writeCount] = newValue }
    }

    /// Becomes the later of this state and the backup's.
    mutating func catchUp(withBackup backup: LocalState) {
        guard (writeCount, written ?? .epoch) < (backup.writeCount, backup.written ?? .epoch) else {
            return succeed(backup)
        }

        let older = self
        self = backup
        succeed(older)
    }

    /// Takes the place of an older state of the same copy, and keeps what only that knew of.
    mutating func succeed(_ older: LocalState) {
        let folders = older.formerSyncFolders.union([older.sync?.folder].compactMap { $0 })
        let left = formerSyncFolders.union(folders).filter { $0 != sync?.folder }

        if older.writeCount > writeCount { writeCount = older.writeCount }
        if left != formerSyncFolders { formerSyncFolders = left }
        if !older.ownPurges.isEmpty { ownPurges.formUnion(older.ownPurges) }
        if !older.ownNotePurges.isEmpty { ownNotePurges.formUnion(older.ownNotePurges) }
        if !older.ownRecoveryKeys.isEmpty { ownRecoveryKeys.formUnion(older.ownRecoveryKeys) }
    }

    /// This copy's file in the sync folder.
    var syncFileName: String { copy + SyncFolder.suffix }

    /// Sets the sync folder. Nil stops syncing.
    mutating func sync(with folder: String?) {
        guard folder != sync?.folder else { return }

        if let former = sync?.folder { formerSyncFolders.insert(former) }
        if let folder { formerSyncFolders.remove(folder) }
        sync = folder.map { SyncState(folder: $0) }
    }

    /// Gives a vault that was written elsewhere a name of its own, so that its edits can be told from the original's.
    ///
    /// The sync file under the old name goes once it has been merged.
    mutating func settle(at place: Home, spareName: String) {
        machine = place.hostName
        paths.formUnion(place.paths)
        if VaultFile.isCopyName(copy), home == place.id { return }

        let former = syncFileName
        sync?.formerFiles[former] = .unmerged
        home = place.id
        copy = spareName
    }
}
