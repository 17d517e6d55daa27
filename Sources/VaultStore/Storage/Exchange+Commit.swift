import Failures
import Text
import Time

extension Exchange {
    /// Writes the vault, then its backups, then its sync file. It throws only if the vault itself was not written.
    ///
    /// The caller holds the lock.
    mutating func commit() throws -> SavedVault {
        let purged = state.vault.purgedIDs(since: merged.vault)
        if !purged.isEmpty { state.vault.local.ownPurges.formUnion(purged) }

        let isNews = state.shared != saved?.state.shared || state.vault.local.copy != saved?.state.vault.local.copy
        if isNews { state.vault.local.sync?.hasUnsentChanges = true }

        // The folder must never be ahead of the vault. But with no news, the file goes first, so that a folder which
        // cannot be written does not have the vault rewritten by every command.
        let outgoing = try sealSyncFile()
        if let outgoing, isNews || send(outgoing.sealed) { state.vault.local.sync = outgoing.recorded }

        let result = try save()
        updateBackups(to: result)
        if let outgoing, isNews { send(outgoing.sealed) }

        if folder != nil { report.machines.insert(contentsOf: ownMachine, at: 0) }
        return result
    }

    /// Nil if there is nothing to send, or nowhere to send it. `recorded` is the state once it has been sent.
    private func sealSyncFile() throws(VaultError) -> (sealed: SealedVault, recorded: SyncState)? {
        guard folder != nil, var sync = state.vault.local.sync, sync.hasUnsentChanges else { return nil }

        var shared = state.shared
        shared.vault.local.machine = state.vault.local.machine
        shared.vault.local.written = file.clock.now
        shared.vault.local.mergedRevisions = sync.files.values.map(\.revision).sorted()
        let sealed = try SealedVault(sealing: shared)

        sync.files[state.vault.local.syncFileName] = SyncState.SeenFile(sealed, holding: shared.vault)
        for name in folder?.plan.replacedFiles ?? [] { sync.files[name] = nil }
        sync.overwrittenRevision = folder?.plan.ownRevision
        sync.hasUnsentChanges = false
        return (sealed, sync)
    }

    @discardableResult
    private mutating func send(_ sealed: SealedVault) -> Bool {
        guard let (reading, plan) = folder else { return false }

        do {
            try reading.folder.write(sealed, named: state.vault.local.syncFileName, replacing: plan.replacedFiles)
            return true
        } catch {
            report.problems.append(error)
            return false
        }
    }

    private mutating func save() throws -> SavedVault {
        if let saved, saved.state == state, !(saved.sealed.isFormat1 && isWorthWriting) { return saved }

        state.vault.local.written = file.clock.now
        state.vault.local.writeCount += 1
        let sealed = try SealedVault(sealing: state)
        try file.write(sealed)
        return SavedVault(sealed: sealed, state: state)
    }

    private mutating func updateBackups(to result: SavedVault) {
        let hasShed = recoveryKey != nil || state.hasShedSomething(since: start)
        var untouched: [String] = []

        do {
            // The newest backup is written last, so while it differs from the vault, the others may be unfinished too.
            let hasOtherKeys = state.ring != start.ring || state.vault.recoveryKeys != start.vault.recoveryKeys
            if hasShed || hasOtherKeys || !newestBackup.isInStep {
                let isUrgent = hasShed || (newestBackup.lockedFile != nil && !predatesBackups)
                untouched = try file.backups.scrub(toMatch: state, isUrgent: isUrgent, recoveryKey: recoveryKey)
            }

            // A backup of an old vault file would hide the one that can bring it up to date.
            if saved == nil || !predatesBackups {
                try file.backups.record(result, after: newestBackup.isInStep ? start.vault : newestBackup.vault)
            }
        } catch {
            warnings.append(Failure(reporting: error))
        }

        if hasShed { untouched += file.setAsideFiles }
        if !untouched.isEmpty { warnings.append(Leftovers.olderCopies(untouched)) }
        if hasShed { nameSyncFiles() }
    }

    private mutating func nameSyncFiles() {
        let local = state.vault.local
        for path in local.formerSyncFolders.sorted() {
            let names = try? SyncFolder(path: path, files: file.files).names()
            if names != [] { warnings.append(Leftovers.formerFolder(path, names: names)) }
        }

        // What came from another machine has been said there.
        guard let sync = local.sync, recoveryKey != nil || state.hasShedSomething(since: merged) else { return }

        let names = folder == nil ? sync.files.keys.sorted() : report.machines.map(\.file)
        if !names.isEmpty { warnings.append(Leftovers.syncFiles(names, in: sync.folder)) }
    }

    private var ownMachine: [SyncReport.Machine] {
        let local = state.vault.local
        guard let written = local.sync?.files[local.syncFileName]?.written else { return [] }
        return [SyncReport.Machine(file: local.syncFileName, name: local.machine, written: written, standing: .own)]
    }
}

/// The words for files that keep a purged secret or an old way in, because checkem cannot or must not rewrite them.
private enum Leftovers {
    private static let risk: String = "they may still hold purged secrets, or open with an old passphrase or key"

    static func olderCopies(_ paths: [String]) -> Failure {
        Failure(
            "these older copies could not be rewritten: \(paths.joined(separator: ", ").harmless)",
            remedy: "\(risk); delete them when you can")
    }

    /// Nil names mean that the folder is out of reach.
    static func formerFolder(_ path: String, names: [String]?) -> Failure {
        let list = names.map { ": " + $0.joined(separator: ", ") } ?? ""
        return Failure(
            "the files in \(path.harmless), where this vault used to sync, stay as they were\(list.harmless)",
            remedy: "\(risk); delete those that no machine writes any more")
    }

    static func syncFiles(_ names: [String], in folder: String) -> Failure {
        let list = names.joined(separator: ", ")
        return Failure(
            "these files in \(folder.harmless) stay as they were until their own machines sync: \(list.harmless)",
            remedy: "run `checkem sync` on each machine, and delete any file that none of them writes any more")
    }
}
