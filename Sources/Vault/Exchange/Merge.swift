/// A vault after merging its newest backup and the sync folder. It reads no clock and touches no file.
final class Merge {
    /// What the user gave to `checkem sync` or `checkem recovery use`.
    struct Request {
        /// A sync file whose passphrase was typed.
        var opened: KeyedVault?
        /// Whether the user has just named the folder. Only then does syncing start in one that has no file.
        var namesFolder: Bool = false
        /// The files that a recovery key has opened, and that have been merged already.
        var recovered: [String: SyncCache.Seen] = [:]
    }

    /// What the vault file holds. Nil when the file is being created.
    let saved: SavedVault?
    /// The vault before anything was merged.
    let start: KeyedVault
    let sinceEpoch: Duration

    private(set) var state: KeyedVault
    private(set) var newestBackup: Backups.Newest
    /// The sync folder as it was read, or nil if there is none that can be used.
    private(set) var reading: FolderReading?
    /// The sync cache, as it is on the disk and as the merge leaves it. It is nil for a vault that does not sync.
    let storedCache: SyncCache?
    private(set) var cache: SyncCache?
    /// What this copy's sync file holds, if that is known.
    private(set) var sent: KeyedVault?
    /// Why the folder cannot be used.
    private(set) var problem: SyncProblem?
    /// Warnings about problems that may well be there next time too.
    private(set) var warnings: [Failure] = []
    /// Notices of what this merge has changed. They are true only once the result has been saved.
    private(set) var notices: [Failure] = []

    init(_ state: KeyedVault, saved: SavedVault?, with inputs: MergeInputs, request: Request = Request()) {
        self.state = state
        self.saved = saved
        start = state
        sinceEpoch = inputs.sinceEpoch
        newestBackup = inputs.newestBackup
        storedCache = inputs.cache

        mergeNewestBackup()
        let formerFile = self.state.vault.local.syncFileName
        self.state.vault.local.settle(at: inputs.home, spareName: inputs.spareName)
        switch inputs.folder {
        case nil: self.state.vault.local.sync(with: nil)
        case .failure(let problem): self.problem = problem
        case .success(let reading): take(reading, request: request)
        }

        cache = (inputs.cache ?? SyncCache()).continued(for: self.state, at: saved?.sealed.revision)
        cache?.files.merge(request.recovered) { $1 }
        if formerFile != self.state.vault.local.syncFileName { cache?.formerFiles.insert(formerFile) }
        if let cache, cache.files[cache.ownFile]?.isMerged == true { sent = saved?.state.shared }

        mergeFiles()
        mergeBackupIfUnlocked()
        if saved != nil { warnOfRecoveryKeyChanges(now: inputs.now) }
    }

    /// A generation higher than any seen, so that a new passphrase wins on every machine.
    var nextGeneration: Int {
        let headers = (reading?.files.map(\.header) ?? []) + [newestBackup.lockedFile?.header]
        return KeyRing.generation(
            after: state.ring.generation, and: headers.compactMap { $0?.generation }, at: sinceEpoch)
    }

    /// Adopts the passphrase of a backup that is later than the vault file, once the user has given it.
    func admit(_ backup: KeyedVault) {
        state.admit(backup)
        mergeBackupIfUnlocked()
    }

    private func mergeNewestBackup() {
        guard saved != nil, let backup = newestBackup.latestReadable else { return }

        let before = state.vault
        state.catchUp(withBackup: backup)
        guard state.vault.shared != before.shared || state.vault.local.syncFolder != before.local.syncFolder else {
            return
        }

        notices.append(
            Failure(
                "the vault file was older than its newest backup, and has been brought up to date, HOTP counters too",
                remedy: "to take an account from an old copy, use `checkem import` on it"))
    }

    /// Merges a backup that could not be opened before, if the sync folder has brought its key.
    private func mergeBackupIfUnlocked() {
        guard let backup = newestBackup.lockedFile?.open(withKeyFrom: state.ring) else { return }
        newestBackup = .opened(backup)

        // What has been settled with the folder since then stands.
        var local = state.vault.local
        mergeNewestBackup()
        local.succeed(state.vault.local)
        state.vault.local = local
    }

    /// Starts or goes on syncing with the folder, unless it looks like the mount point of an absent disk.
    private func take(_ reading: FolderReading, request: Request) {
        let path = reading.folder.path
        if reading.files.isEmpty, state.vault.local.syncFolder == path {
            guard request.namesFolder else { return problem = .emptied(folder: path) }
            warnings.append(
                Failure(
                    "\(path.sanitized) had become empty, so syncing has started again from this machine",
                    remedy: "if it is a mount point, see that its disk is mounted"))
        }
        state.vault.local.sync(with: path)
        if let opened = request.opened { state.admit(opened) }
        let others = reading.files.filter { $0.name != state.vault.local.syncFileName }
        state.ring.leaveFolderKey(ifOthersAreUnder: others.compactMap(\.header?.keyID))
        self.reading = reading
    }

    /// Merges the files that are under the folder's present key, and only those.
    private func mergeFiles() {
        guard let reading, var cache else { return }
        let before = state.vault
        let known = cache
        let isBehind = cache.isBehind(reading)
        cache.files = [:]
        cache.formerFiles.formIntersection(reading.files.map(\.name))
        if !reading.files.contains(where: { $0.name == cache.ownFile && known.isMerged($0) }) { sent = nil }

        for file in reading.files {
            guard let header = file.header else { continue }
            let seen = known.files[file.name]
            cache.files[file.name] =
                known.isMerged(file) ? seen : SyncCache.Seen(header: header, machine: seen?.machine)
            guard !isBehind, !known.isMerged(file), cache.keys.age(of: header) == .present, let sealed = file.sealed,
                let other = sealed.open(withKeyFrom: state.ring)
            else { continue }

            state.vault.merge(other.vault)
            cache.files[file.name] = SyncCache.Seen(merging: sealed, holding: other.vault)
            if file.name == cache.ownFile, !Migration.isDue(for: sealed, holding: other) { sent = other.shared }
        }
        notices += Difference(from: before, to: state.vault).syncNotices
        self.cache = cache
    }

    /// Warns when a recovery key is added or removed.
    private func warnOfRecoveryKeyChanges(now: Moment) {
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
