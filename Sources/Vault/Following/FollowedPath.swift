/// A file or folder of another app's snapshots that this copy of the vault keeps up with. It is never synced.
package struct FollowedPath: Equatable {
    package private(set) var path: String
    /// The other app's password.
    package var password: SecretBytes?
    /// The path of a KeePass database's key file.
    package var keyFile: String?
    package var lastRead: ReadSnapshot?
    /// The stamp of the changes that the last snapshot made.
    var stamp: Int = 0
    /// Whether the last snapshot ended with a line break.
    package var endsLine: Bool = false
    /// The newest snapshot, if it could not be read. It is not tried again until it changes.
    package var unreadable: UnreadableSnapshot?
    /// Each entry of the last snapshot that gave no account, with the reason.
    package var skipped: [String] = []
    /// The ids of the records that an earlier snapshot had, and the last one lacks.
    package internal(set) var goneIDs: [String] = []
    /// What was in the folder when it was last read: a fingerprint for each snapshot that is no longer news.
    /// Nil if the newest has to be read again.
    package var knownFiles: Set<String>?
    /// A fingerprint of the path's listing when it was last read. While that is the same, nothing there is new.
    package var listing: String?
    /// `seen` as it is stored. Most commands need only its ids.
    private var storedSeen: Record = Record()
    private var unknown: Record = Record()

    /// Creates a record for `path`, which is absolute.
    package init(path: String) { self.path = path }

    /// What the snapshots last said of each account, by its id here.
    var seen: [String: SeenAccount] {
        get { storedSeen.dictionary.compactMapValues(SeenAccount.init(json:)) }
        set { storedSeen = Record(newValue.mapValues(\.json)) }
    }

    func hasSeen(_ id: String) -> Bool { storedSeen[key: id] != nil }

    /// The ids of the records that the last snapshot has.
    var presentIDs: Set<String> { Set(storedSeen.members.map(\.key)).subtracting(goneIDs) }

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

extension FollowedPath: Mapped {
    package static let empty: FollowedPath = FollowedPath(path: "")

    package var isValid: Bool { !path.isEmpty }

    package mutating func map(with json: inout RecordMapping) {
        json.map(&path, .string("path"))
        json.map(&password, .secret(in: .hex))
        json.map(&keyFile, .string("keyFile"))
        json.map(&lastRead, .object("lastRead"))
        json.map(&stamp, .integer("stamp"))
        json.map(&endsLine, .flag("endsLine"))
        json.map(&unreadable, .object("unreadable"))
        json.map(&skipped, .strings("skipped"))
        json.map(&goneIDs, .strings("gone"))
        json.map(&knownFiles, .set("files"))
        json.map(&listing, .string("listing"))
        json.map(&storedSeen, .object("seen"))
        json.map(unknown: &unknown)
    }
}

/// A snapshot that has been imported.
package struct ReadSnapshot: Mapped, Equatable {
    package static let empty: ReadSnapshot = ReadSnapshot(name: "", time: .epoch, fingerprint: "")

    package private(set) var name: String
    /// When the other app wrote the snapshot.
    package private(set) var time: Moment
    package private(set) var fingerprint: String

    package init(name: String, time: Moment, fingerprint: String) {
        self.name = name
        self.time = time
        self.fingerprint = fingerprint
    }

    package mutating func map(with json: inout RecordMapping) {
        json.map(&name, .string("name"))
        json.map(&time, .moment("time"))
        json.map(&fingerprint, .string("fingerprint"))
    }

    /// A hash of a file, by which it is known again without being decrypted.
    package static func fingerprint(of bytes: [UInt8]) -> String {
        BinaryText.hex.text(Sodium.hash(bytes, count: bytes.count, size: 16))
    }
}

/// A snapshot that could not be read, and why.
package struct UnreadableSnapshot: JSONRepresentable, Equatable {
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
