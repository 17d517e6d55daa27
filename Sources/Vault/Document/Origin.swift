import Accounts
import Support

/// An account as it was added: its secret, its parameters and its label. It never changes, and edits are laid over it.
struct Origin: Mergeable, Sendable {
    /// The JSON members of an origin.
    private enum Key {
        static let type: Member<String> = .string("type")
        static let algorithm: Member<String> = .string("algorithm")
        static let digits: Member<Int> = .integer("digits")
        /// The period, written as null for HOTP. Ids are hashed from this form, so it cannot change.
        static let period: Member<Period?> = Member(
            "period", read: { json in json.integer.flatMap { try? Period(seconds: $0) } }, write: { JSON($0?.seconds) })
        static let label: Member<Label> = .object("label")
    }

    /// The stored form. It may come from a later version, and is written back as it came.
    let json: JSON

    init?(json: JSON) {
        guard json != .null else { return nil }
        self.json = json
    }

    /// Creates an origin. With no label, it holds all that decides the codes, except the counter and clock offset.
    init(generator: Generator, label: Label? = nil) {
        var record = Record()
        record[Key.type] = generator.type
        record[.secret] = BinaryText.base32.secretText(generator.secret)
        record[Key.algorithm] = generator.algorithm.rawValue
        record[Key.digits] = generator.digits
        record[Key.period] = .some(generator.period)
        record[Key.label] = label
        json = record.json
    }

    var label: Label { Record(json: json)?[Key.label] ?? Label(issuer: "", name: "") }

    /// A 16-bit hash of the key: equal for equal keys, and too short to give one away.
    var keyHint: UInt16? { json[Member.secret.name].secret?.reduce(0) { $0 &* 31 &+ UInt16($1) } }

    /// A hash of the key alone, whatever its parameters.
    var keyID: String {
        let bytes = json[Member.secret.name].bytes
        return BinaryText.hex.text(bytes.withPointer { Sodium.hash($0, count: bytes.count, size: 16) })
    }

    func hasSameSecret(as other: Origin) -> Bool { Record(json: json)?[.secret] == Record(json: other.json)?[.secret] }

    /// The origin without its label, which is equal for accounts that make the same codes.
    var withoutLabel: Record? {
        var record = Record(json: json)
        record?[Key.label] = nil
        return record
    }

    /// The generator, with the user's later edits applied. Nil if this version cannot make its codes.
    func generator(counter: Int, edits: Fields) -> Generator? {
        guard let record = Record(json: json), let text = record[.secret],
            let secret = try? BinaryText.base32.secretBytes(text),
            let algorithm = (edits[Fields.algorithm] ?? record[Key.algorithm]).flatMap(Algorithm.init(rawValue:)),
            let digits = edits[Fields.digits] ?? record[Key.digits],
            let kind = Self.kind(in: record, counter: counter, edits: edits)
        else { return nil }

        return try? Generator(
            kind: kind, secret: secret, algorithm: algorithm, digits: digits, offset: edits[Fields.offset] ?? .zero)
    }

    /// Picks one of two origins that differ only in the label, and otherwise keeps this one.
    ///
    /// Honest copies can differ only in the case or accents of the label. No file can replace a secret that is held.
    func merged(with other: Origin) -> Origin {
        guard json != other.json, withoutLabel == other.withoutLabel else { return self }
        return Origin(json: json.merged(with: other.json)) ?? self
    }

    private static func kind(in record: Record, counter: Int, edits: Fields) -> Generator.Kind? {
        switch edits[Fields.type] ?? record[Key.type] {
        case "totp":
            guard let seconds = edits[Fields.period] else { return record[Key.period]?.map(Generator.Kind.totp) }
            return (try? Period(seconds: seconds)).map(Generator.Kind.totp)
        case "hotp":
            return .hotp(counter: counter)
        case "steam":
            return .steam
        default:
            return nil
        }
    }
}

extension Label: JSONRepresentable {
    package init(json: JSON) { self.init(issuer: json["issuer"].string ?? "", name: json["name"].string ?? "") }

    package var json: JSON { ["issuer": .string(issuer), "name": .string(name)] }
}
