extension Vault {
    /// How far another copy is trusted.
    enum Trust {
        case full
        /// For a copy that a thief could have had a hand in: an old backup, or a sync file that a recovery key opens.
        /// It may remove an account or clear a
        /// note but not purge either, cannot set a counter back, and has no say in the recovery keys.
        case limited
    }

    /// Merges another copy's changes.
    mutating func merge(_ other: Vault, trust: Trust = .full) {
        let before = records
        mergeParts(of: trust == .full ? other : withoutPurges(other))
        let changed = other.records.keys.filter { before[$0] != records[$0] }
        guard !changed.isEmpty else { return }

        var editor = VaultEditor(self, at: .zero)
        editor.mergeDuplicates(
            of: changed.filter { before[$0]?.presentIdentity != records[$0]?.presentIdentity }.compactMap {
                records[$0]
            })
        editor.settleLineages()
        editor.findReplacedKeys()
        editor.nameReturningAccounts(from: before, and: other.records)
        self = editor.vault
    }

    /// Merges one of this copy's own backups, including its local state, such as where it syncs.
    mutating func merge(ownBackup backup: Vault, trust: Trust = .full) {
        merge(backup, trust: trust)
        local.catchUp(withBackup: backup.local)
    }

    func purgedIDs(since earlier: Vault) -> [String] {
        records.filter { id, record in record.isPurged && earlier.records[id]?.isPurged != true }.map(\.key)
    }

    /// The ids of the accounts that have had a note's text purged since `earlier`.
    func idsWithPurgedNotes(since earlier: Vault) -> [String] {
        records.filter { id, record in
            let before = earlier.records[id]?.fields ?? Fields()
            return record.fields != before && !record.fields.purgedNoteStamps.isSubset(of: before.purgedNoteStamps)
        }.map(\.key)
    }

    private func withoutPurges(_ other: Vault) -> Vault {
        var other = other
        other.recoveryKeys = [:]

        // Where the secret has been purged here too, there is nothing left to protect.
        for id in other.records.keys where records[id]?.isPurged != true { other.records[id]?.purged = [:] }

        for (id, theirs) in other.records {
            other.records[id]?.fields.dropNoteEndings()

            let setAt = records[id]?.counter.setAt ?? 0
            if theirs.counter.setAt > setAt { other.records[id]?.counter.setAt = setAt }
        }
        return other
    }
}
