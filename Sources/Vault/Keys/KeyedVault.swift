/// All that one file holds: a document, and the passphrase keys that go with it.
package struct KeyedVault: Equatable, Sendable {
    package var vault: Vault
    var ring: KeyRing

    package var contents: Contents { Contents(vault) }
    package var key: VaultKey { ring.key }

    /// The part that is sent to the other machines.
    var shared: KeyedVault { KeyedVault(vault: vault.shared, ring: ring.forSyncFile) }

    /// Takes the key of a file whose passphrase the user has just given: as this vault's own if it is later, and as the
    /// sync folder's if the two vaults were made separately.
    mutating func admit(_ other: KeyedVault) {
        switch ring.age(of: other.ring) {
        case .later:
            dropUnconfirmedChanges(unknownTo: other.vault)
            ring.adopt(other.ring)
        case .separate: ring.folderKey = other.key
        case .present, .earlier: break
        }
    }

    /// Merges one of this copy's own backups.
    ///
    /// One under a replaced passphrase may still have what `dropUnconfirmedChanges` has dropped.
    mutating func catchUp(withBackup backup: KeyedVault) {
        if backup.key == key, vault.local.isEarlier(than: backup.vault.local) { ring = backup.ring }
        vault.merge(ownBackup: backup.vault, trust: backup.key == key ? .full : .limited)
    }

    /// Whether a secret, a passphrase or a recovery key has gone since `earlier`, so that older copies hold what they
    /// should not.
    func hasRemovedSecrets(since earlier: KeyedVault) -> Bool {
        let hasLostRecoveryKey = earlier.vault.recoveryKeys.live.keys.contains { vault.recoveryKeys.live[$0] == nil }
        if key != earlier.key || hasLostRecoveryKey { return true }

        // Most commands change no record, and comparing records that are still shared costs nothing.
        guard vault.records != earlier.vault.records else { return false }
        return !vault.purgedIDs(since: earlier.vault).isEmpty || !vault.idsWithPurgedNotes(since: earlier.vault).isEmpty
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
