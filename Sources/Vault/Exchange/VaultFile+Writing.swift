import Support

/// A vault file's bytes, and what they hold.
struct SavedVault {
    let sealed: SealedVault
    let state: KeyedVault
}

/// How an exchange ended.
struct ExchangeResult {
    let saved: SavedVault
    var report: SyncReport
    /// Warnings, besides the report's problems.
    var warnings: [Failure]
    let notices: [Failure]

    init(of plan: WritePlan, saved: SavedVault) {
        self.saved = saved
        report = plan.merge.report
        warnings = plan.warnings
        notices = plan.merge.notices

        let local = saved.state.vault.local
        guard plan.merge.folder != nil, let written = local.sync?.files[local.syncFileName]?.written else { return }
        let own = SyncReport.Machine(file: local.syncFileName, name: local.machine, written: written, standing: .own)
        report.machines.insert(own, at: 0)
    }
}

/// The last step of an exchange. The caller holds the lock.
extension VaultFile {
    /// Writes the vault, then its backups, then its sync file. It throws only if the vault itself was not written.
    func carryOut(_ plan: WritePlan) throws -> ExchangeResult {
        if plan.isEmpty, let saved = plan.merge.saved { return ExchangeResult(of: plan, saved: saved) }

        var state = plan.state
        var sendingProblem: SyncProblem?
        let outgoing = plan.sendsFile ? try sealSyncFile(for: plan) : nil

        // The folder must never be ahead of the vault. But with no new changes, the file goes first, so that a folder
        // which cannot be written does not have the vault rewritten by every command.
        if let outgoing, !plan.hasNewChanges { sendingProblem = send(outgoing.sealed, for: plan) }
        if let outgoing, sendingProblem == nil { state.vault.local.sync = outgoing.recorded }

        var result = ExchangeResult(of: plan, saved: try save(state, over: plan.merge.saved))
        result.warnings += updateBackups(to: result.saved, for: plan)
        if let outgoing, plan.hasNewChanges { sendingProblem = send(outgoing.sealed, for: plan) }

        if plan.removesSecrets { result.warnings += leftoverSyncFiles(after: plan) }
        if let sendingProblem { result.report.problems.append(sendingProblem) }
        return result
    }

    /// Encrypts this copy's sync file. `recorded` is the sync state once the file has been sent.
    private func sealSyncFile(for plan: WritePlan) throws(VaultError) -> (sealed: SealedVault, recorded: SyncState)? {
        let local = plan.state.vault.local
        guard var sync = local.sync, let folder = plan.merge.folder else { return nil }

        var shared = plan.state.shared
        shared.vault.local.machine = local.machine
        shared.vault.local.written = clock.now
        shared.vault.local.mergedRevisions = sync.files.values.map(\.revision).sorted()
        let sealed = try SealedVault(sealing: shared)

        sync.files[local.syncFileName] = SyncState.SeenFile(sealed, holding: shared.vault)
        for name in folder.replacedFiles { sync.files[name] = nil }
        sync.overwrittenRevision = folder.ownRevision
        sync.hasUnsentChanges = false
        return (sealed, sync)
    }

    /// Writes this copy's file to the sync folder. Returns what went wrong, if anything did.
    private func send(_ sealed: SealedVault, for plan: WritePlan) -> SyncProblem? {
        guard let folder = plan.merge.folder else { return nil }

        do {
            let name = plan.state.vault.local.syncFileName
            try folder.place.write(sealed, named: name, replacing: folder.replacedFiles)
            return nil
        } catch {
            return error
        }
    }

    private func save(_ state: KeyedVault, over saved: SavedVault?) throws -> SavedVault {
        if let saved, saved.state == state, !saved.sealed.isFormat1 { return saved }

        var state = state
        state.vault.local.written = clock.now
        state.vault.local.writeCount += 1
        let sealed = try SealedVault(sealing: state)
        try write(sealed)
        return SavedVault(sealed: sealed, state: state)
    }

    /// Scrubs the backups and records the new one, as the plan asks. Returns any warnings.
    private func updateBackups(to saved: SavedVault, for plan: WritePlan) -> [Failure] {
        var warnings: [Failure] = []
        var untouched: [String] = []

        do {
            if let when = plan.scrubbing {
                untouched = try backups.scrub(when, toMatch: saved.state, recoveryKey: plan.recoveryKey)
            }
            if plan.makesBackup { try backups.record(saved, after: plan.backedUp) }
        } catch {
            warnings.append(Failure(reporting: error))
        }

        if plan.removesSecrets { untouched += olderCopies(of: saved.state.vault.local) }
        return warnings + (untouched.isEmpty ? [] : [Leftovers.olderCopies(untouched)])
    }

    private func leftoverSyncFiles(after plan: WritePlan) -> [Failure] {
        let local = plan.state.vault.local
        let inFormerFolders = local.formerSyncFolders.sorted().compactMap { path in
            let names = try? syncFolder(at: path).names()
            return names == [] ? nil : Leftovers.formerFolder(path, names: names)
        }

        // A change that came from another machine has been warned about there.
        guard let sync = local.sync, plan.removesSecretsHere else { return inFormerFolders }

        let names = plan.merge.folder == nil ? sync.files.keys.sorted() : plan.merge.report.machines.map(\.file)
        return inFormerFolders + (names.isEmpty ? [] : [Leftovers.syncFiles(names, in: sync.folder)])
    }
}
