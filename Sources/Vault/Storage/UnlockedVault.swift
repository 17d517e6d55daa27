/// A vault that can be read and changed, wherever it is kept.
package protocol UnlockedVault: AnyObject {
    var contents: Contents { get }
    /// An id for the vault's state, which differs after every change.
    var revision: String { get }

    /// What the change would return, with nothing kept.
    func preview<Value>(_ change: (inout VaultEditor) throws -> Value) rethrows -> Value

    /// Applies the change to the latest state and keeps the result. If this throws, nothing was acknowledged.
    ///
    /// `timeout` is how long it waits for another writer.
    @discardableResult
    func update<Value>(timeout: Duration, _ change: (inout VaultEditor) throws -> Value) throws -> Value
}

extension UnlockedVault {
    @discardableResult
    package func update<Value>(_ change: (inout VaultEditor) throws -> Value) throws -> Value {
        try update(timeout: VaultFile.lockTimeout, change)
    }
}

/// A vault that exists only in this process.
package final class MemoryVault: UnlockedVault {
    private var vault: Vault
    private let clock: any TimeSource
    private var changeCount: Int = 0
    package private(set) var contents: Contents

    package init(_ vault: Vault = Vault(), clock: any TimeSource) {
        self.vault = vault
        self.clock = clock
        contents = Contents(vault)
    }

    package var revision: String { String(changeCount) }

    package func preview<Value>(_ change: (inout VaultEditor) throws -> Value) rethrows -> Value {
        var editor = VaultEditor(vault, at: clock.sinceEpoch)
        return try change(&editor)
    }

    @discardableResult
    package func update<Value>(timeout: Duration, _ change: (inout VaultEditor) throws -> Value) throws -> Value {
        var editor = VaultEditor(vault, at: clock.sinceEpoch)
        let result = try change(&editor)
        vault = editor.vault
        contents = editor.contents
        changeCount += 1
        return result
    }
}
