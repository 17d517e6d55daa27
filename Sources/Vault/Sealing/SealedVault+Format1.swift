import Support

extension SealedVault {
    /// Opens a format 1 file. The other keys in its document move to the ring, where no recovery key can reach them.
    func openFormat1(_ box: ArraySlice<UInt8>, with key: VaultKey) throws(VaultError) -> KeyedVault {
        let header = bytes[..<(box.startIndex + Sodium.nonceSize)]
        guard let text = Sodium.open(box: box, authenticating: header, key: key.bytes) else { throw .wrongPassphrase }

        guard let json = try? JSON(confidential: text), let finds = json["collection"].members({ $0 }),
            var vault = Vault(json: json, collection: StoredFinds(finds))
        else { throw .damaged }

        let local = json["local"]
        let joined = VaultKey(json: local["sync"]["key"])
        let others = local["formerKeys"].elements + (local["sync"]["peers"].object ?? [:]).values
        let ring = KeyRing(
            key, others: (others.map(VaultKey.init(json:)) + [joined]).compactMap { $0 },
            retiredIDs: json["retiredKeys"].strings, joinedID: joined?.id)

        vault.local = Self.localState(fromFormat1: local)
        // Format 1 does not say who purged what, and a user's purge must still reach the other machines.
        vault.local.ownPurges = Set(vault.purgedIDs(since: Vault()))
        return KeyedVault(vault: vault, ring: ring)
    }

    private static func localState(fromFormat1 json: JSON) -> LocalState {
        let replaced = ["sync", "formerKeys", "formerSyncFolder"]
        let kept = (json.object ?? [:]).filter { !replaced.contains($0.key) }

        var local = LocalState(record: Record(json: .object(kept)) ?? Record())
        local.sync(with: json["formerSyncFolder"].string)
        local.sync(with: json["sync"]["folder"].string)

        // The folder has had this copy's file, so it is wrong if it turns out to be empty.
        let ownName = local.syncFileName
        local.sync?.files[ownName] = SyncState.SeenFile(revision: "", machine: nil, written: nil)
        return local
    }
}
