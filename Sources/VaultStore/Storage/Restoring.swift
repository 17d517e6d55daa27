import OneTimeCodes
import Platform
import Time

extension OpenVault {
    /// Adds what a backup has and the vault lacks, and removes nothing. Returns the accounts that came back.
    package func recover(from backup: Vault) throws -> [Entry] {
        let others = file.backups.opened(with: key)
        let ids = try update { editor in
            let ids = editor.recover(from: backup)
            editor.takeCountersAndRetiredKeys(from: others + [backup])
            return Set(ids)
        }
        return contents.entries.filter { ids.contains($0.id) }
    }
}

extension VaultEditor {
    fileprivate mutating func recover(from backup: Vault) -> [String] {
        vault.collection = vault.collection.merged(with: backup.collection)
        vault.settings.merge(backup.settings) { present, _ in present }

        let present = contents.entries
        let presentIDs = Set(present.map(\.id))
        let missing = Contents(backup).entries.filter { !presentIDs.contains($0.id) }

        var labels = LabelSet(of: present)
        for entry in missing {
            takeRecord(entry.id, from: backup)

            // An account that is in use keeps its label, or the same words would start giving another's codes.
            let label = labels.claim(vault.records[entry.id]?.account?.label ?? entry.label)
            edit(entry.id, setting: Fields.label, to: label)
        }
        return missing.map(\.id)
    }

    /// Only if the vault has no account by that id, as after a purge. What it knows of the counter and edits stays.
    private mutating func takeRecord(_ id: String, from backup: Vault) {
        let remains = vault.records[id] ?? AccountRecord()
        guard remains.account == nil, var record = backup.records[id] else { return }

        record.counter = max(record.counter, remains.counter)
        record.edits = record.edits.merged(with: remains.edits)
        vault.records[id] = record
    }

    /// Takes from other backups all that must never go back, whichever of them was chosen.
    fileprivate mutating func takeCountersAndRetiredKeys(from others: [Vault]) {
        for other in others {
            for (id, record) in other.records where vault.records[id] != nil {
                raiseCounter(of: id, to: record.counter)
            }
            vault.retiredKeys.formUnion(other.retiredKeys)
        }
    }
}

extension VaultFile {
    /// Puts a backup in the place of a missing or damaged vault. Returns where a damaged one was moved to.
    package func rebuild(from backup: Vault, key: VaultKey) throws -> (vault: OpenVault, setAside: String?) {
        var editor = VaultEditor(backup, at: clock.sinceEpoch)
        editor.takeCountersAndRetiredKeys(from: backups.opened(with: key))
        return try withLock {
            guard (try? read()) == nil else { throw VaultError.alreadyExists }
            let setAside = exists ? try moveAside(path, as: "damaged") : nil
            return (try writeFirst(editor.vault, key: key), setAside)
        }
    }
}
