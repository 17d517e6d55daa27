import Encodings
import Failures
import Platform
import Text
import Time

/// A folder that other machines see too. Each copy of the vault writes one file there, and reads the others.
package struct SyncFolder: Sendable {
    static let suffix: String = ".checkem"
    private static let largestFile: Int = 512 << 20

    package let path: String
    private let files: FileSystem

    package init(path: String, files: FileSystem) {
        self.path = files.resolved(path)
        self.files = files
    }

    package var exists: Bool { files.status(path)?.kind == .folder }

    package func read() throws(SyncProblem) -> FolderReading { try read(passingOver: [:]) }

    /// Of a file that is as it was last seen, only the end of its checksum is read.
    func read(passingOver seen: [String: SyncState.SeenFile]) throws(SyncProblem) -> FolderReading {
        let found = try names().map { name in
            let path = path + "/" + name
            let status = files.status(path)
            let isUnchanged = seen[name].map { $0.revision == files.revision(ofSealed: path) } ?? false

            return SyncFile(
                name: name, modified: status.flatMap { Moment(validating: $0.modified) } ?? .epoch,
                content: isUnchanged ? .unchanged : content(at: path, status: status))
        }
        return FolderReading(folder: self, files: found)
    }

    func names() throws(SyncProblem) -> [String] {
        guard let names = try? files.calls.names(in: path) else { throw .unreachable(folder: path) }
        return names.filter { $0.hasSuffix(Self.suffix) && !$0.hasPrefix(".") }
    }

    /// The files that are `replaced` go only once this one is safely there.
    func write(_ sealed: SealedVault, named name: String, replacing replaced: [String]) throws(SyncProblem) {
        do {
            try files.replace(path + "/" + name, with: sealed.bytes)
            try files.flushFolder(path)
            for old in replaced { try files.removeIfPresent(path + "/" + old) }
        } catch {
            throw .unwritable(error.failure(to: "write to the sync folder \(path.harmless)"))
        }
    }

    private func content(at path: String, status: FileStatus?) -> SyncFile.Content {
        guard let status, status.size <= Self.largestFile else { return .unreadable }

        do {
            return .sealed(try files.readSealed(path))
        } catch VaultError.damaged, VaultError.notAVault {
            return .broken
        } catch {
            return .unreadable
        }
    }
}

/// The sync folder, as it was at one moment.
package struct FolderReading: Sendable {
    package let folder: SyncFolder
    package let files: [SyncFile]

    /// The files that are whole, the latest passphrase first.
    package var sealed: [SealedVault] { files.compactMap(\.sealed).sorted { $0.rank > $1.rank } }
}

/// One file in the sync folder.
package struct SyncFile: Sendable {
    /// What came of reading it.
    enum Content: Sendable {
        case unchanged
        case sealed(SealedVault)
        /// Half-copied or damaged.
        case broken
        /// It may well be whole: the disk failed, or a newer checkem wrote it.
        case unreadable
    }

    package let name: String
    let modified: Moment
    let content: Content

    package var sealed: SealedVault? { if case .sealed(let sealed) = content { sealed } else { nil } }

    var mayBeWhole: Bool { if case .broken = content { false } else { true } }

    /// False for the strays that people and sync tools leave, such as `copy of it.checkem`.
    package var isNamedAsByCheckem: Bool {
        name.cut(at: ".").map { VaultFile.isCopyName($0.before) && "." + $0.after == SyncFolder.suffix } ?? false
    }
}

extension SealedVault {
    /// Greater for a later passphrase.
    var rank: (Int, String) { (generation, recipe.id) }
}
