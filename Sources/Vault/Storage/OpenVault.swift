/// A vault file, and the key to it.
package final class OpenVault: UnlockedVault {
    package let file: VaultFile
    private(set) var saved: SavedVault {
        didSet { cachedContents = nil }
    }
    private var cachedContents: Contents?
    /// Trouble with the backups or the sync folder, which never fails the command that meets it.
    var warnings: [Failure] = []
    /// Notices of what merges have changed, which the user has yet to be shown.
    var notices: [Failure] = []

    /// Opens what `file.read()` gave.
    package init(file: VaultFile, sealed: SealedVault, key: VaultKey) throws(VaultError) {
        self.file = file
        saved = SavedVault(sealed: sealed, state: try sealed.open(with: key))
    }

    /// Writes a vault where there is no good one. The caller holds the lock.
    init(
        writing state: KeyedVault, to file: VaultFile, folder: FolderChoice = .usual,
        request: Merge.Request = Merge.Request(), recoveryKey: RecoveryKey? = nil
    ) throws {
        let inputs = file.readMergeInputs(of: state, saved: nil, folder: folder, recoveryKey: recoveryKey)
        let result = try file.carryOut(
            WritePlan(Merge(state, saved: nil, with: inputs, request: request), recoveryKey: recoveryKey))

        self.file = file
        saved = result.saved
        notices = result.notices
        warnings = result.warnings + result.report.problems.map(\.report)
    }

    package var key: VaultKey { saved.state.key }
    package var revision: String { saved.sealed.revision }
    /// The recovery keys that have not been retired, newest first.
    package var recoveryKeys: [RecoveryRecord] { saved.state.vault.recoveryKeys.live.inOrder.map(\.record) }

    /// The backup folders that stayed behind when the vault was moved.
    package var formerBackupFolders: [String] { file.formerBackupFolders(of: saved.state.vault.local) }

    package var contents: Contents {
        let contents = cachedContents ?? saved.state.contents
        cachedContents = contents
        return contents
    }

    package func takeWarnings() -> [Failure] {
        defer { warnings = [] }
        return warnings
    }

    package func takeNotices() -> [Failure] {
        defer { notices = [] }
        return notices
    }

    /// Catches up with other writers on this machine. Returns whether there were any.
    @discardableResult
    package func refresh() throws -> Bool {
        let sealed = try file.read()
        guard sealed.revision != revision else { return false }

        saved = SavedVault(sealed: sealed, state: try sealed.open(with: key))
        return true
    }

    /// Finishes what an interrupted command left undone, and exchanges changes with the sync folder.
    package func catchUp() {
        guard !file.isReadOnly else { return }

        do {
            let report = try exchange(timeout: .milliseconds(400))
            warnings += report.problems.map(\.report)
        } catch {
            warnings.append(Failure(reporting: error))
        }
    }

    package func preview<Value>(_ change: (inout VaultEditor) throws -> Value) rethrows -> Value {
        var editor = VaultEditor(saved.state.vault, at: file.clock.sinceEpoch)
        return try change(&editor)
    }

    @discardableResult
    package func update<Value>(timeout: Duration, _ edit: (inout VaultEditor) throws -> Value) throws -> Value {
        try change(timeout: timeout) { state, merge in
            var editor = VaultEditor(state.vault, at: merge.sinceEpoch)
            let result = try edit(&editor)
            state.vault = editor.vault
            return result
        }
    }

    package func changeKey(to newKey: VaultKey) throws {
        try change { state, merge in state.ring.adopt(KeyRing(newKey, generation: merge.nextGeneration)) }
    }

    /// Adds a recovery key. Once it works and `show` has shown it, retires all the others that are known here.
    ///
    /// `show` returns false if the user may or may not have the new key. The others are then kept beside it.
    package func replaceRecoveryKeys(with newKey: RecoveryKey, show: () throws -> Bool) throws {
        try change { state, _ in state.vault.keep(newKey, made: file.clock.now) }

        do {
            guard try show() else { return }
        } catch {
            try change { state, _ in state.vault.recoveryKeys.retire { $0 == newKey.id } }
            throw error
        }
        try change { state, _ in state.vault.recoveryKeys.retire { $0 != newKey.id } }
    }

    package func removeRecoveryKeys() throws {
        try change { state, _ in state.vault.recoveryKeys.retire { _ in true } }
    }

    /// Runs an exchange with no change of the user's. It takes the lock only if there is something to write.
    ///
    /// The caller handles the report's problems.
    func exchange(
        folder: FolderChoice = .usual, request: Merge.Request = Merge.Request(),
        timeout: Duration = VaultFile.lockTimeout
    ) throws -> SyncReport {
        var plan = WritePlan(readAndMerge(folder: folder, request: request))
        guard !plan.isEmpty else { return take(try file.carryOut(plan)) }

        return try file.withLock(timeout: timeout) {
            if try refresh() { plan = WritePlan(readAndMerge(folder: folder, request: request)) }
            return take(try file.carryOut(plan))
        }
    }

    /// Runs an exchange in which `body` changes the merged vault.
    /// `backup` is one whose passphrase the user has just given.
    func change<Value>(
        admitting backup: KeyedVault? = nil, timeout: Duration = VaultFile.lockTimeout,
        _ body: (inout KeyedVault, Merge) throws -> Value
    ) throws -> Value {
        try file.withLock(timeout: timeout) {
            try refresh()
            let merge = readAndMerge()
            if let backup { merge.admit(backup) }

            var state = merge.state
            let value = try body(&state, merge)

            let report = take(try file.carryOut(WritePlan(merge, changed: state)))
            warnings += report.problems.map(\.report)
            return value
        }
    }

    private func readAndMerge(folder: FolderChoice = .usual, request: Merge.Request = Merge.Request()) -> Merge {
        let inputs = file.readMergeInputs(of: saved.state, saved: saved, folder: folder)
        return Merge(saved.state, saved: saved, with: inputs, request: request)
    }

    private func take(_ result: ExchangeResult) -> SyncReport {
        if result.saved.sealed.revision != revision { saved = result.saved }
        warnings += result.warnings
        notices += result.notices
        return result.report
    }
}

