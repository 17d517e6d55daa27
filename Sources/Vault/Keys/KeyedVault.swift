/// All that one file holds: a document, and the passphrase keys that go with it.
package struct KeyedVault: Equatable, Sendable {
    package var vault: Vault
    var ring: KeyRing

    package var contents: Contents { Contents(vault) }
    package var key: VaultKey { ring.key }

    /// The part that is sent to the other machines.
    var shared: KeyedVault { KeyedVault(vault: vault.shared, ring: ring.forSyncFile) }

    /// Adds the key of a file whose passphrase the user has just given, which may replace this vault's own.
    mutating func admit(_ other: KeyedVault) {
        guard !ring.holds(other.key) else { return }

        if ring.order(of: other.ring) == .later { dropUnconfirmedChanges(unknownTo: other.vault) }
        ring.admit(other.ring)
    }

    /// Merges one of this copy's own backups, and its keys too if it is under a live one.
    mutating func catchUp(withBackup backup: KeyedVault) {
        let isLive = ring.isLive(backup.key.id)
        if isLive { ring.learn(from: backup.ring) }
        vault.merge(ownBackup: backup.vault, trust: isLive ? .full : .limited)
    }

    /// Whether a secret, a passphrase or a recovery key has gone since `earlier`, so that older copies hold what they
    /// should not.
    func hasRemovedSecrets(since earlier: KeyedVault) -> Bool {
        let hasLostRecoveryKey = earlier.vault.recoveryKeys.live.keys.contains { vault.recoveryKeys.live[$0] == nil }
        return key != earlier.key || hasLostRecoveryKey || !vault.purgedIDs(since: earlier.vault).isEmpty
            || !vault.idsWithPurgedNotes(since: earlier.vault).isEmpty
    }

    /// Drops the recovery keys and purges that neither this machine made nor `other` knows of.
    ///
    /// What came from the folder under the old passphrase may have come from a thief, and must not be passed on under
    /// the new one. An honest machine sends it again once it has the new passphrase too.
    private mutating func dropUnconfirmedChanges(unknownTo other: Vault) {
        let ownKeys = vault.local.ownRecoveryKeys
        vault.recoveryKeys = vault.recoveryKeys.filter { id, record in
            record.isRetired || ownKeys.contains(id) || other.recoveryKeys[id] != nil
        }

        let ownPurges = vault.local.ownPurges
        for id in vault.records.keys where !ownPurges.contains(id) {
            let known = other.records[id]?.purged ?? [:]
            if !known.covers(vault.records[id]?.purged ?? [:]) { vault.records[id]?.purged = known }
        }

        let ownNotePurges = vault.local.ownNotePurges
        for id in vault.records.keys where !ownNotePurges.contains(id) {
            vault.records[id]?.fields.dropNoteEndings(notIn: other.records[id]?.fields ?? Fields())
        }
    }
}
