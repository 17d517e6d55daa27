import Failures
import JSONText
import Platform
import Text

/// A folder that other machines see too. Each copy of the vault writes one file there, and reads the others.
package struct SyncFolder: Sendable {
    /// One copy's file in the folder.
    package struct File: Sendable {
        package let name: String
        package let sealed: SealedVault
    }

    private static let suffix: String = ".checkem"
    private static let largestFile: Int = 512 << 20

    package let path: String
    private let files: FileSystem

    package init(path: String, files: FileSystem) {
        self.path = files.resolved(path)
        self.files = files
    }

    package var exists: Bool { files.status(path)?.kind == .folder }

    static func fileName(ofCopy copy: String) -> String { copy + suffix }

    /// The files that are whole, and the names of those that are half-copied, damaged or of a newer format.
    package func read() throws -> (whole: [File], unusable: [String]) {
        guard let names = try? files.calls.names(in: path) else {
            throw Failure(
                "the sync folder \(path.harmless) cannot be reached",
                remedy: "your changes will follow when it is back; `checkem sync --off` stops syncing")
        }

        var whole = [File]()
        var unusable = [String]()

        for name in names where name.hasSuffix(Self.suffix) && !name.hasPrefix(".") {
            let isSane = (files.status(path + "/" + name)?.size ?? 0) <= Self.largestFile
            if isSane, let sealed = try? files.readSealed(path + "/" + name) {
                whole.append(File(name: name, sealed: sealed))
            } else {
                unusable.append(name)
            }
        }
        return (whole, unusable)
    }

    func sealed(named name: String) -> SealedVault? { try? files.readSealed(path + "/" + name) }

    func write(_ sealed: SealedVault, named name: String) throws {
        do {
            try files.replace(path + "/" + name, with: sealed.bytes)
            try files.flushFolder(path)
        } catch {
            throw error.failure(to: "write to the sync folder \(path.harmless)")
        }
    }
}

/// How one copy of the vault syncs.
struct SyncState: Equatable, Sendable {
    var folder: String
    /// The key for this copy's file, when that is not the vault's own: the one of the vault that it joined.
    var key: VaultKey?
    /// The key that each file last opened with. A machine that has not heard of a new passphrase still uses the old.
    var peerKeys: [String: VaultKey] = [:]

    var json: JSON {
        ["folder": .string(folder), "key": key?.json ?? .null, "peers": .object(peerKeys.mapValues(\.json))]
    }
}

extension SyncState: JSONRepresentable {
    init?(json: JSON) {
        guard let folder = json["folder"].string else { return nil }
        self.init(
            folder: folder, key: VaultKey(json: json["key"]),
            peerKeys: json["peers"].object?.compactMapValues(VaultKey.init(json:)) ?? [:])
    }
}
