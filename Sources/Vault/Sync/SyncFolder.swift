/// A folder that other machines see too. Each copy of the vault writes one file there, and reads the others.
package struct SyncFolder: Sendable {
    static let suffix: String = ".checkem"
    private static let largestFile: Int = 512 << 20

    package let path: String
    private let files: any SharedFiles
    /// Whether the vault or its backups would be taken for other machines' files here.
    private let holdsVault: Bool

    /// Creates a handle to the folder at `path`, which is absolute.
    init(path: String, files: any SharedFiles, holdsVault: Bool = false) {
        self.path = path
        self.files = files
        self.holdsVault = holdsVault
    }

    package func create() throws(Failure) {
        do { try files.makeFolders(path) } catch {
            throw error == .timedOut
                ? SyncProblem.stalled(path: path).report : error.failure(to: "create \(path.sanitized)")
        }
    }

    /// The device number of the folder's file system, if that can be told.
    package var device: UInt? { try? files.status(of: path).device }

    package func read() throws(SyncProblem) -> FolderReading { try read(passingOver: [:]) }

    /// Reads the folder. Of a file that still has the header given for it, only the end of its checksum is read.
    func read(passingOver known: [String: FileHeader]) throws(SyncProblem) -> FolderReading {
        let files = try names().sorted().map { name throws(SyncProblem) in try file(named: name, lastSeen: known[name])
        }
        return FolderReading(folder: self, files: files)
    }

    func names() throws(SyncProblem) -> [String] {
        guard !holdsVault else { throw .holdsVault(folder: path) }

        do {
            return try files.names(in: path).filter { $0.hasSuffix(Self.suffix) && !$0.hasPrefix(".") }
        } catch {
            throw error == .timedOut ? .stalled(path: path) : .unreachable(folder: path)
        }
    }

    /// Writes a sync file, and removes the `replaced` files only once it is safely there.
    func write(_ sealed: SealedVault, named name: String, replacing replaced: [String]) throws(SyncProblem) {
        do {
            try files.store(sealed.bytes, at: path + "/" + name)
            for old in replaced { try files.removeIfPresent(path + "/" + old) }
        } catch {
            if error == .timedOut { throw .stalled(path: path) }
            throw .unwritable(error.failure(to: "write to the sync folder \(path.sanitized)"))
        }
    }

    private func file(named name: String, lastSeen header: FileHeader?) throws(SyncProblem) -> SyncFile {
        let path = path + "/" + name
        var modified = Moment.epoch

        do {
            let status = try files.status(of: path)
            modified = Moment(validating: status.modified) ?? .epoch
            return SyncFile(name: name, modified: modified, content: try content(at: path, status, lastSeen: header))
        } catch {
            if error == .timedOut { throw .stalled(path: path) }
            return SyncFile(name: name, modified: modified, content: error == .forbidden ? .forbidden : .unreadable)
        }
    }

    private func content(at path: String, _ status: FileStatus, lastSeen header: FileHeader?) throws(SystemError)
        -> SyncFile.Content
    {
        // Reading a pipe or a device might never end.
        guard status.kind == .file else { return .unreadable }
        if let header, try files.revision(ofSealed: path, status: status) == header.revision {
            return .unchanged(header)
        }

        // Anyone can put a large file here, so its first bytes and its size are looked at before the rest.
        guard SealedVault.isVault(try files.read(path, at: 0, atMost: SealedVault.magic.count)) else { return .broken }
        guard status.size <= Self.largestFile, Memory.canSpare(4 * status.size) else { return .unreadable }

        let bytes = try files.read(path, limit: Self.largestFile)
        do { return .sealed(try SealedVault(bytes: bytes)) } catch {
            return error == .damaged || error == .notAVault ? .broken : .unreadable
        }
    }
}

/// The sync folder, as it was at one moment.
package struct FolderReading: Sendable {
    package let folder: SyncFolder
    package let files: [SyncFile]

    /// The files that are whole, the latest passphrase first.
    package var sealed: [SealedVault] { files.compactMap(\.sealed).sorted { $0.header.rank > $1.header.rank } }
}

/// One file in the sync folder.
package struct SyncFile: Sendable {
    /// The result of reading the file.
    enum Content: Sendable {
        case unchanged(FileHeader)
        case sealed(SealedVault)
        /// Half-copied or damaged.
        case broken
        /// The file could not be read, but may well be intact: the disk failed, or a newer checkem wrote it.
        case unreadable
        /// This user may not read the file.
        case forbidden
    }

    package let name: String
    let modified: Moment
    let content: Content

    package var sealed: SealedVault? { if case .sealed(let sealed) = content { sealed } else { nil } }

    /// Nil unless the file is whole.
    var header: FileHeader? { if case .unchanged(let header) = content { header } else { sealed?.header } }
    var isBroken: Bool { if case .broken = content { true } else { false } }

    /// Why the file gives nothing, if it is not whole or cannot be read.
    package var problem: SyncProblem {
        if case .forbidden = content { .forbidden(file: name) } else { .unusable(file: name) }
    }

    /// Whether checkem named the file. False for strays that people and sync tools leave, such as `copy of it.checkem`.
    package var isNamedAsByCheckem: Bool {
        name.cut(at: ".").map { VaultFile.isCopyName($0.before) && "." + $0.after == SyncFolder.suffix } ?? false
    }
}
