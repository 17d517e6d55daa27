import Support

extension OpenVault {
    package var syncFolder: SyncFolder? {
        saved.state.vault.local.syncFolder.map(file.syncFolder(at:))
    }

    /// Turns syncing off, without touching the sync folder.
    package func stopSyncing() throws { _ = try exchange(folder: .off) }

    package func keySearch(in reading: FolderReading) -> KeySearch {
        var state = saved.state
        state.vault.local.sync(with: reading.folder.path)
        return KeySearch(state.ring, cache: SyncCache().continued(for: state, at: nil) ?? SyncCache(), reading: reading)
    }

    /// Merges the folder into the vault, writes this copy's file, and keeps doing both from now on.
    ///
    /// `opened` is a file there whose passphrase the user has just given. Syncing starts in a folder that has no file
    /// only if the user has just named it.
    package func sync(with reading: FolderReading, opened: KeyedVault? = nil, isNamed: Bool) throws -> SyncReport {
        try exchange(folder: .read(reading), request: Merge.Request(opened: opened, namesFolder: isNamed))
    }
}

extension VaultFile {
    /// Starts a vault from the folder's files, under the latest key that the passphrase gives.
    ///
    /// A lost vault's backup can be ahead of the folder, so it is the better start.
    package func create(from reading: FolderReading, passphrase: SecretBytes) throws
        -> (vault: OpenVault, isFromBackup: Bool)
    {
        guard let first = try KeySearch.open(reading.sealed, with: passphrase).first else {
            throw VaultError.wrongPassphrase
        }

        if let backup = try? backups.newestIntact?.read().unlock(with: passphrase) {
            return (try rebuild(from: backup).vault, true)
        }
        return (try create(first.shared), false)
    }
}
