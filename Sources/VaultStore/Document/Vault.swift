import JSONText

/// The decrypted document: everything a vault holds, in a form that merges. `Contents` is the user's view of it.
package struct Vault: Equatable, Sendable {
    private static let knownKeys: Set<String> = ["clock", "accounts", "settings", "collection", "retiredKeys", "local"]

    var records: [String: AccountRecord] = [:]
    var settings: [String: Register] = [:]
    var collection: StoredFinds = StoredFinds()
    /// The ids of keys that a change of passphrase has replaced.
    package internal(set) var retiredKeys: Set<String> = []
    /// What belongs to this copy alone, and is never merged.
    var local: LocalState = LocalState()

    /// Entries and fields that this version cannot read. They are written back as they came.
    private(set) var unreadableRecords: [String: JSON] = [:]
    private var unreadableSettings: [String: JSON] = [:]
    private var unknown: [String: JSON] = [:]

    package init() {}

    init?(json: JSON) {
        guard let members = json.object, let accounts = json["accounts"].members({ $0 }),
            let options = json["settings"].members({ $0 }), let finds = json["collection"].members({ $0 })
        else { return nil }

        records = accounts.compactMapValues(AccountRecord.init(json:))
        unreadableRecords = accounts.filter { records[$0.key] == nil }
        settings = options.compactMapValues(Register.init(json:))
        unreadableSettings = options.filter { settings[$0.key] == nil }
        collection = StoredFinds(finds)
        retiredKeys = Set(json["retiredKeys"].strings)
        local = LocalState(record: Record(json: json["local"]) ?? Record())
        unknown = members.filter { !Self.knownKeys.contains($0.key) }
    }

    var json: JSON {
        var members = unknown
        members["accounts"] = .object(unreadableRecords.merging(records.mapValues(\.json)) { $1 })
        members["settings"] = .object(unreadableSettings.merging(settings.mapValues(\.json)) { $1 })
        members["collection"] = .object(collection.members)
        members["retiredKeys"] = JSON(retiredKeys.sorted())
        members["local"] = local.record.json
        return .object(members)
    }

    /// The vault without what belongs to this copy alone.
    var shared: Vault {
        var copy = self
        copy.local = LocalState()
        return copy
    }

    /// Takes in everything that another copy knows.
    mutating func merge(_ other: Vault) {
        records = records.merged(with: other.records)
        settings = settings.merged(with: other.settings)
        collection = collection.merged(with: other.collection)
        retiredKeys.formUnion(other.retiredKeys)
        unreadableRecords = unreadableRecords.merged(with: other.unreadableRecords).filter { records[$0.key] == nil }
        unreadableSettings = unreadableSettings.merged(with: other.unreadableSettings).filter {
            settings[$0.key] == nil
        }
        unknown = unknown.merged(with: other.unknown)
    }
}
