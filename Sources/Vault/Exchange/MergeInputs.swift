/// All that an exchange (read, merge, write) reads, besides the vault file itself.
struct MergeInputs {
    let newestBackup: Backups.Newest
    /// The sync folder as it was read, or nil for a vault that does not sync or is to stop.
    let folder: Result<FolderReading, SyncProblem>?
    /// The sync cache, as it is on the disk.
    let cache: SyncCache?
    let home: Home
    let sinceEpoch: Duration
    /// A random name, for a copy that turns out to be on a new machine or path.
    let spareName: String = VaultFile.newCopyName()

    var now: Moment { Moment(unixSeconds: sinceEpoch.wholeSeconds) }
}

/// The machine and path at which a vault is kept.
struct Home {
    /// A hash of the machine and the path.
    let id: String
    let hostName: String
    /// The file's own path, and that of a link to it.
    let paths: Set<String>
}

/// Which sync folder an exchange is with.
enum FolderChoice {
    /// The folder that the vault syncs with, if any.
    case usual
    /// No folder, from now on.
    case off
    /// A folder that has just been read whole.
    case read(FolderReading)
}

extension VaultFile {
    /// Reads the newest backup and the sync folder.
    ///
    /// `recoveryKey` opens the backups when the passphrase that they are under has been forgotten.
    func readMergeInputs(
        of state: KeyedVault, saved: SavedVault?, folder choice: FolderChoice = .usual, recoveryKey: RecoveryKey? = nil
    ) -> MergeInputs {
        let newestBackup = backups.newest(beside: saved?.sealed, ring: state.ring, recoveryKey: recoveryKey)

        // An old vault file that was put back may not know where the vault syncs now.
        var local = state.vault.local
        if saved != nil, let backup = newestBackup.latestReadable { local.catchUp(withBackup: backup.vault.local) }

        let cache = local.syncFolder == nil && state.vault.local.syncFolder == nil ? nil : syncCache
        let settled = cache?.continued(for: state, at: saved?.sealed.revision).flatMap {
            $0.folder == local.syncFolder ? $0.settledFiles : nil
        }

        let folder: Result<FolderReading, SyncProblem>? =
            switch choice {
            case .usual:
                local.syncFolder.map { path in
                    Result { () throws(SyncProblem) in try syncFolder(at: path).read(passingOver: settled ?? [:]) }
                }
            case .off: nil
            case .read(let reading): .success(reading)
            }
        return MergeInputs(
            newestBackup: newestBackup, folder: folder, cache: cache, home: home, sinceEpoch: clock.sinceEpoch)
    }
}
