/// The part of a vault that describes this one copy.
struct LocalState: Equatable, Sendable {
    /// A random name for this copy, in edits and in the sync folder.
    var copy: String = ""
    /// The machine and path that `copy` was generated for. A file that turns up elsewhere is a new copy.
    var home: String?
    /// The host name, by which the user knows this copy.
    var machine: String?
    /// Every path that this copy has been written at, since backups stay behind when it is moved.
    var paths: Set<String> = []
    private(set) var syncFolder: String?
    /// The sync folders that this copy used to use, and has left a file in.
    var formerSyncFolders: Set<String> = []
    var followed: [FollowedPath] = []
    /// The recovery keys that the user made or typed here, which need no other machine to confirm them.
    var ownRecoveryKeys: Set<String> = []
    /// The accounts that the user purged here, and those whose notes they did. That needs no confirming either.
    var ownPurges: Set<String> = []
    var ownNotePurges: Set<String> = []
    /// The old keys whose replacement the user has been told of here.
    var toldOldKeys: Set<String> = []
    /// The ids of the GETs that were caught face down here, and that nobody has yet seen turned over.
    var unseenFinds: Set<String> = []
    /// The time of the last write.
    var written: Moment?
    /// How often this copy has been written. It tells which of two states is the later, whatever the clock did.
    var writeCount: Int = 0
    private var unknown: Record = Record()

    /// This copy's file in the sync folder.
    var syncFileName: String { copy + SyncFolder.suffix }

    func isEarlier(than other: LocalState) -> Bool {
        (writeCount, written ?? .epoch) < (other.writeCount, other.written ?? .epoch)
    }

    /// Becomes the later of this state and the backup's.
    mutating func catchUp(withBackup backup: LocalState) {
        guard isEarlier(than: backup) else { return succeed(backup) }
        let older = self
        self = backup
        succeed(older)
    }

    /// Takes the place of an older state of the same copy, and keeps what only that knew of.
    mutating func succeed(_ older: LocalState) {
        let folders = older.formerSyncFolders.union([older.syncFolder].compactMap { $0 })
        formerSyncFolders = formerSyncFolders.union(folders).filter { $0 != syncFolder }
        writeCount = max(writeCount, older.writeCount)
        ownPurges.formUnion(older.ownPurges)
        ownNotePurges.formUnion(older.ownNotePurges)
        ownRecoveryKeys.formUnion(older.ownRecoveryKeys)
    }

    /// Sets the sync folder. Nil stops syncing.
    mutating func sync(with folder: String?) {
        if let syncFolder { formerSyncFolders.insert(syncFolder) }
        if let folder { formerSyncFolders.remove(folder) }
        syncFolder = folder
    }

    /// Gives a vault that was written elsewhere a name of its own, so that its edits can be told from the original's.
    mutating func settle(at place: Home, spareName: String) {
        machine = place.hostName
        paths.formUnion(place.paths)
        if VaultFile.isCopyName(copy), home == place.id { return }
        home = place.id
        copy = spareName
    }
}

extension LocalState: Mapped {
    static let empty: LocalState = LocalState()

    mutating func map(with json: inout RecordMapping) {
        json.map(&copy, .string("copy"))
        json.map(&home, .string("home"))
        json.map(&machine, .string("machine"))
        json.map(&paths, .set("paths"))
        json.map(&syncFolder, Member("sync", read: { $0["folder"].string }, write: { ["folder": .string($0)] }))
        json.map(&formerSyncFolders, .set("formerSyncFolders"))
        json.map(&followed, .objects("followed"))
        json.map(&ownRecoveryKeys, .set("ownRecoveryKeys"))
        json.map(&ownPurges, .set("ownPurges"))
        json.map(&ownNotePurges, .set("ownNotePurges"))
        json.map(&toldOldKeys, .set("toldOldKeys"))
        json.map(&unseenFinds, .set("unseenFinds"))
        json.map(&written, .moment("written"))
        json.map(&writeCount, .integer("writes"))
        json.map(unknown: &unknown)
        writeCount = min(writeCount, 1 << 62)
    }
}
