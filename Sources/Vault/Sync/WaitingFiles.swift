import Support

/// The sync files that were read but not fully merged, as while another machine's new passphrase has not been given.
struct WaitingFiles: Equatable, Sendable {
    /// One waiting file, as it was when it was read.
    struct File: Equatable, Sendable {
        var revision: String = ""
        var standing: SyncReport.Standing = .locked
    }

    /// The `KeyRing.summary` of the keys that the files were tried with.
    var keys: String = ""
    /// The waiting files, by name.
    var files: [String: File] = [:]
}

extension WaitingFiles: Mapped {
    static let empty: WaitingFiles = WaitingFiles()

    mutating func map(with json: inout RecordMapping) {
        json.map(&keys, .string("keys"))
        json.map(
            &files,
            Member(
                "files", read: { $0.object?.compactMapValues(File.init(json:)) },
                write: { .object($0.mapValues(\.json)) }))
    }
}

extension WaitingFiles.File: Mapped {
    static let empty: Self = Self()

    mutating func map(with json: inout RecordMapping) {
        json.map(&revision, .string("revision"))
        json.map(&standing, .word("standing"))
    }
}
