/// All that a recovery key opens: the vault, or else a backup, and the files in the sync folder.
package struct Rescue {
    private let file: VaultFile
    private let key: RecoveryKey
    private let namedFolder: SyncFolder?
    private var vault: Vault = Vault()
    /// What the first of this machine's files held, before anything was merged.
    private var start: Vault = Vault()
    /// The files that have been opened, the most recent first.
    private var sources: [SealedVault] = []
    private var reading: FolderReading?
    private var recovered: [String: SyncCache.Seen] = [:]
    private var isFromFolderAlone: Bool = true
    /// Notices of what the other files have changed in this machine's own vault.
    private var notices: [Failure] = []

    /// Opens all that the recovery key can.
    ///
    /// `folder` is the one that the user named. With none, it is the one that the vault syncs with, if any.
    package init(_ file: VaultFile, key: RecoveryKey, folder: SyncFolder?) throws {
        self.file = file
        self.key = key
        namedFolder = folder

        try openOwnFiles()
        try openFolder()
        notices = Difference(from: start, to: vault).syncNotices
        guard sources.isEmpty else { return }

        let isAnythingThere = file.backups.newestIntact != nil || reading?.sealed.isEmpty == false
        if isAnythingThere { throw VaultError.wrongRecoveryKey }
        guard let folder else { throw file.exists ? VaultError.damaged : .missing }
        throw Failure(
            "there is no vault here, and none in \(folder.path.sanitized)",
            remedy: "check the path, or wait for the other machine's file to arrive")
    }

    /// The memory cost of the forgotten passphrase's key derivation.
    package var kibibytes: Int { sources.first?.kdf.kibibytes ?? 0 }

    /// Writes the vault under a new passphrase, as `passwd` would. Returns where a damaged one was moved to.
    package func finish(with newKey: VaultKey) throws -> (vault: OpenVault, setAside: String?) {
        try file.makeFolder()
        return try file.withLock {
            // Typing a passphrase takes time, in which anything may have been written.
            try Rescue(file, key: key, folder: namedFolder).write(under: newKey)
        }
    }

    private func write(under newKey: VaultKey) throws -> (vault: OpenVault, setAside: String?) {
        let isDamaged = file.exists && (try? file.read()) == nil
        let setAside = isDamaged ? try file.moveAside(file.path, as: "damaged") : nil
        let warnings = isFromFolderAlone ? try file.setEarlierBackupsAside() : []

        let others = sources + (reading?.sealed ?? [])
        let generation = KeyRing.generation(after: 0, and: others.map(\.generation), at: file.clock.sinceEpoch)
        let state = KeyedVault(vault: vault, ring: KeyRing(newKey, generation: generation))

        let folder = reading.map(FolderChoice.read) ?? .usual
        let rescued = try OpenVault(
            writing: state, to: file, folder: folder, request: Merge.Request(recovered: recovered), recoveryKey: key)
        rescued.warnings += warnings
        rescued.notices.insert(contentsOf: notices, at: 0)
        return (rescued, setAside)
    }

    /// Opens this machine's vault and its newest backup that the key fits.
    ///
    /// It throws if the key does not open an intact vault, so that such a vault is never written over.
    private mutating func openOwnFiles() throws {
        do {
            let sealed = try file.read()
            guard let own = try? sealed.open(with: key) else { throw refusal }
            take(own, from: sealed)
        } catch let error as VaultError where error.callsForBackup {}

        for backup in file.backups.all {
            guard let sealed = try? backup.read(), let saved = try? sealed.open(with: key) else { continue }
            return take(saved, from: sealed)
        }
    }

    /// The error for a recovery key that does not open this machine's vault.
    ///
    /// It says so if the key opens a file in the sync folder, as when this machine has not synced since the key was
    /// made.
    private var refusal: Failure {
        let failure = VaultError.wrongRecoveryKey.report
        guard let folder = namedFolder ?? file.syncCache.map({ file.syncFolder(at: $0.folder) }),
            (try? folder.read())?.sealed.contains(where: { (try? $0.open(with: key)) != nil }) == true
        else { return failure }

        return Failure(
            "that recovery key does not open this machine's vault, but it opens a file in \(folder.path.sanitized)",
            remedy: """
                if it is the newer key, move \(file.path.sanitized) to a safe place, and run `checkem recovery use FOLDER` \
                with that folder
                """, status: failure.status)
    }

    private mutating func take(_ own: Vault, from sealed: SealedVault) {
        if sources.isEmpty {
            start = own
            vault = own
        } else {
            vault.merge(ownBackup: own)
        }
        vault.local.ownRecoveryKeys.insert(key.id)
        sources.append(sealed)
        isFromFolderAlone = false
    }

    private mutating func openFolder() throws {
        if let namedFolder { vault.local.sync(with: namedFolder.path) }
        guard let folder = vault.local.syncFolder.map(file.syncFolder(at:)) else { return }
        let ownGeneration = sources.first?.generation ?? 0
        reading = namedFolder == nil ? try? folder.read() : try folder.read()

        for syncFile in reading?.files ?? [] {
            guard let sealed = syncFile.sealed, sealed.generation >= ownGeneration,
                let other = try? sealed.open(with: key)
            else { continue }

            // Whoever had an old copy knows the public key, and could have made this file.
            vault.merge(other, trust: .limited)
            vault.recoveryKeys = vault.recoveryKeys.merged(with: other.recoveryKeys.retired.filter { $0.key != key.id })
            if vault.recoveryKeys[key.id] == nil {
                let record = other.recoveryKeys[key.id]
                vault.keep(key, made: record?.made ?? file.clock.now, on: record?.machine)
            }

            recovered[syncFile.name] = SyncCache.Seen(merging: sealed, holding: other)
            sources.append(sealed)
        }
    }
}
