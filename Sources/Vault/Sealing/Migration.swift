/// Reads what earlier releases stored into today's types. The first opening then writes the vault again.
enum Migration {
    /// Opens a format 1 file. The other keys in its document move to the ring, where no recovery key can reach them.
    static func open(format1 file: SealedVault, box: ArraySlice<UInt8>, with key: VaultKey) throws(VaultError)
        -> KeyedVault
    {
        let header = file.bytes[..<(box.startIndex + Sodium.nonceSize)]
        guard let text = Sodium.open(box: box, authenticating: header, key: key.bytes) else { throw .wrongPassphrase }
        guard let json = try? JSON(confidential: text), let finds = json["collection"].members({ $0 }),
            var vault = Vault(json: json, collection: StoredFinds(finds))
        else { throw .damaged }

        let local = json["local"]
        let kept = Record(json: local)?.removing(["formerKeys", "formerSyncFolder"])
        vault.local = kept.flatMap { LocalState(json: $0.json) } ?? LocalState()
        vault.local.formerSyncFolders = Set([local["formerSyncFolder"].string].compactMap { $0 })
        vault.local.sync(with: vault.local.syncFolder)
        // Format 1 does not say who purged what, and a user's purge must still reach the other machines.
        vault.local.ownPurges = Set(vault.purgedIDs(since: Vault()))

        let former = local["formerKeys"].elements.compactMap(VaultKey.init(json:))
        let ring = ring(
            KeyRing(key), holding: former, retiredIDs: json["retiredKeys"].strings + former.map(\.id),
            joined: VaultKey(json: local["sync"]["key"]))
        return KeyedVault(vault: vault, ring: ring)
    }

    /// The ring with the keys that releases 1.1.0 and 1.2.0 kept in a passphrase slot.
    static func ring(_ present: KeyRing, inSlot slot: JSON) -> KeyRing {
        guard let held = slot["keys"].array?.compactMap(VaultKey.init(json:)) else { return present }
        let retiredIDs = present.generation > 0 ? held.map(\.id) : slot["retired"].strings
        return ring(
            present, holding: held, retiredIDs: retiredIDs, joined: held.first { $0.id == slot["joined"].string })
    }

    /// Format 1 has no generations, and lists the keys that it has replaced. Their number becomes the generation, or an
    /// old passphrase could win a tie against the one that replaced it.
    private static func ring(_ present: KeyRing, holding held: [VaultKey], retiredIDs: [String], joined: VaultKey?)
        -> KeyRing
    {
        let retired = Set(retiredIDs)
        let folderKey = joined.flatMap { retired.contains($0.id) || $0 == present.key ? nil : $0 }
        let isSuccessor = folderKey == nil && !retired.contains(present.key.id)
        var ring = KeyRing(
            present.key, generation: present.generation == 0 && isSuccessor ? retired.count : present.generation)
        ring.folderKey = folderKey
        for key in held where retired.contains(key.id) && key != present.key { ring.formerKeys[key.id] = key }
        return ring
    }

    /// Whether a file's header does not say what the file has been read as.
    static func isDue(for file: SealedVault, holding state: KeyedVault) -> Bool {
        file.isFormat1 || file.generation != state.ring.generation
    }
}
