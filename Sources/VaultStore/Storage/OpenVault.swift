import Failures
import Platform
import Time

/// A vault file, and the key to it.
package final class OpenVault: UnlockedVault {
    package let file: VaultFile
    private(set) var saved: SavedVault {
        didSet { cachedContents = nil }
    }
    private var cachedContents: Contents?
    /// Trouble with the backups or the sync folder, which never fails the command that meets it.
    var warnings: [Failure] = []

    /// Opens what `file.read()` gave.
    package init(file: VaultFile, sealed: SealedVault, key: VaultKey) throws(VaultError) {
        self.file = file
        saved = SavedVault(sealed: sealed, state: try sealed.open(with: key))
    }

    /// Writes a vault where there is no good one. The caller holds the lock.
    init(committing exchange: Exchange) throws {
        var exchange = exchange
        file = exchange.file
        saved = try exchange.commit()
        keepWarnings(of: exchange)
    }

    package var key: VaultKey { saved.state.key }
    package var revision: String { saved.sealed.revision }
    /// Newest first.
    package var recoveryKeys: [RecoveryRecord] { saved.state.vault.recoveryKeys.live.inOrder.map(\.record) }

    package var contents: Contents {
        let contents = cachedContents ?? saved.state.contents
        cachedContents = contents
        return contents
    }

    package func takeWarnings() -> [Failure] {
        defer { warnings = [] }
        return warnings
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
    ///
    /// It takes the lock only if there is something to write.
    package func catchUp() {
        var exchange = Exchange(file: file, saved: saved, state: saved.state)
        guard exchange.isWorthWriting else { return keepWarnings(of: exchange) }

        do {
            try file.withLock(timeout: .seconds(1)) {
                if try refresh() { exchange = Exchange(file: file, saved: saved, state: saved.state) }
                saved = try exchange.commit()
            }
            keepWarnings(of: exchange)
        } catch {
            warnings += [Failure(reporting: error)] + exchange.report.problems.map(\.report)
        }
    }

    package func preview<Value>(_ change: (inout VaultEditor) throws -> Value) rethrows -> Value {
        var editor = VaultEditor(saved.state.vault, at: file.clock.sinceEpoch)
        return try change(&editor)
    }

    @discardableResult
    package func update<Value>(patience: Duration, _ change: (inout VaultEditor) throws -> Value) throws -> Value {
        try transact(patience: patience) { exchange in
            var editor = VaultEditor(exchange.state.vault, at: file.clock.sinceEpoch)
            let result = try change(&editor)
            exchange.state.vault = editor.vault
            return result
        }
    }

    package func changeKey(to newKey: VaultKey) throws {
        try transact { exchange in
            let generation = exchange.nextGeneration
            exchange.state.ring.replaceKey(with: newKey, generation: generation)
        }
    }

    /// Retires every recovery key that is known here. Nil leaves the vault with none.
    package func replaceRecoveryKeys(with newKey: RecoveryKey?) throws {
        try transact { exchange in
            exchange.state.vault.recoveryKeys.retireAll()
            if let newKey { exchange.state.vault.keep(newKey, made: file.clock.now) }
        }
    }

    /// Takes the lock, reads everything again, lets `change` have its way, and writes the result.
    func transact<Value>(
        patience: Duration = VaultFile.usualPatience, _ change: (inout Exchange) throws -> Value
    ) throws -> Value {
        try file.withLock(timeout: patience) {
            try refresh()
            var exchange = Exchange(file: file, saved: saved, state: saved.state)
            let result = try change(&exchange)

            try commit(&exchange)
            warnings += exchange.report.problems.map(\.report)
            return result
        }
    }

    /// The caller holds the lock, and sees to the report's problems.
    func commit(_ exchange: inout Exchange) throws {
        saved = try exchange.commit()
        warnings += exchange.allWarnings
    }

    private func keepWarnings(of exchange: Exchange) {
        warnings += exchange.allWarnings + exchange.report.problems.map(\.report)
    }
}

extension Vault {
    /// Lists a recovery key that the user has in hand.
    mutating func keep(_ key: RecoveryKey, made: Moment, on machine: String? = nil) {
        recoveryKeys[key.id] = RecoveryRecord(made: made, machine: machine ?? local.machine ?? "")
        local.ownRecoveryKeys.insert(key.id)
    }
}