extension Vault {
    /// Records a recovery key that the user has in hand.
    mutating func keep(_ key: RecoveryKey, made: Moment, on machine: String? = nil) {
        recoveryKeys[key.id] = RecoveryRecord(made: made, machine: machine ?? local.machine ?? "")
        local.ownRecoveryKeys.insert(key.id)
    }
}

extension OpenVault {
    package var syncFolder: SyncFolder? {
        saved.state.vault.local.syncFolder.map(file.syncFolder(at:))
    }

    /// Turns syncing off, without touching the sync folder.
    package func stopSyncing() throws { _ = try exchange(folder: .off) }

    package func keySearch(in reading: FolderReading) -> KeySearch {
        var state = saved.state
        state.vault.local.sync(with: reading.folder.path)
        return KeySearch(state.ring, cache: SyncCache().continued(for: state, at: nil) ?? SyncCache(), reading: reading)
    }

    /// Merges the folder into the vault, writes this copy's file, and keeps doing both from now on.
    ///
    /// `opened` is a file there whose passphrase the user has just given. Syncing starts in a folder that has no file
    /// only if the user has just named it.
    package func sync(with reading: FolderReading, opened: KeyedVault? = nil, isNamed: Bool) throws -> SyncReport {
        try exchange(folder: .read(reading), request: Merge.Request(opened: opened, namesFolder: isNamed))
    }
}

extension VaultFile {
    /// Starts a vault from the folder's files, under the latest key that the passphrase gives.
    ///
    /// A lost vault's backup can be ahead of the folder, so it is the better start.
    package func create(from reading: FolderReading, passphrase: SecretBytes) throws
        -> (vault: OpenVault, isFromBackup: Bool)
    {
        guard let first = try KeySearch.open(reading.sealed, with: passphrase).first else {
            throw VaultError.wrongPassphrase
        }

        if let backup = try? backups.newestIntact?.read().unlock(with: passphrase) {
            return (try rebuild(from: backup).vault, true)
        }
        return (try create(first.shared), false)
    }
}
