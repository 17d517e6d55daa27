/// A vault file's bytes, and what they hold.
final class SavedVault {
    let sealed: SealedVault
    let state: KeyedVault

    init(sealed: SealedVault, state: KeyedVault) {
        self.sealed = sealed
        self.state = state
    }
}

/// How an exchange ended.
struct ExchangeResult {
    let saved: SavedVault
    var report: SyncReport = SyncReport()
    /// Warnings, besides the report's problems.
    var warnings: [Failure]
    let notices: [Failure]
}

/// The last step of an exchange. The caller holds the lock, unless the plan is empty.
extension VaultFile {
    /// Writes the vault, its backups, its sync file and the cache, in that order, so that none is ahead of the vault.
    /// It throws only if the vault itself was not written.
    func carryOut(_ plan: WritePlan) throws -> ExchangeResult {
        let merge = plan.merge
        let saved = try merge.saved.flatMap { plan.savesVault ? nil : $0 } ?? save(plan.state, over: merge.saved)
        var result = ExchangeResult(saved: saved, warnings: plan.warnings, notices: merge.notices)
        if plan.savesVault { result.warnings += updateBackups(to: saved, for: plan) }

        var cache = plan.cache
        var reading = merge.reading
        var problem = merge.problem
        cache?.vaultRevision = saved.sealed.revision
        do {
            if plan.sendsFile { try send(plan, updating: &cache, and: &reading) }
        } catch {
            problem = error as? SyncProblem ?? .unwritable(Failure(reporting: error))
        }
        if cache != merge.storedCache { store(cache) }

        if let cache, let reading { result.report = cache.report(on: reading) }
        result.report.problems += [problem].compactMap { $0 }
        result.report.hasAdoptedPassphrase = merge.state.key != merge.start.key
        if plan.removesSecrets { result.warnings += leftoverSyncFiles(after: plan, cache: cache) }
        return result
    }

    /// Writes this copy's sync file, and notes what the folder then holds.
    private func send(_ plan: WritePlan, updating cache: inout SyncCache?, and reading: inout FolderReading?) throws {
        guard let before = reading else { return }
        let name = plan.state.vault.local.syncFileName
        var shared = plan.state.shared
        shared.vault.local.machine = plan.state.vault.local.machine
        shared.vault.local.written = clock.now
        let sealed = try SealedVault(sealing: shared)
        try before.folder.write(sealed, named: name, replacing: plan.replacedFiles)

        for gone in plan.replacedFiles { cache?.files[gone] = nil }
        cache?.formerFiles.subtract(plan.replacedFiles)
        cache?.files[name] = SyncCache.Seen(merging: sealed, holding: shared.vault)
        let others = before.files.filter { $0.name != name && !plan.replacedFiles.contains($0.name) }
        let own = SyncFile(name: name, modified: clock.now, content: .unchanged(sealed.header))
        reading = FolderReading(folder: before.folder, files: [own] + others)
    }

    private func save(_ state: KeyedVault, over saved: SavedVault?) throws -> SavedVault {
        if let saved, saved.state == state, !Migration.isDue(for: saved.sealed, holding: state) { return saved }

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

    private func leftoverSyncFiles(after plan: WritePlan, cache: SyncCache?) -> [Failure] {
        let local = plan.state.vault.local
        let inFormerFolders = local.formerSyncFolders.sorted().compactMap { path in
            let names = try? syncFolder(at: path).names()
            return names == [] ? nil : Leftovers.formerFolder(path, names: names)
        }

        // A change that came from another machine has been warned about there.
        guard let cache, plan.removesSecretsHere else { return inFormerFolders }
        let names = cache.files.filter { $0.key != cache.ownFile || !$0.value.isMerged }.keys.sorted()
        let isKnown = plan.merge.reading != nil || !names.isEmpty
        return inFormerFolders + (isKnown && names.isEmpty ? [] : [Leftovers.syncFiles(names, in: cache.folder)])
    }
}
