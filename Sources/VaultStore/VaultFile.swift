import Platform
import Text

/// The place where a vault is kept.
public struct VaultFile: Sendable {
    /// With links followed, so that a save replaces the file and leaves a link to it alone.
    public let path: String
    let files: FileSystem
    let clock: any Clock

    public init(path: String, files: FileSystem, clock: any Clock) {
        (self.path, self.files, self.clock) = (files.resolved(path), files, clock)
    }

    public var exists: Bool { files.status(path, followingLinks: false) != nil }

    public var isUnused: Bool { !exists }

    public func read() throws -> SealedVault { try files.readSealed(path) }

    /// Writes a first vault, never over an existing file.
    public func create(_ vault: Vault = Vault(), key: VaultKey) throws -> OpenVault {
        do { try files.makeFolders(path.folder) } catch { throw error.failure(to: "create \(path.folder.harmless)") }
        return try withLock {
            guard !exists else { throw VaultError.alreadyExists }
            var vault = vault
            adopt(&vault)
            let sealed = try write(&vault, key: key)
            return OpenVault(file: self, key: key, vault: vault, revision: sealed.revision)
        }
    }

    func withLock<Value>(_ body: () throws -> Value) throws -> Value {
        let lock: Descriptor
        do {
            lock = try files.lock(path + ".lock", timeout: 30_000)
        } catch {
            throw error == .timedOut ? VaultError.busy.report : unsaved(error)
        }
        return try withExtendedLifetime(lock, body)
    }

    /// Gives a vault that was written elsewhere a name of its own, so that its edits can be told from the original's.
    func adopt(_ vault: inout Vault) {
        let machine = (try? files.read("/etc/machine-id", limit: 256)).map { String(utf8: $0) } ?? ""
        let home = String((machine + ThisProcess.hostName + path).stableHash, radix: 16)
        guard vault.local.home != home || BinaryText.hex.bytes(vault.local.copy)?.count != 8 else { return }
        (vault.local.home, vault.local.copy) = (home, BinaryText.hex.text(randomBytes(8)))
    }

    /// The caller holds the lock.
    func write(_ vault: inout Vault, key: VaultKey) throws -> SealedVault {
        vault.local.written = clock.now
        let sealed = SealedVault(sealing: vault, with: key)
        do { try files.replace(path, with: sealed.bytes) } catch { throw unsaved(error) }
        do {
            try files.flushFolder(path.folder)
        } catch {
            throw error.failure(to: "confirm that the change reached the disk, although it is in the vault")
        }
        return sealed
    }

    private func unsaved(_ error: SystemError) -> Failure {
        let failure = error.failure(to: "save \(path.harmless)")
        return Failure(failure.problem, remedy: "the vault is as it was" + (failure.remedy.map { "; " + $0 } ?? ""))
    }
}

extension FileSystem {
    func readSealed(_ path: String) throws -> SealedVault {
        let bytes: [UInt8]
        do throws(SystemError) {
            let isFile = try calls.status(path, followingLinks: true).kind == .file
            bytes = isFile ? try read(path, limit: .max) : Array("not a file".utf8)
        } catch {
            if error == .notFound { throw VaultError.missing }
            throw error.failure(to: "read \(path.harmless)")
        }
        return try SealedVault(bytes: bytes)
    }
}
