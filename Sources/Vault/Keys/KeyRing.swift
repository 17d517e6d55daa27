/// The passphrase keys that one copy of the vault holds. docs/keys.md has the rules.
struct KeyRing: Equatable, Sendable {
    /// The key that encrypts this file.
    private(set) var key: VaultKey
    /// The passphrase's generation, which is 0 until it is changed and grows with each change.
    private(set) var generation: Int = 0
    /// The sync folder's key, if this vault was made separately and has kept a passphrase of its own.
    var folderKey: VaultKey?
    /// The keys of replaced passphrases, by id. They open this copy's own backups, and never a sync file.
    var formerKeys: [String: VaultKey] = [:]

    init(_ key: VaultKey, generation: Int = 0) {
        self.key = key
        self.generation = generation
    }

    /// The key that this copy's sync file is under.
    var syncKey: VaultKey { folderKey ?? key }

    /// What a header can be judged by. It holds no secret.
    var order: KeyOrder {
        KeyOrder(presentIDs: [syncKey.id, key.id], generation: generation, formerIDs: Set(formerKeys.keys))
    }

    /// The ring as it goes into this copy's sync file.
    var forSyncFile: KeyRing {
        var ring = KeyRing(syncKey, generation: generation)
        ring.formerKeys = formerKeys
        return ring
    }

    func key(withID id: String) -> VaultKey? { [key, syncKey].first { $0.id == id } ?? formerKeys[id] }

    func age(of other: KeyRing) -> KeyOrder.Age { order.age(ofKey: other.key.id, generation: other.generation) }

    /// Makes another ring's key the vault's own, in place of every key that the old passphrase led to.
    mutating func adopt(_ other: KeyRing) {
        for former in [key, syncKey] + other.formerKeys.values { formerKeys[former.id] = former }
        formerKeys[other.key.id] = nil
        key = other.key
        generation = other.generation
        folderKey = nil
    }

    /// Goes back to this vault's own key, if the other machines are waiting for it to. Two that join each other at once
    /// swap keys, and machines that have company on a key stay there if its id is the greater.
    mutating func leaveFolderKey(ifOthersAreUnder ids: [String]) {
        if key.id > syncKey.id, ids.count(where: { $0 == key.id }) > 1 { folderKey = nil }
    }

    /// The generation for a new passphrase.
    /// Anyone can write a header, so one that leaves no room to count on is ignored.
    static func generation(after own: Int, and others: [Int], at sinceEpoch: Duration) -> Int {
        let believable = others.filter { $0 < (1 << 53) }
        return max(sinceEpoch.wholeMilliseconds, own + 1, (believable.max() ?? 0) + 1)
    }
}

/// Where a vault's passphrase stands among others, as far as headers show.
struct KeyOrder: Equatable, Sendable {
    /// How another file's key compares with this vault's.
    enum Age {
        case present, earlier, later
        /// Neither passphrase has ever been changed: the two vaults were made separately.
        case separate
    }

    /// The id of the key that this copy's sync file is under, and that of its own key.
    var presentIDs: [String] = []
    var generation: Int = 0
    var formerIDs: Set<String> = []

    var syncID: String { presentIDs.first ?? "" }

    /// A header can be forged, so a key that this vault has replaced is earlier whatever generation it claims.
    func age(ofKey id: String, generation theirs: Int) -> Age {
        if presentIDs.contains(id) { return .present }
        if formerIDs.contains(id) { return .earlier }
        if generation == 0, theirs == 0 { return .separate }
        return (theirs, id) > (generation, syncID) ? .later : .earlier
    }

    func age(of header: FileHeader) -> Age { age(ofKey: header.keyID, generation: header.generation) }
}

extension KeyOrder: Mapped {
    static let empty: KeyOrder = KeyOrder()

    mutating func map(with json: inout RecordMapping) {
        json.map(&presentIDs, .strings("present"))
        json.map(&generation, .integer("generation"))
        json.map(&formerIDs, .set("former"))
    }
}
