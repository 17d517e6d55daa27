import Failures
import JSONText
import OneTimeCodes
import Platform
import Text
import Time

/// What one exchange with the sync folder found.
package struct SyncReport: Sendable {
    /// How many other copies were read.
    package var peerCount: Int = 0
    /// Files under a passphrase that this copy has not been given.
    package var locked: [SyncFolder.File] = []
    /// Files under a passphrase that has since been changed, and that this copy never knew.
    var outdated: [String] = []
    package var unusable: [String] = []
    /// Whether the vault took on a passphrase that was changed elsewhere.
    package var adoptedPassphrase: Bool = false

    package var warningAboutOutdatedFiles: Failure? {
        guard !outdated.isEmpty else { return nil }
        return Failure(
            "a machine still syncs under an old passphrase, so its changes are not coming in: \(outdated.joined(separator: ", ").harmless)",
            remedy: "run `checkem sync` on that machine, or delete its file if it is gone for good")
    }
}

extension OpenVault {
    package var syncFolder: SyncFolder? { vault.local.sync.map { SyncFolder(path: $0.folder, files: file.files) } }

    package func stopSyncing() throws {
        let folder = vault.local.sync?.folder
        try update {
            $0.vault.local.formerSyncFolder = folder
            $0.vault.local.sync = nil
        }
    }

    /// Names the files in the sync folder that a purge or a new passphrase here does not rewrite.
    var warningAboutSyncFiles: Failure? {
        guard let path = vault.local.sync?.folder ?? vault.local.formerSyncFolder else { return nil }

        let own = vault.local.sync.map { _ in SyncFolder.fileName(ofCopy: vault.local.copy) }
        let names = ((try? SyncFolder(path: path, files: file.files).read().whole) ?? []).map(\.name).filter {
            $0 != own
        }
        guard !names.isEmpty else { return nil }

        return Failure(
            "these files in \(path.harmless) stay as they were until their own machines sync: \(names.joined(separator: ", ").harmless)",
            remedy: "run `checkem sync` on each machine, and delete any file that none of them writes any more")
    }

    /// What syncing with the folder would find, given these keys besides those already known. It changes nothing.
    package func survey(_ folder: SyncFolder, keys: [VaultKey]) throws -> SyncReport {
        var editor = VaultEditor(vault, at: file.clock.sinceEpoch)
        return try absorb(folder, keys: keys, into: &editor).report
    }

    /// Merges the folder into the vault, writes this copy's file, and keeps doing both from now on.
    package func sync(with folder: SyncFolder, keys: [VaultKey]) throws -> SyncReport {
        try exchange(with: folder, keys: keys, timeout: .seconds(30))
    }

    /// The automatic exchange. It takes the lock only if there is something to write.
    func synchronize() throws {
        guard let folder = syncFolder else { return }

        var editor = VaultEditor(vault, at: file.clock.sinceEpoch)
        file.claimAsOwnCopy(&editor.vault)

        var (report, _, isPublished) = try absorb(folder, keys: [], into: &editor)
        if editor.vault != vault || !isPublished { report = try exchange(with: nil, keys: [], timeout: .seconds(1)) }
        if report.adoptedPassphrase {
            warnings.append(Failure("the vault now opens with the passphrase that was chosen on another machine"))
        }
        if let warning = report.warningAboutOutdatedFiles { warnings.append(warning) }
        guard report.locked.isEmpty else {
            throw Failure(
                "another machine syncs under a different passphrase, so its changes are not coming in",
                remedy: "run `checkem sync` to enter it once")
        }
    }

    /// Writes this copy's file if it is out of date. The caller holds the lock.
    func publish() throws {
        guard let state = vault.local.sync, let folder = syncFolder, folder.exists else { return }

        let name = SyncFolder.fileName(ofCopy: vault.local.copy)
        let writingKey = state.key ?? key
        if let present = folder.sealed(named: name) {
            // After a restore, our own file can hold more than we do, and must wait until it has been merged.
            let isRetired = vault.retiredKeys.contains(present.recipe.id)
            if let earlier = ([writingKey, key] + state.peerKeys.values).lazy.compactMap({ try? present.open(with: $0) }
            ).first {
                var editor = VaultEditor(vault, at: .zero)
                editor.merge(earlier, isUnderRetiredKey: isRetired)
                guard editor.vault == vault, earlier != vault.shared || present.recipe != writingKey.recipe else {
                    return
                }
            } else if !isRetired, present.recipe != writingKey.recipe {
                return
            }
        }
        try folder.write(SealedVault(sealing: vault.shared, with: writingKey), named: name)
    }

