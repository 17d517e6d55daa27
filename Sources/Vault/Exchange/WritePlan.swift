import Support

/// What an exchange has to write, after its merge and the user's change. It reads no clock and touches no file.
struct WritePlan {
    let merge: Merge
    /// The vault to be written.
    private(set) var state: KeyedVault
    /// Whether there are changes for the other machines that the vault file does not have yet either.
    let hasNewChanges: Bool
    /// The key that opens the backups, when the passphrase that they are under has been forgotten.
    let recoveryKey: RecoveryKey?

    /// Plans the write. `changed` is the merged vault with the user's change, if there is one.
    init(_ merge: Merge, changed: KeyedVault? = nil, recoveryKey: RecoveryKey? = nil) {
        self.merge = merge
        self.recoveryKey = recoveryKey
        state = changed ?? merge.state

        let saved = merge.saved?.state
        hasNewChanges = state.shared != saved?.shared || state.vault.local.copy != saved?.vault.local.copy
        if hasNewChanges { state.vault.local.sync?.hasUnsentChanges = true }

        let purged = changed?.vault.purgedIDs(since: merge.state.vault) ?? []
        if !purged.isEmpty { state.vault.local.ownPurges.formUnion(purged) }

        let withPurgedNotes = changed?.vault.idsWithPurgedNotes(since: merge.state.vault) ?? []
        if !withPurgedNotes.isEmpty { state.vault.local.ownNotePurges.formUnion(withPurgedNotes) }
    }

    /// Whether there is nothing to write. Format 1 is left alone until there is a real change.
    var isEmpty: Bool {
        guard let saved = merge.saved else { return false }

        let sync = state.vault.local.sync
        let savedSync = saved.state.vault.local.sync
        if sync?.folder != savedSync?.folder || state.shared != saved.state.shared || sendsFile { return false }
        if state.vault.local.followed != saved.state.vault.local.followed { return false }
        if state.vault.local.toldOldKeys != saved.state.vault.local.toldOldKeys { return false }

        switch merge.newestBackup {
        case .opened(let backup): return saved.sealed.isFormat1 && !state.hasRemovedSecrets(since: backup)
        case .none, .same, .locked, .damaged: return saved.sealed.isFormat1 || sync == savedSync
        }
    }

    /// Whether this copy's file in the sync folder is to be written.
    var sendsFile: Bool { merge.folder != nil && state.vault.local.sync?.hasUnsentChanges == true }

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
        return state.ring.order(ofKey: sealed.kdf.id, generation: sealed.generation) == .later
    }

    private var lockedBackupWarning: Failure? {
        guard merge.saved != nil, merge.newestBackup.lockedFile != nil else { return nil }
        if predatesBackups { return .oldVaultFile }

        return Failure(
            "the newest backup is under a passphrase that this vault does not have",
            remedy: "if `checkem recovery use` was cut short, run it again; `checkem backups restore` can read it")
    }
}
