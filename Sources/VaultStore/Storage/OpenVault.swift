import Failures
import Platform
import Text
import Time

/// A vault file, and the key to it.
package final class OpenVault: UnlockedVault {
    package let file: VaultFile
    package private(set) var key: VaultKey
    package private(set) var revision: String
    private(set) var vault: Vault {
        didSet { cachedContents = nil }
    }
    private var cachedContents: Contents?
    /// Trouble with the backups or the sync folder, which never fails the command that meets it.
    var warnings: [Failure] = []

    init(file: VaultFile, key: VaultKey, vault: Vault, revision: String) {
        self.file = file
        self.key = key
        self.vault = vault
        self.revision = revision
    }

    /// Opens what `file.read()` gave.
    package convenience init(file: VaultFile, sealed: SealedVault, key: VaultKey) throws(VaultError) {
        self.init(file: file, key: key, vault: try sealed.open(with: key), revision: sealed.revision)
    }

    package var contents: Contents {
        let contents = cachedContents ?? Contents(vault)
        cachedContents = contents
        return contents
    }

    package func takeWarnings() -> [Failure] {
        defer { warnings = [] }
        return warnings
    }

    /// Catches up with other writers on this machine.
    package func refresh() throws {
        let sealed = try file.read()
        guard sealed.revision != revision else { return }
        vault = try sealed.open(with: key)
        revision = sealed.revision
    }

    /// Finishes what an interrupted command left undone, and exchanges changes with the sync folder.
    package func catchUp() {
        if vault.local.formerKeys != nil {
            warnOnFailure { try locked(timeout: .seconds(1)) { _ in updateBackupsAndSyncFile() } }
        }
        if vault.local.sync != nil { warnOnFailure { try synchronize() } }
    }

    package func preview<Value>(_ change: (inout VaultEditor) throws -> Value) rethrows -> Value {
        var editor = VaultEditor(vault, at: file.clock.sinceEpoch)
        return try change(&editor)
    }

    @discardableResult
    package func update<Value>(_ change: (inout VaultEditor) throws -> Value) throws -> Value {
        try locked { editor in
            let result = try change(&editor)
            try commit(editor.vault)
            return result
        }
    }

    /// Every key that the old passphrase leads to is retired, so that each synced machine moves to the new one.
    package func changeKey(to newKey: VaultKey) throws {
        try locked { editor in
            editor.vault.retiredKeys.formUnion(editor.vault.local.sync?.peerKeys.values.map(\.recipe.id) ?? [])
            try commit(editor.vault, newKey: newKey)
        }
    }

    /// Takes the lock, reads the vault again, and gives an editor on what it found.
    func locked<Value>(timeout: Duration = .seconds(30), _ body: (inout VaultEditor) throws -> Value) throws -> Value {
        try file.withLock(timeout: timeout) {
            try refresh()
            var editor = VaultEditor(vault, at: file.clock.sinceEpoch)
            file.claimAsOwnCopy(&editor.vault)
            return try body(&editor)
        }
    }

    /// Saves the vault, and then its backup and sync file. The caller holds the lock.
    func commit(_ proposed: Vault, newKey: VaultKey? = nil) throws {
        guard proposed != vault || newKey != nil else { return }

        var changed = proposed
        // The vault itself records that the backups are to be rewritten, so that a crash only postpones it.
        if newKey != nil {
            changed.retiredKeys.formUnion([key, changed.local.sync?.key].compactMap { $0?.recipe.id })
            changed.local.sync?.key = nil
            changed.local.formerKeys = (changed.local.formerKeys ?? []) + [key]
        } else if changed.records.contains(where: { $1.isPurged && vault.records[$0]?.isPurged == false }) {
            changed.local.formerKeys = changed.local.formerKeys ?? []
        }

        try save(changed, key: newKey ?? key)
        updateBackupsAndSyncFile()
    }

    func updateBackupsAndSyncFile() {
        warnOnFailure(scrubBackups)
        warnOnFailure { try file.backups.record(vault, key: key) }
        warnOnFailure(publish)
    }

    private func save(_ changed: Vault, key: VaultKey) throws {
        var changed = changed
        revision = try file.write(&changed, key: key).revision
        vault = changed
        self.key = key
    }

    private func scrubBackups() throws {
        guard let formerKeys = vault.local.formerKeys else { return }

        let untouched = try file.backups.scrub(toMatch: vault, key: key, formerKeys: formerKeys) + file.setAsideFiles
        var changed = vault
        changed.local.formerKeys = nil
        try save(changed, key: key)
        if let warning = warningAboutSyncFiles { warnings.append(warning) }
        guard !untouched.isEmpty else { return }

        warnings.append(
            Failure(
                "these older copies could not be rewritten: \(untouched.joined(separator: ", ").harmless)",
                remedy: "they may still hold purged secrets, or open with an old passphrase; delete them when you can"))
    }

    private func warnOnFailure(_ body: () throws -> Void) {
        do { try body() } catch { warnings.append(Failure(reporting: error)) }
    }
}