    /// With no folder given, it uses the one that the vault names once the lock is held.
    private func exchange(with chosen: SyncFolder?, keys: [VaultKey], timeout: Duration) throws -> SyncReport {
        try locked(timeout: timeout) { editor in
            guard let folder = chosen ?? syncFolder else { return SyncReport() }
            let (report, newKey, _) = try absorb(folder, keys: keys, into: &editor)
            try commit(editor.vault, newKey: newKey)
            try publish()
            return report
        }
    }

    /// Merges every file that a known key opens, and works out which key this copy should use from now on.
    private func absorb(_ folder: SyncFolder, keys: [VaultKey], into editor: inout VaultEditor) throws -> (
        report: SyncReport, newKey: VaultKey?, isPublished: Bool
    ) {
        var state = editor.vault.local.sync ?? SyncState(folder: folder.path)
        state.folder = folder.path
        let known = keys + [key, state.key].compactMap { $0 } + state.peerKeys.values
        let (files, unusable) = try folder.read()
        var report = SyncReport(unusable: unusable)
        var opened: [(name: String, key: VaultKey, vault: Vault)] = []
        for file in files {
            guard let key = known.first(where: { $0.recipe == file.sealed.recipe }) else {
                report.locked.append(file)
                continue
            }

            if let vault = try? file.sealed.open(with: key) {
                opened.append((file.name, key, vault))
            } else {
                report.unusable.append(file.name)
            }
        }

        let alreadyRetired = editor.vault.retiredKeys
        for (name, key, other) in opened {
            editor.merge(other, isUnderRetiredKey: alreadyRetired.contains(key.recipe.id))
            state.peerKeys[name] = key
        }
        let retired = editor.vault.retiredKeys
        let ownName = SyncFolder.fileName(ofCopy: editor.vault.local.copy)
        let isRetired = { (key: VaultKey) in retired.contains(key.recipe.id) }
        state.peerKeys = state.peerKeys.filter { name, key in
            name != ownName && (!isRetired(key) || files.contains { $0.name == name } || unusable.contains(name))
        }
        report.peerCount = opened.count { $0.name != ownName }
        report.outdated = report.locked.filter { retired.contains($0.sealed.recipe.id) && $0.name != ownName }.map(
            \.name)
        report.locked.removeAll { retired.contains($0.sealed.recipe.id) }

        // A change of passphrase anywhere has to reach every vault, or the old one would go on opening new secrets.
        let current = opened.map(\.key).filter { !isRetired($0) }
        let newKey = isRetired(key) || state.key.map(isRetired) == true ? current.first { $0 != key } : nil
        report.adoptedPassphrase = newKey != nil
        // A newcomer writes under the folder's key, so that the machines already there need not be asked anything.
        if newKey == nil, !opened.contains(where: { $0.key == state.key ?? key }),
            let folderKey = current.first(where: keys.contains)
        {
            state.key = folderKey
        }
        editor.vault.local.sync = state
        let isPublished = opened.contains {
            $0.name == ownName && $0.key == state.key ?? key && $0.vault == editor.vault.shared
        }
        return (report, newKey, isPublished && newKey == nil)
    }
}

extension VaultEditor {
    /// Takes in another copy's changes.
    ///
    /// Whoever knew a retired passphrase can write under it, so such a copy may remove an account but not purge one.
    mutating func merge(_ other: Vault, isUnderRetiredKey: Bool = false) {
        var other = other
        if isUnderRetiredKey {
            other.retiredKeys = []
            other.records = other.records.compactMapValues { record in
                var record = record
                record.purged = [:]
                return record
            }.filter { $1.origin != nil || vault.records[$0] != nil }

            // An account's key never changes, so what we hold stands.
            for (id, record) in vault.records where record.origin != nil { other.records[id]?.origin = record.origin }
        }

        let before = vault.records
        vault.merge(other)
        if vault.records != before { collapseTwins() }
    }

    /// The same key can reach the same label by a rename on one copy and an add on another. The lowest id stays.
    private mutating func collapseTwins() {
        let live = vault.records.compactMap { id, record in
            record.isRemoved ? nil : record.account.map { (id: id, account: $0) }
        }

        for namesakes in Dictionary(grouping: live, by: \.account.label.text.folded).values where namesakes.count > 1 {
            for twins in Dictionary(grouping: namesakes, by: { AccountRecord.id(of: $0.account) }).values {
                guard let kept = twins.map(\.id).min() else { continue }
                for twin in twins where twin.id != kept {
                    raiseCounter(of: kept, to: twin.account.generator.counter ?? 0)
                    remove(twin.id)
                }
            }
        }
    }
}
