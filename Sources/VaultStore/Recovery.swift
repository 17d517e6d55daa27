import Platform
import Text

extension VaultEditor {
    /// Adds what an older copy has and this one lacks, and removes nothing. Returns the accounts that came back.
    public mutating func recover(from backup: Vault) -> [Entry] {
        raiseCounters(toMatch: backup)
        vault.clock = max(vault.clock, backup.clock)
        vault.collection.merge(backup.collection) { present, _ in present }
        vault.settings.merge(backup.settings) { present, _ in present }
        let missing = Contents(backup).entries.map(\.id).filter {
            vault.records[$0]?.account == nil || vault.records[$0]?.isRemoved == true
        }
        for id in missing {
            if vault.records[id]?.account == nil, var record = backup.records[id] {
                record.counter = max(record.counter, vault.records[id]?.counter ?? 0)
                record.edits = record.edits.merged(with: vault.records[id]?.edits ?? [:])
                vault.records[id] = record
            }
            edit(id, setting: [:])
        }
        let recovered = Set(missing)
        return contents.entries.filter { recovered.contains($0.id) }
    }

    mutating func raiseCounters(toMatch other: Vault) {
        for (id, record) in other.records where vault.records[id] != nil { raiseCounter(of: id, to: record.counter) }
    }
}

extension VaultFile {
    /// Puts a backup in the place of a missing or damaged vault. Returns where a damaged one was moved to.
    public func rebuild(from backup: Vault, key: VaultKey) throws -> (vault: OpenVault, setAside: String?) {
        var editor = VaultEditor(backup, milliseconds: clock.milliseconds)
        // Even when an older backup is chosen, no HOTP code may be given out twice.
        for other in backups.all.compactMap({ try? $0.read().open(with: key) }) {
            editor.raiseCounters(toMatch: other)
            editor.vault.clock = max(editor.vault.clock, other.clock)
        }
        return try withLock {
            guard (try? read()) == nil else { throw VaultError.alreadyExists }
            let setAside = exists ? try moveAside(path, as: "damaged") : nil
            return (try writeFirst(editor.vault, key: key), setAside)
        }
    }
}
