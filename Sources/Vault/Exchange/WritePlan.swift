/// What an exchange has to write, after its merge and the user's change. It reads no clock and touches no file.
struct WritePlan {
    let merge: Merge
    /// The vault to be written.
    private(set) var state: KeyedVault
    /// The cache once the vault has been written, and before its sync file has.
    private(set) var cache: SyncCache?
    /// Whether the folder lacks something that the vault has.
    private let hasUnsentChanges: Bool
    /// The key that opens the backups, when the passphrase that they are under has been forgotten.
    let recoveryKey: RecoveryKey?

    /// Plans the write. `changed` is the merged vault with the user's change, if there is one.
    init(_ merge: Merge, changed: KeyedVault? = nil, recoveryKey: RecoveryKey? = nil) {
        self.merge = merge
        self.recoveryKey = recoveryKey
        state = changed ?? merge.state

        hasUnsentChanges = merge.sent != state.shared
        cache = merge.cache
        cache?.keys = state.ring.order
        if hasUnsentChanges { cache?.files[state.vault.local.syncFileName]?.isMerged = false }

        let purged = changed?.vault.purgedIDs(since: merge.state.vault) ?? []
        if !purged.isEmpty { state.vault.local.ownPurges.formUnion(purged) }

        let withPurgedNotes = changed?.vault.idsWithPurgedNotes(since: merge.state.vault) ?? []
        if !withPurgedNotes.isEmpty { state.vault.local.ownNotePurges.formUnion(withPurgedNotes) }
    }

    /// Whether there is nothing to write but the cache.
    var isEmpty: Bool { !savesVault && !sendsFile }

    /// Whether the vault and its backup are to be written. Finding it in a new place is not reason enough.
    var savesVault: Bool {
        guard let saved = merge.saved, merge.newestBackup.vault == nil else { return true }
        let local = state.vault.local
        let former = saved.state.vault.local
        return Migration.isDue(for: saved.sealed, holding: saved.state) || state.ring != saved.state.ring
            || state.vault.shared != saved.state.vault.shared || local.syncFolder != former.syncFolder
            || local.followed != former.followed || local.toldOldKeys != former.toldOldKeys
            || local.unseenFinds != former.unseenFinds
            || (sendsFile && local.copy != former.copy)
    }

    /// Whether this copy's file in the sync folder is to be written. One that may be whole, and could not be read, stays.
    var sendsFile: Bool {
        guard let reading = merge.reading, let cache, !cache.isBehind(reading) else { return false }
        let isOwnUnread = reading.files.contains { $0.name == cache.ownFile && $0.header == nil && !$0.isBroken }
        return !isOwnUnread && (hasUnsentChanges || !replacedFiles.isEmpty)
    }

    /// The files under this copy's former names that have been merged, and so can go.
    var replacedFiles: [String] { cache?.formerFiles.filter { cache?.files[$0]?.isMerged == true }.sorted() ?? [] }

    /// Whether older copies now hold a secret, or open with a key, that the vault has given up.
    var removesSecrets: Bool { recoveryKey != nil || state.hasRemovedSecrets(since: merge.start) }

    /// Whether secrets or keys were given up on this machine, and not by way of the merge.
    var removesSecretsHere: Bool { recoveryKey != nil || state.hasRemovedSecrets(since: merge.state) }

    /// When to rewrite the older backups, or nil if they can stay as they are.
    var scrubbing: Backups.Scrubbing? {
        if removesSecrets || forgetsPassword || (merge.newestBackup.lockedFile != nil && !predatesBackups) {
            return .now
        }

        // The newest backup is written last, so while it differs from the vault, the others may be unfinished too.
        let start = merge.start
        let hasOtherKeys = state.ring != start.ring || state.vault.recoveryKeys != start.vault.recoveryKeys
        return hasOtherKeys || !merge.newestBackup.isUpToDate ? .ifUnfinished : nil
    }

    /// Whether to back up the vault. A backup of an old vault file would hide the one that can bring it up to date.
    var makesBackup: Bool { merge.saved == nil || !predatesBackups }

    /// What the newest backup holds, if that is known.
    var backedUp: Vault? { merge.newestBackup.isUpToDate ? merge.start.vault : merge.newestBackup.vault }

    /// The warnings to show whether or not anything is written, besides the report's problems.
    var warnings: [Failure] { merge.warnings + [lockedBackupWarning].compactMap { $0 } }

    /// Whether the password of a followed path has gone. Only the backups have it, and no sync file.
    private var forgetsPassword: Bool {
        let before = merge.start.vault.local.followed
        return before.withoutPasswords(forgottenIn: state.vault.local.followed) != before
    }

    /// Whether the newest backup is from after a `passwd` that this vault file knows nothing of.
    private var predatesBackups: Bool {
        guard let sealed = merge.newestBackup.lockedFile else { return false }
        return state.ring.order.age(of: sealed.header) == .later
    }

    private var lockedBackupWarning: Failure? {
        guard merge.saved != nil, merge.newestBackup.lockedFile != nil else { return nil }
        if predatesBackups { return .oldVaultFile }

        return Failure(
            "the newest backup is under a passphrase that this vault does not have",
            remedy: "if `checkem recovery use` was cut short, run it again; `checkem backups restore` can read it")
    }
}
