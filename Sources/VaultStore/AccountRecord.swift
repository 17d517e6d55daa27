import Encodings
import JSONText
import LockedMemory
import OneTimeCodes
import Text

/// One account as the vault stores it, with what two copies need to merge it.
struct AccountRecord: Mergeable, Sendable {
    private static let knownKeys: Set<String> = ["origin", "fields", "counter", "edits", "removed", "purged"]

    /// What never changes: the secret, its parameters and the label it came with. Null once purged.
    var origin: JSON = .null
    var fields: [String: Register] = [:]
    /// The next HOTP counter. It outlives a purge, so that adding the same URI again cannot take it back.
    var counter: Int = 0
    var edits: Edits = [:]
    /// The edits that the last removal, or purge, had seen. Any other edit undoes it.
    var removed: Edits = [:]
    var purged: Edits = [:]
    private var unknown: [String: JSON] = [:]

    var isRemoved: Bool { !edits.isEmpty && removed.covers(edits) }
    var isPurged: Bool { !edits.isEmpty && purged.covers(edits) }
    var position: Int { fields["position"]?.value.integer ?? 0 }

    /// The same account added on two machines gets the same id, so twins collapse as they merge.
    static func id(of account: Account) -> String { id(of: account.generator, foldedLabel: account.label.text.folded) }

    /// An id for the key alone. No account has it, since none has an empty label.
    static func id(ofKey generator: Generator) -> String { id(of: generator, foldedLabel: "") }

    private static func id(of generator: Generator, foldedLabel: String) -> String {
        let identity: JSON = [parameters(of: generator), .string(foldedLabel)]
        let bytes = identity.bytes
        return BinaryText.hex.text(bytes.withPointer { Sodium.hash($0, count: bytes.count, size: 16) })
    }

    /// All that decides the codes, but for the counter.
    static func parameters(of generator: Generator) -> JSON {
        [
            "type": .string(generator.type), "secret": .secret(BinaryText.base32.secretText(generator.secret)),
            "algorithm": .string(generator.algorithm.rawValue), "digits": .integer(generator.digits),
            "period": JSON(generator.period?.seconds),
        ]
    }

    static func origin(of account: Account) -> JSON {
        .object((parameters(of: account.generator).object ?? [:]).merging(["label": account.label.json]) { $1 })
    }

    /// Nil if this version cannot make codes from the record.
    var account: Account? {
        let kind: Generator.Kind
        switch (origin["type"].string, origin["period"].integer.flatMap { try? Period(seconds: $0) }) {
        case ("totp", let period?): kind = .totp(period: period)
        case ("hotp", _): kind = .hotp(counter: counter)
        case ("steam", _): kind = .steam
        default: return nil
        }
        guard let text = origin["secret"].secret, let secret = try? BinaryText.base32.secretBytes(text),
            let algorithm = origin["algorithm"].string.flatMap(Algorithm.init(rawValue:)),
            let digits = origin["digits"].integer,
            let generator = try? Generator(kind: kind, secret: secret, algorithm: algorithm, digits: digits)
        else { return nil }
        let pairs = fields["parameters"]?.value.elements.map(\.strings).filter { $0.count == 2 } ?? []
        return Account(
            label: Label(json: fields["label"]?.value ?? origin["label"]), generator: generator,
            note: fields["note"]?.value.string ?? "", groups: fields["groups"]?.value.strings ?? [],
            otherParameters: Dictionary(pairs.map { ($0[0], $0[1]) }) { $1 })
    }

    func merged(with other: AccountRecord) -> AccountRecord {
        if self == other { return self }
        var result = AccountRecord()
        result.origin = origin.merged(with: other.origin)
        result.fields = fields.merged(with: other.fields)
        result.counter = counter.merged(with: other.counter)
        result.edits = edits.merged(with: other.edits)
        result.removed = removed.merged(with: other.removed)
        result.purged = purged.merged(with: other.purged)
        result.unknown = unknown.merged(with: other.unknown)
        if result.isPurged { result.purge() }
        return result
    }

    mutating func purge() {
        removed = edits
        purged = edits
        origin = .null
        fields = [:]
        unknown = [:]
    }
}

extension AccountRecord {
    init?(json: JSON) {
        guard let members = json.object, let fields = json["fields"].members(Register.init(json:)),
            let counter = (members["counter"] ?? 0).integer, let edits = json["edits"].members(\.integer),
            let removed = json["removed"].members(\.integer), let purged = json["purged"].members(\.integer)
        else { return nil }
        self.init(
            origin: json["origin"], fields: fields, counter: counter, edits: edits, removed: removed, purged: purged,
            unknown: members.filter { !Self.knownKeys.contains($0.key) })
    }

    var json: JSON {
        var members = unknown
        members["origin"] = origin
        members["fields"] = .object(fields.mapValues(\.json))
        if counter != 0 { members["counter"] = .integer(counter) }
        for (key, stamps) in [("edits", edits), ("removed", removed), ("purged", purged)] where !stamps.isEmpty {
            members[key] = .object(stamps.mapValues(JSON.integer))
        }
        return .object(members)
    }
}

extension Label {
    init(json: JSON) { self.init(issuer: json["issuer"].string ?? "", name: json["name"].string ?? "") }

    var json: JSON { ["issuer": .string(issuer), "name": .string(name)] }
}
