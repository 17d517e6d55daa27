import Support

/// The passphrase keys that one copy of the vault holds, and which of them still count. docs/keys.md has the rules.
struct KeyRing: Equatable, Sendable {
    /// How another ring's passphrase compares in age with this one's.
    enum Order {
        case earlier
        /// Neither passphrase has been changed, so both can stay.
        case level
        case later
    }

    /// The key that encrypts this file.
    private(set) var key: VaultKey
    /// The passphrase's generation, which is 0 until it is changed and grows with each change.
    private(set) var generation: Int = 0
    /// The other passphrase keys that are held, by id.
    private(set) var otherKeys: [String: VaultKey] = [:]
    /// The ids of replaced keys, as format 1 lists them instead of generations. They matter only at generation 0.
    private(set) var retiredIDs: Set<String> = []
    /// The key that the sync folder was under when this copy joined it.
    private(set) var joinedID: String?

    var heldIDs: [String] { [key.id] + otherKeys.keys }

    /// A string that differs between two rings that would treat some file differently. It holds no secret.
    var summary: String {
        ([key.id, String(generation)] + otherKeys.keys.sorted() + ["retired"] + retiredIDs.sorted()).joined(
            separator: " ")
    }

    var retiredKeys: [VaultKey] { otherKeys.values.filter { !isLive($0.id) } }

    func key(withID id: String) -> VaultKey? { id == key.id ? key : otherKeys[id] }

    func holds(_ other: VaultKey) -> Bool { key(withID: other.id) == other }

    /// Whether a key that is held has not been retired. No file has a say in it.
    func isLive(_ id: String) -> Bool { generation > 0 ? id == key.id : !retiredIDs.contains(id) }

    /// How a key that is not held compares in age with this ring's, from what a header shows.
    func order(ofKey id: String, generation theirs: Int) -> Order {
        if generation == 0, theirs == 0 { return retiredIDs.contains(id) ? .earlier : .level }
        return (theirs, id) > (generation, key.id) ? .later : .earlier
    }

    func order(of other: KeyRing) -> Order {
        let order = order(ofKey: other.key.id, generation: other.generation)
        guard order == .level, other.retiredIDs != retiredIDs else { return order }
        return other.retiredIDs.isSubset(of: retiredIDs) ? .earlier : .later
    }

    /// Adds the key of a ring whose passphrase the user has just given.
    mutating func admit(_ other: KeyRing) {
        switch order(of: other) {
        case .later:
            replaceKey(with: other.key, generation: other.generation)
        case .level:
            otherKeys[other.key.id] = other.key
        case .earlier:
            otherKeys[other.key.id] = other.key
            if generation == 0 { retiredIDs.insert(other.key.id) }
        }
    }

    /// Makes `newKey` the vault's key.
    /// It retires every key that is held, since the old passphrase leads to all of them.
    mutating func replaceKey(with newKey: VaultKey, generation newGeneration: Int) {
        otherKeys[key.id] = key
        otherKeys[newKey.id] = nil
        retiredIDs = newGeneration == 0 ? retiredIDs.union(otherKeys.keys) : []

        key = newKey
        generation = newGeneration
        joinedID = nil
    }

    /// Adds the keys from the ring of a file that was encrypted under a live key.
    mutating func learn(from other: KeyRing) {
        for (id, learned) in other.otherKeys where key(withID: id) == nil { otherKeys[id] = learned }
        if generation == 0 { retiredIDs.formUnion(other.retiredIDs) }
    }

    /// Picks a key that the other machines use for this copy's sync file, so that they need no new passphrase.
    mutating func chooseFolderKey(among theirIDs: [String]) {
        let usable = theirIDs.filter { key(withID: $0) != nil && isLive($0) }
        if !usable.contains(forSyncFile.key.id) { joinedID = usable.min() }
    }

    /// This ring, with the key that encrypts this copy's sync file as its main key.
    var forSyncFile: KeyRing {
        var ring = self
        ring.joinedID = nil
        guard let joinedID, isLive(joinedID), let joined = ring.otherKeys.removeValue(forKey: joinedID) else {
            return ring
        }

        ring.otherKeys[key.id] = key
        ring.key = joined
        return ring
    }
}

extension KeyRing {
    init(
        _ key: VaultKey, generation: Int = 0, others: [VaultKey] = [], retiredIDs: [String] = [],
        joinedID: String? = nil
    ) {
        self.key = key
        self.generation = generation
        self.retiredIDs = Set(retiredIDs)
        self.joinedID = joinedID
        for other in others where other.id != key.id { otherKeys[other.id] = other }
    }

    /// The generation for a new passphrase.
    /// Anyone can write a header, so one that leaves no room to count on is ignored.
    static func generation(after own: Int, and others: [Int], at sinceEpoch: Duration) -> Int {
        let believable = others.filter { $0 < (1 << 53) }
        return max(sinceEpoch.wholeMilliseconds, own + 1, (believable.max() ?? 0) + 1)
    }
}
