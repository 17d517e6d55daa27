import Support

extension OpenVault {
    package var syncFolder: SyncFolder? {
        saved.state.vault.local.sync.map { file.syncFolder(at: $0.folder) }
    }

    /// Turns syncing off, without touching the sync folder.
    package func stopSyncing() throws { _ = try exchange(folder: .off) }

    package func keySearch(in reading: FolderReading) -> KeySearch {
        var state = saved.state
        state.vault.local.sync(with: reading.folder.path)
        return KeySearch(state, reading: reading)
    }

    /// Merges the folder into the vault, writes this copy's file, and keeps doing both from now on.
    ///
    /// Syncing restarts in a folder that has lost every file only if the user has just named it.
    package func sync(with reading: FolderReading, keys: [VaultKey], isNamed: Bool) throws -> SyncReport {
        try exchange(folder: .read(reading), request: Merge.SyncRequest(keys: keys, namesFolder: isNamed))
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
