/// One account as the vault stores it, with what two copies need to merge it.
struct AccountRecord: Mergeable, Sendable {
    /// The edit that every machine records for an account from a followed backup, so that one removal covers them all.
    static let editsOfFollowing: Edits = ["followed": 1]

    /// The account as it was added, or nil once it has been purged.
    var origin: Origin?
    var fields: Fields = Fields()
    /// The HOTP counter. It outlives a purge, so that adding the same URI again cannot set it back.
    var counter: Counter = Counter()
    var edits: Edits = [:]
    /// The edits that the last removal, or purge, had seen. Any other edit undoes it.
    var removed: Edits = [:]
    var purged: Edits = [:]
    /// The members that this version does not know.
    private var unknown: Record = Record()

    var isRemoved: Bool { !edits.isEmpty && removed.covers(edits) }
    var isPurged: Bool { !edits.isEmpty && purged.covers(edits) }
    var position: Int { fields[Fields.position] ?? 0 }

    /// When the account was added.
    ///
    /// Release 1.0.0 did not record this.
    /// There, the earliest stamp is used, which is right unless the account was moved.
    var added: Moment {
        if let recorded = fields[Fields.added] { return recorded }

        let stamps = edits.values + [fields.stamp(of: Fields.position)].compactMap { $0 }
        return stamps.min().flatMap { Moment(validating: $0 / 1000) } ?? .epoch
    }

    /// The id of an account: a hash of its key, parameters and label.
    ///
    /// The same account added on two machines gets the same id, so the duplicates become one as they merge.
    static func id(of account: Account) -> String { id(of: account.generator, foldedLabel: account.label.text.folded) }

    /// An id for the key alone. No account has it, since none has an empty label.
    static func id(ofKey generator: Generator) -> String { id(of: generator, foldedLabel: "") }

    /// The id of an account that comes from a followed backup. It has no label or parameters in it, so that two
    /// machines make one record even from backups that differ in those.
    static func id(ofFollowedKey generator: Generator) -> String {
        id(of: generator.withUsualParameters, foldedLabel: "\n")
    }

    /// The id of the tombstone that a purged key leaves, whatever its parameters and label.
    static func id(ofPurgedKey generator: Generator) -> String {
        id(of: generator.withUsualParameters, foldedLabel: "\n\n")
    }

    private static func id(of generator: Generator, foldedLabel: String) -> String {
        let identity: JSON = [Origin(generator: generator).json, .string(foldedLabel)]
        let bytes = identity.bytes
        return BinaryText.hex.text(bytes.withPointer { Sodium.hash($0, count: bytes.count, size: 16) })
    }

    /// The account that the record describes, or nil if this version cannot make codes from it.
    var account: Account? {
        guard let origin, let generator = origin.generator(counter: counter.next, edits: fields) else { return nil }

        var account = Account(
            label: fields[Fields.label] ?? origin.label, generator: generator,
            note: fields.marked(fields[Fields.note] ?? ""),
            groups: fields.groups, otherParameters: fields[Fields.parameters] ?? [:])
        account.alias = fields[Fields.alias]?.nonEmpty
        account.logins = fields.logins
        account.isInGame = fields[Fields.isInGame] ?? true
        return account
    }

    /// An id that is equal for present accounts with the same key, parameters and label. Nil for any other record.
    var presentIdentity: String? { isRemoved ? nil : account.map(Self.id(of:)) }

    func merged(with other: AccountRecord) -> AccountRecord {
        if self == other { return self }
        var result = AccountRecord()
        result.origin = origin.merged(with: other.origin)
        result.fields = fields.merged(with: other.fields)
        result.counter = counter.merged(with: other.counter)
        result.edits = edits.merged(with: other.edits)
        result.removed = removed.merged(with: other.removed)
        result.purged = purged.merged(with: other.purged)
        result.unknown = Record(unknown.dictionary.merged(with: other.unknown.dictionary))
        if result.isPurged { result.purge() }
        return result
    }

    /// Forgets the secret, and keeps what other copies need to learn of the purge.
    mutating func purge() {
        removed = edits
        purged = edits
        origin = nil
        fields = Fields()
        unknown = Record()
    }
}

extension AccountRecord {
    private static let knownKeys: [String] = [
        "edits", "fields", "origin", "counter", "counterSet", "removed", "purged",
    ]

    init?(json: JSON) {
        guard let record = Record(json: json), let fields = Fields(json: json["fields"]),
            let counter = (record[key: "counter"] ?? 0).integer, let edits = json["edits"].members(\.integer),
            let removed = json["removed"].members(\.integer), let purged = json["purged"].members(\.integer)
        else { return nil }

        self.init(
            origin: Origin(json: json["origin"]), fields: fields,
            counter: Counter(next: counter, setAt: json["counterSet"].integer ?? 0), edits: edits, removed: removed,
            purged: purged,
            unknown: record.removing(Self.knownKeys))
    }

    var json: JSON {
        var record = unknown
        record[key: "origin"] = origin?.json ?? .null
        record[key: "fields"] = fields.json
        if counter.next != 0 { record[key: "counter"] = .integer(counter.next) }
        if counter.setAt != 0 { record[key: "counterSet"] = .integer(counter.setAt) }

        for (key, stamps) in [("edits", edits), ("removed", removed), ("purged", purged)] where !stamps.isEmpty {
            record[key: key] = .object(stamps.mapValues(JSON.integer))
        }
        return record.json
    }
}

extension Generator {
    /// The key alone, as an ordinary TOTP key.
    var withUsualParameters: Generator { (try? Generator(secret: secret)) ?? self }
}
