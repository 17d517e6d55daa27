import Formats
import Vault

/// Reads the paths that a vault follows, and imports what is new there.
package struct Follower {
    /// What came of reading one path.
    package struct Outcome {
        package let path: String
        /// What the import changed, or nil if no new snapshot was read.
        package var report: FollowingReport?
        /// The entries of the snapshot that was read.
        package var entries: ImportedEntries = ImportedEntries()
        /// Whether more entries were skipped than last time.
        package var hasNewSkips: Bool = false
        /// Why the newest snapshot could not be read.
        package var trouble: Failure?
    }

    package var isDryRun: Bool = false
    /// How to keep a person informed while a snapshot is read, and let them skip it.
    package var slowReading: SlowReading?
    private let session: Session
    private let vault: any UnlockedVault

    package init(_ session: Session, vault: any UnlockedVault) {
        self.session = session
        self.vault = vault
    }

    /// Reads a path whether or not it has changed, asking for its password if need be, and follows it from now on.
    package func start(_ path: String, with files: InputFiles) throws -> Outcome {
        let resolved = try self.files(within: VaultPlace.patientTimeLimit).resolve(path)
        guard path != "-", PasswordStore(at: resolved, files: session.host.files) == nil,
            try resolved != session.file.path
        else {
            throw Failure(
                "only another app's file, or a folder of its backups, can be followed", remedy: "leave out --follow")
        }

        let name = Self.absolute(path, on: session.host)
        var followed = vault.contents.followed.first { $0.path == name } ?? FollowedPath(path: name)
        followed.keyFile = files.keyFile.map(session.host.files.resolved) ?? followed.keyFile

        var files = files
        files.keyFile = followed.keyFile
        let password = FilePassword(known: followed.password, else: files.passwords)
        let outcome = try read(
            followed, earlier: nil, with: files, password: password, timeLimit: VaultPlace.patientTimeLimit)
        if outcome.report == nil, let trouble = outcome.trouble { throw trouble }
        return outcome
    }

    /// The name under which a path is followed. A link stays a link, since it may be pointed at each new snapshot.
    package static func absolute(_ path: String, on host: Host) -> String {
        let path = path.withoutFinal("/")
        guard host.files.status(path, followingLinks: false)?.kind == .link else { return host.files.resolved(path) }
        return host.files.resolved(path.folder).withoutFinal("/") + "/" + path.fileName
    }

    /// Reads each path that has changed. Nobody is asked anything.
    ///
    /// With `isPatient` it waits longer, and tries again what could not be read before.
    package func readAll(isPatient: Bool) -> [Outcome] {
        vault.contents.followed.map { followed in
            var earlier = followed
            if isPatient {
                earlier.unreadable = nil
                earlier.listing = nil
            }
            let files = InputFiles(
                passwordFile: nil, keyFile: followed.keyFile, host: session.host,
                console: isPatient ? session.console : nil)

            var outcome = Outcome(path: followed.path)
            do {
                outcome = try read(
                    followed, earlier: earlier, with: files,
                    password: FilePassword(known: followed.password, else: nil),
                    timeLimit: isPatient ? VaultPlace.patientTimeLimit : VaultPlace.syncTimeLimit)
            } catch {
                outcome.trouble = Failure(reporting: error)
            }

            outcome.trouble = outcome.trouble.map { Self.explain($0, at: followed.path) }
            return outcome
        }
    }

    private func read(
        _ followed: FollowedPath, earlier: FollowedPath?, with input: InputFiles, password: FilePassword,
        timeLimit: Duration
    ) throws -> Outcome {
        // Taken first, so that whatever arrives during the reading makes the next one differ.
        let listing = try Subprocess.listing(of: followed.path, within: timeLimit)
        if listing == earlier?.listing {
            return Outcome(path: followed.path, trouble: earlier?.unreadable?.failure)
        }

        // Someone who follows a path again means its newest snapshot, and an older one would undo what has been imported.
        let tries = earlier == nil && followed.lastRead != nil ? 1 : SnapshotSearch.mostTried
        var endsLine = false
        let search = try SnapshotSearch(followed.path, using: files(within: timeLimit), earlier: earlier, tries: tries)
        {
            bytes, file in
            let source = input.source(bytes, called: file.path.fileName, at: file.path, password: password)
            let entries: ImportedEntries
            do {
                entries = try self.entries(in: source, called: file.path.fileName)
            } catch  where earlier != nil && Failure(reporting: error).status == .passphrase {
                throw Self.newPassword(at: followed.path)
            }

            // A list of lines has no mark at its end, as JSON, XML and encrypted files have.
            let isList = password.accepted == nil && !"}]>".utf8.contains(bytes.last ?? 0)
            endsLine = bytes.last == UInt8(ascii: "\n") && password.accepted == nil
            guard !isList || endsLine || earlier?.endsLine != true else { throw Self.unfinishedLine }
            try vault.contents.checkIsWhole(entries.accounts, at: followed.path)
            return entries
        }

        // Trouble that is not on record has to be met again.
        let settledListing = search.trouble == nil || search.unreadable != nil ? listing : nil
        var outcome = Outcome(path: followed.path, trouble: search.trouble)
        guard let found = search.found else {
            let isNews = search.unreadable?.fingerprint != followed.unreadable?.fingerprint
            if isNews || (search.trouble == nil && search.knownFiles != followed.knownFiles) {
                try change { editor in
                    editor.update(followed: followed.path) { path in
                        path.unreadable = search.unreadable
                        path.listing = settledListing
                        if search.trouble == nil { path.knownFiles = search.knownFiles }
                    }
                }
            }
            return outcome
        }

        var updated = followed
        updated.password = password.accepted
        updated.endsLine = endsLine
        updated.lastRead = found.snapshot
        updated.knownFiles = search.knownFiles
        updated.listing = settledListing
        updated.unreadable = search.unreadable
        updated.skipped = found.entries.skipped.map { "\($0.entry): \($0.reason.problem)" }

        outcome.report = try change { editor in
            // It may have been unfollowed meanwhile, and its password must then stay forgotten.
            guard earlier == nil || editor.isFollowing(followed.path) else { return nil }
            return try editor.follow(updated, takingIn: found.entries.accounts)
        }
        outcome.entries = found.entries
        outcome.hasNewSkips = updated.skipped.count > followed.skipped.count
        return outcome
    }

    private func entries(in source: Source, called name: String) throws -> ImportedEntries {
        let read = {
            var entries = ImportedEntries()
            try entries.take(source, as: ImportFormat.all)
            return entries
        }
        defer { session.console.progress(nil) }
        return try slowReading?.run(reading: name, read) ?? read()
    }

    @discardableResult
    private func change<Value>(_ edit: (inout VaultEditor) throws -> Value) throws -> Value {
        try isDryRun ? vault.preview(edit) : vault.update(edit)
    }

    /// Access to followed paths, through a helper process of its own, so that a stalled path does not hold up the sync
    /// folder.
    private func files(within timeLimit: Duration) -> any SharedFiles {
        guard let proxy = session.host.snapshotProxy else { return session.host.files }
        proxy.allow(timeLimit)
        return proxy
    }

    private static let unfinishedLine: Failure = Failure(
        "its last line has no end, so it may be half copied",
        remedy: "let the copy finish, or end the file with a line break")

    private static func newPassword(at path: String) -> Failure {
        Failure(
            "the password that checkem has does not open it, so it has a new one, or is half copied",
            remedy: "if it has a new one, give that to `\(command(for: path)) --follow`", status: .passphrase)
    }

    private static func explain(_ failure: Failure, at path: String) -> Failure {
        let remedy =
            switch failure {
            case SystemError.notFound.report:
                "put it back or mount its disk, or stop with `\(command(for: path)) --unfollow`"
            case SystemError.timedOut.report: "check the network or the disk that it is on, and run `checkem import`"
            default: failure.remedy ?? "fix that, or stop with `\(command(for: path)) --unfollow`"
            }
        let problem = failure == SystemError.timedOut.report ? "it does not answer in time" : failure.problem
        return Failure("cannot follow \(path.sanitized): \(problem)", remedy: remedy)
    }

    private static func command(for path: String) -> String {
        "checkem import " + ShellWords.escaped(path.sanitized, inside: nil)
    }
}
