import Failures
import Text
import Time

/// One round of bringing the vault, its backups and the sync folder into step: read and merge, then `commit`.
struct Exchange {
    let file: VaultFile
    /// What the vault file holds. Nil when it is being made anew.
    let saved: SavedVault?
    /// The vault before anything was merged.
    let start: KeyedVault
    /// The vault before the user's change.
    private(set) var merged: KeyedVault
    var state: KeyedVault
    /// Opens the backups, when the passphrase that they are under has been forgotten.
    let recoveryKey: RecoveryKey?

    private(set) var newestBackup: Backups.Newest = .none
    /// Nil unless the folder can be used.
    private(set) var folder: (reading: FolderReading, plan: SyncPlan)?
    var report: SyncReport = SyncReport()
    var warnings: [Failure] = []

    /// The folder is read unless a `reading` is given. `keys` are those whose passphrases the user has just typed.
    init(
        file: VaultFile, saved: SavedVault?, state: KeyedVault, reading: FolderReading? = nil, keys: [VaultKey] = [],
        recoveryKey: RecoveryKey? = nil
    ) {
        self.file = file
        self.saved = saved
        self.state = state
        self.recoveryKey = recoveryKey
        start = state
        merged = state

        mergeNewestBackup()
        file.claimAsOwnCopy(&self.state.vault.local)
        do { try mergeFolder(reading, keys: keys) } catch { report.problems.append(error) }
        if self.state.ring != state.ring { mergeBackupIfUnlocked() }

        merged = self.state
        if saved != nil { announceRecoveryKeys() }
    }

    /// For a command that changes nothing itself. Format 1 is left alone until there is something real to write.
    var isWorthWriting: Bool {
        guard let saved else { return true }

        let sync = state.vault.local.sync
        if sync?.folder != saved.state.vault.local.sync?.folder { return true }
        if state.shared != saved.state.shared || (folder != nil && sync?.hasUnsentChanges == true) { return true }

        switch newestBackup {
        case .opened(let backup) where saved.sealed.isFormat1: return state.hasShedSomething(since: backup)
        case .opened: return true
        case .none, .same, .locked, .damaged: return !saved.sealed.isFormat1 && sync != saved.state.vault.local.sync
        }
    }

    /// Whether the newest backup is from after a `passwd` that this vault file knows nothing of.
    var predatesBackups: Bool {
        guard let sealed = newestBackup.lockedFile else { return false }
        return state.ring.order(ofKey: sealed.recipe.id, generation: sealed.generation) == .later
    }

    /// All that the user should hear of, but for the report's problems.
    var allWarnings: [Failure] { warnings + [lockedBackupWarning].compactMap { $0 } }

    /// One that is above every passphrase in sight, so that the new one replaces them all.
    var nextGeneration: Int {
        let others = (folder?.reading.sealed ?? []) + [newestBackup.lockedFile].compactMap { $0 }
        return Self.generation(after: state.ring.generation, and: others, at: file.clock.sinceEpoch)
    }

    /// Anyone can write a header, so one that leaves no room to count on is not followed.
    static func generation(after own: Int, and others: [SealedVault], at sinceEpoch: Duration) -> Int {
        let believable = others.map(\.generation).filter { $0 < (1 << 53) }
        return max(sinceEpoch.wholeMilliseconds, own + 1, (believable.max() ?? 0) + 1)
    }

    /// For when the ring has gained a key.
    mutating func mergeBackupIfUnlocked() {
        guard newestBackup.lockedFile != nil else { return }

        // What has been settled with the folder since then stands.
        let local = state.vault.local
        mergeNewestBackup()
        let backedUp = state.vault.local
        state.vault.local = local
        state.vault.local.succeed(backedUp)
    }

    private mutating func mergeNewestBackup() {
        newestBackup = file.backups.newest(beside: saved?.sealed, ring: state.ring, recoveryKey: recoveryKey)
        guard saved != nil, let backup = newestBackup.latestReadable else { return }

        let before = state.vault
        state.catchUp(withBackup: backup)
        guard state.vault.shared != before.shared || state.vault.local.sync?.folder != before.local.sync?.folder else {
            return
        }

        warnings.append(
            Failure(
                "the vault file was older than its newest backup, and has been brought up to date, HOTP counters too",
                remedy: "to take an account from an old copy, use `checkem import` on it"))
    }

    private var lockedBackupWarning: Failure? {
        guard saved != nil, newestBackup.lockedFile != nil else { return nil }
        guard predatesBackups else {
            return Failure(
                "the newest backup is under a passphrase that this vault does not have",
                remedy: "if `checkem recovery use` was cut short, run it again; `checkem backups restore` can read it")
        }

        return Failure(
            "the newest backup is under a later passphrase, so this vault file is old: it may repeat HOTP codes, and is not being backed up",
            remedy: "`checkem backups restore 1` brings it up to date; `checkem passwd` goes on from here instead")
    }

    private mutating func mergeFolder(_ given: FolderReading?, keys: [VaultKey]) throws(SyncProblem) {
        guard let sync = state.vault.local.sync else { return }

        let reading: FolderReading
        if let given {
            reading = given
        } else {
            reading = try SyncFolder(path: sync.folder, files: file.files).read(passingOver: sync.files)
        }
        guard !reading.files.isEmpty || sync.files.isEmpty else { throw .emptied(folder: sync.folder) }

        let plan = SyncPlan(state, sync: sync, files: reading.files, given: keys, spareName: VaultFile.newCopyName())
        folder = (reading, plan)
        state = plan.state
        report = plan.report

        for name in plan.unheededFiles {
            warnings.append(
                Failure(
                    "\(name.harmless) replaces or removes your recovery key, but under an old passphrase, so it still works",
                    remedy: "if that was you, run `checkem sync` on that machine; if not, delete the file"))
        }
    }

    /// A way in never comes or goes in silence.
    private mutating func announceRecoveryKeys() {
        let before = start.vault.recoveryKeys.live
        let after = state.vault.recoveryKeys.live
        let describe = { [now = file.clock.now] (record: RecoveryRecord) in record.description(now: now) }

        for (id, record) in after.inOrder where before[id] == nil {
            warnings.append(
                Failure(
                    "\(describe(record)) now opens this vault too",
                    remedy: "if you did not make it, run `checkem passwd` and then `checkem recovery new`"))
        }
        for (id, record) in before.inOrder where after[id] == nil {
            let remedy = after.isEmpty ? "it has no recovery key now; `checkem recovery new` makes one" : nil
            warnings.append(Failure("\(describe(record)) no longer opens this vault", remedy: remedy))
        }
    }
}

/// A vault file's bytes, and what they hold.
struct SavedVault {
    let sealed: SealedVault
    let state: KeyedVault
}

extension RecoveryRecord {
    package func description(now: Moment) -> String {
        "the recovery key made on \(machine.harmless) on \(TimeText.dateAndClock(made, now: now))"
    }
}
