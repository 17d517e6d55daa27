import Accounts
import Support
import TestSupport

@testable import Vault

extension VaultKey {
    /// Derived with next to no work, for tests that need thousands of vaults.
    static func cheap(_ passphrase: String = "cheap") throws -> VaultKey {
        try VaultKey(
            passphrase: SecretBytes(passphrase.utf8), kdf: KDFParameters(kibibytes: 8, passes: 1, salt: randomBytes(16))
        )
    }
}

extension Sandbox {
    func vaultFile(_ calls: any SystemCalls = POSIXCalls()) -> VaultFile {
        VaultFile(path: vault, files: FileSystem(calls: calls), clock: TestClock())
    }

    func openVault(_ key: VaultKey, calls: any SystemCalls = POSIXCalls()) throws -> OpenVault {
        try OpenVault(file: vaultFile(calls), sealed: vaultFile().read(), key: key)
    }

    /// Makes an empty vault whose key takes no time to derive. `init` would not allow that.
    func createVault(clock: any TimeSource = FakeClock.Source()) throws {
        _ = try VaultFile(path: vault, files: FileSystem(), clock: clock).create(key: .cheap(Self.passphrase))
    }

    var ownSyncFile: String? { vaultFile().syncCache?.ownFile }

    func syncFiles(in folder: String) throws -> [SealedVault] {
        try SyncFolder(path: folder, files: FileSystem()).read().files.compactMap(\.sealed)
    }

    func vaultKey(_ passphrase: String = Sandbox.passphrase) throws -> VaultKey {
        try VaultKey(passphrase: SecretBytes(passphrase.utf8), kdf: vaultFile().read().kdf)
    }
}

extension SealedVault {
    convenience init(sealing vault: Vault, with key: VaultKey) throws {
        try self.init(sealing: KeyedVault(vault: vault, ring: KeyRing(key)))
    }
}

extension UnlockedVault {
    var labels: [String] { contents.entries.map(\.label.text) }

    func add(_ uris: String...) throws { _ = try update { try $0.add(uris.map(Account.init(uri:))) } }
}
