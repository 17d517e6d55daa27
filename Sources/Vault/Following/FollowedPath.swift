import Support

/// A file or folder of another app's backups that this copy of the vault keeps up with. It is never synced.
package struct FollowedPath: JSONRepresentable, Equatable {
    /// The JSON members of a followed path.
    private enum Key {
        static let path: Member<String> = .string("path")
        static let keyFile: Member<String> = .string("keyFile")
        static let lastRead: Member<ReadBackup> = .object("lastRead")
        static let unreadable: Member<UnreadableBackup> = .object("unreadable")
        static let stamp: Member<Int> = .integer("stamp")
        static let endsLine: Member<Bool> = .flag("endsLine")
        static let skipped: Member<[String]> = .strings("skipped")
        static let knownFiles: Member<[String]> = .strings("files")
        static let listing: Member<String> = .string("listing")
        static let gone: Member<[String]> = .strings("gone")
        static let seen: Member<[String: SeenAccount]> = Member(
            "seen", read: { $0.object?.compactMapValues(SeenAccount.init(json:)) },
            write: { .object($0.mapValues(\.json)) })
    }

    private var record: Record

    /// Creates a record for `path`, which is absolute.
    package init(path: String) {
        record = Record()
        record[Key.path] = path
    }

    package init?(json: JSON) {
        guard let record = Record(json: json), record[Key.path] != nil else { return nil }
        self.record = record
    }

    package var json: JSON { record.json }
    package var path: String { record[Key.path] ?? "" }

    /// The other app's password. It is stored in hexadecimal, since it need not be text.
    package var password: SecretBytes? {
        get { record[.secret].flatMap { try? BinaryText.hex.secretBytes($0) } }
        set { record[.secret] = newValue.map { BinaryText.hex.secretText($0) } }
    }

    /// The path of a KeePass database's key file.
    package var keyFile: String? {
        get { record[Key.keyFile] }
        set { record[Key.keyFile] = newValue }
    }

    package var lastRead: ReadBackup? {
        get { record[Key.lastRead] }
        set { record[Key.lastRead] = newValue }
    }

    /// The stamp of the changes that the last backup made.
    var stamp: Int {
        get { record[Key.stamp] ?? 0 }
        set { record[Key.stamp] = newValue }
    }

    /// Whether the last backup ended with a line break.
    package var endsLine: Bool {
        get { record[Key.endsLine] ?? false }
        set { record[Key.endsLine] = newValue }
    }

    /// The newest backup, if it could not be read. It is not tried again until it changes.
    package var unreadable: UnreadableBackup? {
        get { record[Key.unreadable] }
        set { record[Key.unreadable] = newValue }
    }

    /// Each entry of the last backup that gave no account, with the reason.
    package var skipped: [String] {
        get { record[Key.skipped] ?? [] }
        set { record[Key.skipped] = newValue }
    }

    /// The ids of the records that an earlier backup had, and the last one lacks.
    package internal(set) var goneIDs: [String] {
        get { record[Key.gone] ?? [] }
        set { record[Key.gone] = newValue }
    }

    /// What the backups last said of each account, by its id here.
    var seen: [String: SeenAccount] {
        get { record[Key.seen] ?? [:] }
        set { record[Key.seen] = newValue }
    }

    func hasSeen(_ id: String) -> Bool { record[key: Key.seen.name]?[id] ?? .null != .null }

    /// The ids of the records that the last backup has.
    var presentIDs: Set<String> { Set(seen.keys).subtracting(goneIDs) }

    /// What was in the folder when it was last read: a fingerprint for each backup that is no longer news.
    /// Nil if the newest has to be read again.
    package var knownFiles: Set<String>? {
        get { record[Key.knownFiles].map(Set.init) }
        set { record[Key.knownFiles] = newValue?.sorted() }
    }

    /// A fingerprint of the path's listing when it was last read. While that is the same, nothing there is new.
    package var listing: String? {
        get { record[Key.listing] }
        set { record[Key.listing] = newValue }
    }

    /// The path as an earlier state of the vault had read it, so that what has come since is read again.
    func rewound(to earlier: [FollowedPath]) -> FollowedPath {
        let former = earlier.first { $0.path == path }
        var rewound = self
        rewound.seen = former?.seen ?? [:]
        rewound.goneIDs = former?.goneIDs ?? []
        rewound.knownFiles = nil
        rewound.listing = nil
        return rewound
    }
}

/// A backup that has been imported.
package struct ReadBackup: JSONRepresentable, Equatable {
    package let name: String
    /// When the other app wrote the backup.
    package let time: Moment
    package let fingerprint: String

    package init(name: String, time: Moment, fingerprint: String) {
        self.name = name
        self.time = time
        self.fingerprint = fingerprint
    }

    package init?(json: JSON) {
        guard let name = json["name"].string, let time = json["time"].moment,
            let fingerprint = json["fingerprint"].string
        else { return nil }
        self.init(name: name, time: time, fingerprint: fingerprint)
    }

    package var json: JSON { ["name": .string(name), "time": JSON(time), "fingerprint": .string(fingerprint)] }

    /// A hash of a file, by which it is known again without being decrypted.
    package static func fingerprint(of bytes: [UInt8]) -> String {
        BinaryText.hex.text(Sodium.hash(bytes, count: bytes.count, size: 16))
    }
}

/// A backup that could not be read, and why.
package struct UnreadableBackup: JSONRepresentable, Equatable {
    package let fingerprint: String
    package let failure: Failure

    package init(fingerprint: String, failure: Failure) {
        self.fingerprint = fingerprint
        self.failure = failure
    }

    package init?(json: JSON) {
        guard let fingerprint = json["fingerprint"].string, let problem = json["problem"].string else { return nil }
        self.init(fingerprint: fingerprint, failure: Failure(problem, remedy: json["remedy"].string))
    }

    package var json: JSON {
        ["fingerprint": .string(fingerprint), "problem": .string(failure.problem), "remedy": JSON(failure.remedy)]
    }
}

extension [FollowedPath] {
    /// The paths whose password, if they have one, is still in use in `later`.
    func withoutPasswords(forgottenIn later: [FollowedPath]) -> [FollowedPath] {
        filter { $0.password == nil || later.map(\.password).contains($0.password) }
    }
}
