import JSONText
import Platform
import Time

/// The part of a vault that describes this one copy.
struct LocalState: Equatable, Sendable {
    /// Its members in JSON.
    private enum Key {
        static let copy: Member<String> = .string("copy")
        static let home: Member<String> = .string("home")
        static let sync: Member<SyncState> = .object("sync")
        static let formerSyncFolder: Member<String> = .string("formerSyncFolder")
        static let formerKeys: Member<[VaultKey]> = .objects("formerKeys")
        static let written: Member<Moment> = .moment("written")
    }

    var record: Record = Record()

    /// A random name for this copy in edits.
    var copy: String {
        get { record[Key.copy] ?? "" }
        set { record[Key.copy] = newValue }
    }

    /// The machine and path that `copy` was drawn for. A file that turns up elsewhere is a new copy.
    var home: String? {
        get { record[Key.home] }
        set { record[Key.home] = newValue }
    }

    /// Nil unless this copy syncs.
    var sync: SyncState? {
        get { record[Key.sync] }
        set { record[Key.sync] = newValue }
    }

    /// Where this copy synced before `sync --off`.
    var formerSyncFolder: String? {
        get { record[Key.formerSyncFolder] }
        set { record[Key.formerSyncFolder] = newValue }
    }

    /// Present while the backups still have to be rewritten, with any old keys that are needed to read them.
    var formerKeys: [VaultKey]? {
        get { record[Key.formerKeys] }
        set { record[Key.formerKeys] = newValue }
    }

    /// The time of the last write.
    var written: Moment? {
        get { record[Key.written] }
        set { record[Key.written] = newValue }
    }

    /// What a backup may hold.
    var withoutKeys: LocalState {
        var state = self
        state.formerKeys = nil
        state.sync = sync.map { SyncState(folder: $0.folder) }
        return state
    }
}
