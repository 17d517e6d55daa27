import JSONText

/// The sync files that were read and could not be settled, as while another machine's new passphrase has not been given.
struct WaitingFiles: Equatable, Sendable {
    /// One of them, as it was.
    struct File: Equatable, Sendable {
        var revision: String = ""
        var standing: SyncReport.Standing = .locked
    }

    /// The summary of the keys that they were tried with.
    var keys: String = ""
    /// By name.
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
