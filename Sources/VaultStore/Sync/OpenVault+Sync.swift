import Failures
import LockedMemory
import Text

extension OpenVault {
    package var syncFolder: SyncFolder? {
        saved.state.vault.local.sync.map { SyncFolder(path: $0.folder, files: file.files) }
    }

    package func stopSyncing() throws { try transact { $0.state.vault.local.sync(with: nil) } }

    package func keySearch(in reading: FolderReading) -> KeySearch {
        var state = saved.state
        state.vault.local.sync(with: reading.folder.path)
        return KeySearch(state, reading: reading)
    }

    /// Merges the folder into the vault, writes this copy's file, and keeps doing both from now on.
    ///
    /// A folder that has lost every file is started afresh only if the user has just named it.
    package func sync(with reading: FolderReading, keys: [VaultKey], isNamed: Bool) throws -> SyncReport {
        try file.withLock {
            try refresh()
            var state = saved.state
            state.vault.local.sync(with: reading.folder.path)

            if isNamed, reading.files.isEmpty, state.vault.local.sync?.files.isEmpty == false {
                state.vault.local.sync?.files = [:]
                warnings.append(
                    Failure(
                        "\(reading.folder.path.harmless) had lost every file, and has been started afresh",
                        remedy: "if it is a mount point, see that its disk is mounted"))
            }

            var exchange = Exchange(file: file, saved: saved, state: state, reading: reading, keys: keys)
            let others = reading.files.filter { $0.name != exchange.state.vault.local.syncFileName }
            exchange.state.ring.chooseFolderKey(among: others.compactMap(\.sealed?.recipe.id))

            try commit(&exchange)
            return exchange.report
        }
    }
}

extension VaultFile {
    /// Starts a vault from the folder's files, under the latest key that the passphrase gives.
    ///
    /// A lost vault's backup can be ahead of the folder, so it is the better start.
    package func create(from reading: FolderReading, passphrase: SecretBytes) throws
        -> (vault: OpenVault, isFromBackup: Bool)
    {
        let opened = try KeySearch.open(reading.sealed, with: passphrase)
        let retired = Set(opened.flatMap(\.ring.retiredIDs))
        guard let first = opened.first(where: { !retired.contains($0.key.id) }) ?? opened.first else {
            throw VaultError.wrongPassphrase
        }

        if let backup = try? backups.newestIntact?.read().unlock(with: passphrase) {
            return (try rebuild(from: backup).vault, true)
        }
        return (try create(first.shared), false)
    }
}
