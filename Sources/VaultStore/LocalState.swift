import JSONText
import Platform
import Time

/// The part of a vault that describes this one copy.
struct LocalState: Equatable, Sendable {
    var members: [String: JSON] = [:]

    /// A random name for this copy in edits.
    var copy: String {
        get { members["copy"]?.string ?? "" }
        set { members["copy"] = .string(newValue) }
    }

    /// The machine and path that `copy` was drawn for. A file that turns up elsewhere is a new copy.
    var home: String? {
        get { members["home"]?.string }
        set { members["home"] = newValue.map(JSON.string) }
    }

    var sync: SyncState? {
        get { members["sync"].flatMap(SyncState.init(json:)) }
        set { members["sync"] = newValue?.json }
    }

    /// Where this copy synced before `sync --off`.
    var formerSyncFolder: String? {
        get { members["formerSyncFolder"]?.string }
        set { members["formerSyncFolder"] = newValue.map(JSON.string) }
    }

    /// Present while the backups still have to be rewritten, with any old keys that are needed to read them.
    var formerKeys: [VaultKey]? {
        get { members["formerKeys"]?.array?.compactMap(VaultKey.init(json:)) }
        set { members["formerKeys"] = newValue.map { .array($0.map(\.json)) } }
    }

    /// What a backup may hold.
    var withoutKeys: LocalState {
        var state = self
        state.formerKeys = nil
        state.sync = sync.map { SyncState(folder: $0.folder) }
        return state
    }

    /// The time of the last write.
    var written: Moment? {
        get { members["written"]?.moment }
        set { members["written"] = newValue.map { JSON($0) } }
    }
}
