import Support

/// What one copy of the vault remembers about its sync folder.
struct SyncState: Equatable, Sendable {
    /// A file as it was when it was last merged or written.
    struct SeenFile: Equatable, Sendable {
        let revision: String
        /// The host name of the machine that wrote the file, or nil for format 1, which does not say.
        let machine: String?
        let written: Moment?
    }

    /// How far a file under one of this copy's former names is on its way out.
    enum FormerFile: Equatable, Sendable {
        case unmerged
        /// Merged at this revision.
        /// If the file changes after that, the vault that this one was copied from still writes it.
        case merged(revision: String)
    }

    let folder: String
    /// The files that have been merged or written, by name, this copy's own included.
    var files: [String: SeenFile] = [:]
    var hasUnsentChanges: Bool = true
    /// The revision of this copy's file before the last write to it, which is still there if that failed.
    var overwrittenRevision: String?
    /// The files under this copy's former names, by name.
    var formerFiles: [String: FormerFile] = [:]
    var waiting: WaitingFiles?

    /// Forgets the files' revisions so that each is read again, but remembers that the folder was not empty.
    mutating func forgetRevisions() {
        files = files.mapValues { SeenFile(revision: "", machine: $0.machine, written: $0.written) }
        waiting = nil
        overwrittenRevision = nil
        hasUnsentChanges = true
    }
}

extension SyncState: JSONRepresentable {
    /// The JSON members of the sync state.
    private enum Key {
        static let folder: Member<String> = .string("folder")
        static let files: Member<[String: SeenFile]> = Member(
            "files", read: { $0.object?.compactMapValues(SeenFile.init(json:)) },
            write: { .object($0.mapValues(\.json)) })
        static let hasUnsentChanges: Member<Bool> = .flag("unsent")
        static let overwrittenRevision: Member<String> = .string("overwritten")
        static let waiting: Member<WaitingFiles> = .object("waiting")
        static let formerFiles: Member<[String: FormerFile]> = Member(
            "formerFiles",
            read: { $0.object?.mapValues { $0.string.map(FormerFile.merged) ?? .unmerged } },
            write: { .object($0.mapValues { if case .merged(let revision) = $0 { .string(revision) } else { .null } }) }
        )
    }

    init?(json: JSON) {
        guard let record = Record(json: json), let folder = record[Key.folder] else { return nil }

        self.folder = folder
        files = record[Key.files] ?? [:]
        hasUnsentChanges = record[Key.hasUnsentChanges] ?? true
        overwrittenRevision = record[Key.overwrittenRevision]
        formerFiles = record[Key.formerFiles] ?? [:]
        waiting = record[Key.waiting]
    }

    var json: JSON {
        var record = Record()
        record[Key.folder] = folder
        record[Key.files] = files
        record[Key.hasUnsentChanges] = hasUnsentChanges
        record[Key.overwrittenRevision] = overwrittenRevision
        record[Key.formerFiles] = formerFiles
        record[Key.waiting] = waiting
        return record.json
    }
}

extension SyncState.SeenFile: JSONRepresentable {
    /// The JSON members of a seen file.
    private enum Key {
        static let revision: Member<String> = .string("revision")
        static let machine: Member<String> = .string("machine")
        static let written: Member<Moment> = .moment("written")
    }

    init(_ sealed: SealedVault, holding vault: Vault) {
        self.init(revision: sealed.revision, machine: vault.local.machine, written: vault.local.written)
    }

    init?(json: JSON) {
        guard let record = Record(json: json), let revision = record[Key.revision] else { return nil }
        self.init(revision: revision, machine: record[Key.machine], written: record[Key.written])
    }

    var json: JSON {
        var record = Record()
        record[Key.revision] = revision
        record[Key.machine] = machine
        record[Key.written] = written
        return record.json
    }
}
