import Support

/// A vault after merging its newest backup and the sync folder. It reads no clock and touches no file.
struct Merge {
    /// What the user gave to `checkem sync`.
    struct SyncRequest {
        /// The keys of the passphrases that were typed.
        let keys: [VaultKey]
        /// Whether the user has just named the folder. Only then does syncing restart in one that has lost every file.
        let namesFolder: Bool
    }

    /// What writing to the sync folder needs to know. The files that were read are let go, since they can be large.
    struct Folder {
        let place: SyncFolder
        /// The passphrase generations of the folder's files.
        let generations: [Int]
        let replacedFiles: [String]
        let ownRevision: String?
    }

    /// What the vault file holds. Nil when the file is being created.
    let saved: SavedVault?
    /// The vault before anything was merged.
    let start: KeyedVault
    let sinceEpoch: Duration

    private(set) var state: KeyedVault
    private(set) var newestBackup: Backups.Newest
    /// The sync folder, or nil if there is none that can be used.
    private(set) var folder: Folder?
    private(set) var report: SyncReport = SyncReport()
    /// Warnings about problems that may well be there next time too.
    private(set) var warnings: [Failure] = []
    /// Notices of what this merge has changed. They are true only once the result has been saved.
    private(set) var notices: [Failure] = []

    init(_ state: KeyedVault, saved: SavedVault?, with inputs: MergeInputs, request: SyncRequest? = nil) {
        self.state = state
        self.saved = saved
        start = state
        sinceEpoch = inputs.sinceEpoch
        newestBackup = inputs.newestBackup

        mergeNewestBackup()
        self.state.vault.local.settle(at: inputs.home, spareName: inputs.spareNames.afterMove)

        switch inputs.folder {
        case nil: self.state.vault.local.sync(with: nil)
        case .failure(let problem): report.problems = [problem]
        case .success(let reading): merge(reading, request: request, spareName: inputs.spareNames.afterClash)
        }

        mergeBackupIfUnlocked()
        if saved != nil { warnOfRecoveryKeyChanges(now: inputs.now) }
    }

    /// A generation higher than any seen, so that a new passphrase wins on every machine.
    var nextGeneration: Int {
        let others = (folder?.generations ?? []) + [newestBackup.lockedFile?.generation].compactMap { $0 }
        return KeyRing.generation(after: state.ring.generation, and: others, at: sinceEpoch)
    }

    /// Adopts the passphrase of a backup that is later than the vault file, once the user has given it.
    mutating func admit(_ backup: KeyedVault) {
        state.admit(backup)
        mergeBackupIfUnlocked()
    }

    private mutating func mergeNewestBackup() {
        guard saved != nil, let backup = newestBackup.latestReadable else { return }

        let before = state.vault
        state.catchUp(withBackup: backup)
        guard state.vault.shared != before.shared || state.vault.local.sync?.folder != before.local.sync?.folder else {
            return
        }

        notices.append(
            Failure(
                "the vault file was older than its newest backup, and has been brought up to date, HOTP counters too",
                remedy: "to take an account from an old copy, use `checkem import` on it"))
    }

    /// Merges a backup that could not be opened before, if the sync folder has brought its key.
    private mutating func mergeBackupIfUnlocked() {
        guard let backup = newestBackup.lockedFile?.open(withKeyFrom: state.ring) else { return }
        newestBackup = .opened(backup)

        // What has been settled with the folder since then stands.
        var local = state.vault.local
        mergeNewestBackup()
        local.succeed(state.vault.local)
        state.vault.local = local
    }

    private mutating func merge(_ reading: FolderReading, request: SyncRequest?, spareName: String) {
        let path = reading.folder.path
        state.vault.local.sync(with: path)
        var sync = state.vault.local.sync ?? SyncState(folder: path)

        if reading.files.isEmpty, !sync.files.isEmpty {
            guard request?.namesFolder == true else { return report.problems = [.emptied(folder: path)] }

            sync.files = [:]
            warnings.append(
                Failure(
                    "\(path.sanitized) had become empty, so syncing has started again from this machine",
                    remedy: "if it is a mount point, see that its disk is mounted"))
        }

        let plan = SyncPlan(state, sync: sync, files: reading.files, given: request?.keys ?? [], spareName: spareName)
        notices += MergeNotices.between(state.vault, and: plan.state.vault)
        folder = Folder(
            place: reading.folder, generations: reading.sealed.map(\.generation), replacedFiles: plan.replacedFiles,
            ownRevision: plan.ownRevision)
        state = plan.state
        report = plan.report

        if request != nil {
            let others = reading.files.filter { $0.name != state.vault.local.syncFileName }
            state.ring.chooseFolderKey(among: others.compactMap(\.sealed?.kdf.id))
        }

        for name in plan.ignoredFiles {
            warnings.append(
                Failure(
                    "\(name.sanitized) replaces or removes your recovery key, but under an old passphrase, so it still works",
                    remedy: "if that was you, run \"checkem sync\" on that machine; if not, delete the file"))
        }
    }

    /// Warns when a recovery key is added or removed.
    private mutating func warnOfRecoveryKeyChanges(now: Moment) {
        let before = start.vault.recoveryKeys.live
        let after = state.vault.recoveryKeys.live

        for (id, record) in after.inOrder where before[id] == nil {
            notices.append(
                Failure(
                    "\(record.description(now: now)) now opens this vault too",
                    remedy: "if you did not make it, run `checkem passwd` and then `checkem recovery new`"))
        }
        for (id, record) in before.inOrder where after[id] == nil {
            let remedy = after.isEmpty ? "it has no recovery key now; `checkem recovery new` makes one" : nil
            notices.append(Failure("\(record.description(now: now)) no longer opens this vault", remedy: remedy))
        }
    }
}
