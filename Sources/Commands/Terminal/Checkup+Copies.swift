import Vault

/// The checks on getting the accounts back: after a forgotten passphrase, and after a lost disk.
extension Checkup {
    /// The findings on recovery, sync and copies. Empty when the vault cannot be read, which has a finding of its own.
    ///
    /// With the vault open, this makes the same exchange as `sync`. Otherwise, only what the headers prove is called ok.
    func checkCopies() -> [Finding] {
        guard let sealed = try? place.file.read() else { return [] }
        let cache = place.file.syncCache
        guard let folder = openVault?.syncFolder ?? cache.map({ place.file.syncFolder(at: $0.folder) }) else {
            return [recovery(of: sealed), Self.onOneDisk("it is not known to sync")]
        }

        do {
            let reading = try folder.read()
            let exchanged = try openVault.map { (try $0.sync(with: reading, isNamed: false).problems, [String]()) }
            let (problems, unmerged) = exchanged ?? cache?.diagnosis(of: reading, vault: sealed) ?? ([], [])
            return [recovery(of: sealed)] + sync(problems: problems, unmerged: unmerged, in: reading)
                + [offDisk(reading)].compactMap { $0 }
        } catch {
            return [recovery(of: sealed), Finding("sync", .warning, Failure(reporting: error))]
        }
    }

    /// A finding if the vault file is not being backed up. Ask after `checkCopies`, whose sync may bring it up to date.
    var backups: [Finding] { place.file.oldFileWarning.map { [Finding("backups", .warning, $0)] } ?? [] }

    private func recovery(of sealed: SealedVault) -> Finding {
        let summary = ShowRecovery.summary(of: sealed.recoveryKeyDates, now: host.clock.now)
        guard sealed.recoveryKeyDates.isEmpty else { return Finding("recovery", ok: summary) }
        return Finding("recovery", .note, Failure(summary, remedy: "`checkem recovery new` makes one"))
    }

    private func sync(problems: [SyncProblem], unmerged: [String], in reading: FolderReading) -> [Finding] {
        guard problems.isEmpty else { return problems.map { Finding("sync", .warning, $0.report) } }
        guard unmerged.isEmpty else {
            let problem = "not merged yet, and so not checked: \(unmerged.joined(separator: ", ").sanitized)"
            return [Finding("sync", .note, Failure(problem, remedy: "`checkem sync` merges it, or says why it cannot"))]
        }

        let others = reading.files.count == 1 ? "no other file" : (reading.files.count - 1).counting("other file")
        return [
            Finding("sync", ok: "\(reading.folder.path.sanitized) has this machine's latest changes, and \(others)")
        ]
    }

    /// Whether a copy of the vault exists off this disk.
    /// Nil while the sync folder is empty, which says nothing of where it usually is.
    private func offDisk(_ reading: FolderReading) -> Finding? {
        guard !reading.files.isEmpty else { return nil }

        if let device = reading.folder.device, device != host.files.status(place.file.path)?.device {
            return Finding("copies", ok: "the sync folder is on another file system")
        }
        if reading.files.contains(where: { $0.name != place.file.syncCache?.ownFile && $0.isNamedAsByCheckem }) {
            return Finding("copies", ok: "another copy of the vault has written to the sync folder")
        }
        return Self.onOneDisk("its sync folder is here too, and no other machine has written there")
    }

    private static func onOneDisk(_ reason: String) -> Finding {
        Finding(
            "copies", .note,
            Failure(
                "losing this disk would lose the vault, since no copy is known to be elsewhere: \(reason)",
                remedy: "`checkem sync FOLDER` keeps a copy in a shared folder, or on a USB stick"))
    }
}
