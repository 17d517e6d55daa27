import Basics
import Interchange
import Platform
import VaultStore

/// Looks for the newest backup that can be read, in a folder or a single file. It never writes there.
struct BackupSearch {
    /// A backup that has been read.
    struct Found {
        let backup: ReadBackup
        let entries: ImportedEntries
    }

    /// The most backups that are tried, since each may cost a key derivation.
    static let mostTried: Int = 3

    /// The backup that was read. Nil if nothing is newer than what was read last time, or nothing can be read.
    private(set) var found: Found?
    /// Why the newest backup could not be read.
    private(set) var trouble: Failure?
    /// The newest backup's fingerprint and failure, when its content is at fault.
    private(set) var unreadable: UnreadableBackup?

    /// Searches the path.
    /// `take` reads one file. `earlier` is what is known of the path from last time, if it is followed.
    init(
        _ path: String, using files: any SharedFiles, earlier: FollowedPath? = nil, tries: Int = mostTried,
        take: (_ bytes: [UInt8], _ file: BackupFile) throws -> ImportedEntries
    ) throws {
        let status = try files.status(of: path)
        let isFolder = status.kind == .folder
        let candidates =
            try isFolder ? BackupFile.all(in: path, using: files) : [BackupFile(path: path, status: status)]

        for file in candidates.prefix(tries) {
            // Set once the file has been read, so that any fault is in its content.
            var fingerprint: String?

            do {
                let (bytes, hash) = try Self.contents(of: file.path, using: files)
                if hash == earlier?.lastRead?.fingerprint { return }
                if isFolder, let last = earlier?.lastRead, file.time < last.time { throw OnlyOlder(than: last) }

                fingerprint = hash
                if let known = earlier?.unreadable, hash == known.fingerprint {
                    note(known.failure, fingerprint: hash)
                    return
                }
                found = Found(
                    backup: ReadBackup(name: file.path.fileName, time: file.time, fingerprint: hash),
                    entries: try take(bytes, file))
                return
            } catch  where !Signals.isInterrupted {
                let failure = Failure(reporting: error)
                note(isFolder ? failure.located(in: file.path.fileName.sanitized) : failure, fingerprint: fingerprint)
                if error as? ImportError == .wrongPassword || error is OnlyOlder { return }
                if error as? SystemError == .timedOut { throw error }
            }
        }
    }

    /// Records why a file could not be read. Only the first failure is kept, which is the newest file's.
    private mutating func note(_ failure: Failure, fingerprint: String?) {
        guard trouble == nil else { return }
        trouble = failure
        unreadable = fingerprint.map { UnreadableBackup(fingerprint: $0, failure: failure) }
    }

    /// A file's bytes and fingerprint.
    /// An archive or database that is over the limit gives only its start, since its reader opens it by its path.
    private static func contents(of path: String, using files: any SharedFiles) throws -> (
        bytes: [UInt8], fingerprint: String
    ) {
        let status = try files.status(of: path)
        guard status.kind == .file else { throw SystemError.notAFile }

        guard status.size > Source.sizeLimit else {
            let bytes = try files.read(path, limit: Source.sizeLimit)
            return (bytes, ReadBackup.fingerprint(of: bytes))
        }
        let start = try files.read(path, at: 0, atMost: 512)
        guard ImportFormat.isContainer(startingWith: start) else { throw ImportError.fileTooLarge }
        return (start, ReadBackup.fingerprint(of: start + status.size.bigEndianBytes + status.modified.bigEndianBytes))
    }
}

/// The error for when the backup that was read last has gone from the folder. An older one would undo its changes.
private struct OnlyOlder: Reportable {
    let report: Failure

    init(than last: ReadBackup) {
        report = Failure(
            "it is older than \(last.name.sanitized), which was read last",
            remedy:
                "have the app make a new backup, or give `import` this path and --follow again to take the older one")
    }
}
