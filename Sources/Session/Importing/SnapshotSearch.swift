import Formats
import Vault

/// Looks for the newest snapshot that can be read, in a folder or a single file. It never writes there.
struct SnapshotSearch {
    /// A snapshot that has been read.
    struct Found {
        let snapshot: ReadSnapshot
        let entries: ImportedEntries
    }

    /// The most snapshots that are tried, since each may cost a key derivation.
    static let mostTried: Int = 3

    /// The snapshot that was read. Nil if nothing is newer than what was read last time, or nothing can be read.
    private(set) var found: Found?
    /// Why the newest snapshot could not be read.
    private(set) var trouble: Failure?
    /// The newest snapshot's fingerprint and failure, when its content is at fault.
    private(set) var unreadable: UnreadableSnapshot?

    /// The files that need no looking at next time: all that are there, except those that could not be read.
    private(set) var knownFiles: Set<String> = []

    /// Searches the path.
    /// `take` reads one file. `earlier` is what is known of the path from last time, if it is followed.
    ///
    /// A phone's clock and zone can be anything, so a file that has arrived since then is later, whatever its date.
    init(
        _ path: String, using files: any SharedFiles, earlier: FollowedPath? = nil, tries: Int = mostTried,
        take: (_ bytes: [UInt8], _ file: SnapshotFile) throws -> ImportedEntries
    ) throws {
        let status = try files.status(of: path)
        let isFolder = status.kind == .folder
        let last = earlier?.knownFiles == nil ? nil : earlier?.lastRead
        let all =
            try isFolder
            ? SnapshotFile.all(in: path, lastRead: last?.name, using: files)
            : [SnapshotFile(path: path, status: status)]
        knownFiles = Set(all.map(\.identity))

        let known = isFolder ? earlier?.knownFiles ?? [] : []
        let arrivals = all.filter { !known.contains($0.identity) }
        let candidates = arrivals + all.filter { known.contains($0.identity) && $0.path.fileName == last?.name }
        if candidates.isEmpty, let last { trouble = Self.onlyOlder(than: last) }

        for (index, file) in candidates.prefix(tries).enumerated() {
            // Set once the file has been read, so that any fault is in its content.
            var fingerprint: String?
            do {
                let (bytes, hash) = try Self.contents(of: file.path, using: files)
                if hash == last?.fingerprint { return }
                fingerprint = hash
                if let known = earlier?.unreadable, hash == known.fingerprint { throw known.failure }

                found = Found(
                    snapshot: ReadSnapshot(name: file.path.fileName, time: file.time, fingerprint: hash),
                    entries: try take(bytes, file))
                return
            } catch  where !Signals.isInterrupted {
                let isKnown = fingerprint != nil && fingerprint == earlier?.unreadable?.fingerprint
                let failure = Failure(reporting: error)
                note(
                    isFolder && !isKnown ? failure.located(in: file.path.fileName.sanitized) : failure,
                    fingerprint: Self.mayPass(error) ? nil : fingerprint)

                let endsSearch = Self.mayPass(error) || error as? ImportError == .wrongPassword
                let untried = endsSearch ? arrivals.dropFirst(index) : []
                knownFiles.subtract(([file] + untried).map(\.identity))
                if error as? SystemError == .timedOut { throw error }
                if endsSearch { return }
            }
        }
    }

    /// Whether a failure says nothing about the file, so that another try may succeed.
    private static func mayPass(_ error: any Error) -> Bool {
        if case ImportError.outOfMemory = error { return true }
        if case VaultError.outOfMemory = error { return true }
        return error is SlowReading.Skipped || error is Program.TimedOut
    }

    /// The trouble when the snapshot that was read last has gone from the folder. An older one would undo its changes.
    private static func onlyOlder(than last: ReadSnapshot) -> Failure {
        Failure(
            "every backup there is older than \(last.name.sanitized), which was read last",
            remedy:
                "have the app make a new backup, or give `import` this path and --follow again to take the older one")
    }

    /// Records why a file could not be read. Only the first failure is kept, which is the newest file's.
    private mutating func note(_ failure: Failure, fingerprint: String?) {
        guard trouble == nil else { return }
        trouble = failure
        unreadable = fingerprint.map { UnreadableSnapshot(fingerprint: $0, failure: failure) }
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
            return (bytes, ReadSnapshot.fingerprint(of: bytes))
        }
        let start = try files.read(path, at: 0, atMost: 512)
        guard ImportFormat.isContainer(startingWith: start) else { throw ImportError.fileTooLarge }
        return (
            start, ReadSnapshot.fingerprint(of: start + status.size.bigEndianBytes + status.modified.bigEndianBytes)
        )
    }
}
