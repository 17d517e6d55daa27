/// The decrypted document: everything a vault holds, in a form that merges. `Contents` is the user's view of it.
package struct Vault: Equatable, Sendable {
    /// The document's known members. The last three are format 1's, and are not written again.
    private static let knownKeys: Set<String> = [
        "accounts", "settings", "recovery", "local", "collection", "clock", "retiredKeys",
    ]

    var records: [String: AccountRecord] = [:] {
        didSet { shownAccounts = Memo() }
    }
    /// What `Contents` has made of `records`, shared by every copy that still has the same ones.
    private var shownAccounts: Memo<ShownAccounts> = Memo()
    var settings: [String: Register] = [:]
    var collection: StoredFinds = StoredFinds()
    var recoveryKeys: RecoveryKeys = [:]
    /// What belongs to this copy alone, and is never merged.
    var local: LocalState = LocalState()

    /// Entries and fields that this version cannot read. They are written back as they came.
    private(set) var unreadableRecords: [String: JSON] = [:]
    private var unreadableSettings: [String: JSON] = [:]
    private var unknown: [String: JSON] = [:]

    package init() {}

    var shown: ShownAccounts { shownAccounts.value { ShownAccounts(records) } }

    init?(json: JSON, collection: StoredFinds) {
        guard let members = json.object, let accounts = json["accounts"].dividingMembers(by: AccountRecord.init(json:)),
            let options = json["settings"].dividingMembers(by: Register.init(json:))
        else { return nil }

        records = accounts.converted
        unreadableRecords = accounts.others
        settings = options.converted
        unreadableSettings = options.others
        self.collection = collection
        recoveryKeys = json["recovery"].object?.mapValues { RecoveryRecord(json: $0) ?? .empty } ?? [:]
        local = LocalState(json: json["local"]) ?? LocalState()
        unknown = members.filter { !Self.knownKeys.contains($0.key) }
    }

    /// The document as JSON, without the collection.
    var json: JSON {
        var members = unknown
        members["accounts"] = .object(unreadableRecords.merging(records.mapValues(\.json)) { $1 })
        members["settings"] = .object(unreadableSettings.merging(settings.mapValues(\.json)) { $1 })
        members["recovery"] = .object(recoveryKeys.mapValues(\.json))
        members["local"] = local.json
        return .object(members)
    }

    /// The vault without what belongs to this copy alone.
    var shared: Vault {
        var copy = self
        copy.local = LocalState()
        return copy
    }

    /// Merges each part by its own rule, which is the first step of `merge`.
    mutating func mergeParts(of other: Vault) {
        if !other.records.isEmpty { records = records.merged(with: other.records) }
        settings = settings.merged(with: other.settings)
        collection = collection.merged(with: other.collection)
        recoveryKeys = recoveryKeys.merged(with: other.recoveryKeys)
        unreadableRecords = unreadableRecords.merged(with: other.unreadableRecords).filter { records[$0.key] == nil }
        unreadableSettings = unreadableSettings.merged(with: other.unreadableSettings).filter {
            settings[$0.key] == nil
        }
        unknown = unknown.merged(with: other.unknown)
    }
}
