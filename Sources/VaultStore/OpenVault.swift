import Platform

/// A vault that can be read and changed, wherever it is kept.
public protocol UnlockedVault: AnyObject {
    var contents: Contents { get }

    /// What the change would return, with nothing kept.
    func preview<Value>(_ change: (inout VaultEditor) throws -> Value) rethrows -> Value

    /// Applies the change to the latest state and keeps the result. If this throws, nothing was acknowledged.
    func update<Value>(_ change: (inout VaultEditor) throws -> Value) throws -> Value
}

/// A vault that exists only in this process.
public final class MemoryVault: UnlockedVault {
    private var vault: Vault = Vault()
    private let clock: any Clock
    public private(set) var contents: Contents = Contents(Vault())

    public init(clock: any Clock) { self.clock = clock }

    public func preview<Value>(_ change: (inout VaultEditor) throws -> Value) rethrows -> Value {
        var editor = VaultEditor(vault, milliseconds: clock.milliseconds)
        return try change(&editor)
    }

    public func update<Value>(_ change: (inout VaultEditor) throws -> Value) throws -> Value {
        var editor = VaultEditor(vault, milliseconds: clock.milliseconds)
        let result = try change(&editor)
        (vault, contents) = (editor.vault, editor.contents)
        return result
    }
}

/// A vault file, and the key to it.
public final class OpenVault: UnlockedVault {
    public let file: VaultFile
    public private(set) var key: VaultKey
    public private(set) var revision: String
    private(set) var vault: Vault {
        didSet { cachedContents = nil }
    }
    private var cachedContents: Contents?

    init(file: VaultFile, key: VaultKey, vault: Vault, revision: String) {
        (self.file, self.key, self.vault, self.revision) = (file, key, vault, revision)
    }

    /// Opens what `file.read()` gave.
    public convenience init(file: VaultFile, sealed: SealedVault, key: VaultKey) throws(VaultError) {
        self.init(file: file, key: key, vault: try sealed.open(with: key), revision: sealed.revision)
    }

    public var contents: Contents {
        let contents = cachedContents ?? Contents(vault)
        cachedContents = contents
        return contents
    }

    public func changeKey(to newKey: VaultKey) throws {
        try file.withLock {
            try refresh()
            var changed = vault
            changed.retiredKeys.insert(key.recipe.id)
            revision = try file.write(&changed, key: newKey).revision
            (vault, key) = (changed, newKey)
        }
    }

    public func preview<Value>(_ change: (inout VaultEditor) throws -> Value) rethrows -> Value {
        var editor = VaultEditor(vault, milliseconds: file.clock.milliseconds)
        return try change(&editor)
    }

    /// Catches up with other writers.
    public func refresh() throws {
        let sealed = try file.read()
        guard sealed.revision != revision else { return }
        (vault, revision) = (try sealed.open(with: key), sealed.revision)
    }

    public func update<Value>(_ change: (inout VaultEditor) throws -> Value) throws -> Value {
        try file.withLock {
            try refresh()
            var editor = VaultEditor(vault, milliseconds: file.clock.milliseconds)
            file.adopt(&editor.vault)
            let result = try change(&editor)
            if editor.vault != vault {
                var changed = editor.vault
                revision = try file.write(&changed, key: key).revision
                vault = changed
            }
            return result
        }
    }
}
