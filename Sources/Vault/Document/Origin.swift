/// An account as it was added: its secret, its parameters and its label. It never changes, and edits are laid over it.
struct Origin: Mergeable, Sendable {

    /// The stored form. It may come from a later version, and is written back as it came.
    let json: JSON

    init?(json: JSON) {
        guard json != .null else { return nil }
        self.json = json
    }

    /// Creates an origin. With no label, it holds all that decides the codes, except the counter and clock offset.
    init(generator: Generator, label: Label? = nil) {
        // Ids are hashed from this form, so it cannot change. The period of HOTP is null.
        var members: [String: JSON] = [
            "type": .string(generator.type), "secret": .secret(BinaryText.base32.secretText(generator.secret)),
            "algorithm": .string(generator.algorithm.rawValue), "digits": .integer(generator.digits),
            "period": JSON(generator.period?.seconds),
        ]
        members["label"] = label?.json
        json = .object(members)
    }

    var label: Label { Label(json: json["label"]) }

    /// A 16-bit hash of the key: equal for equal keys, and too short to give one away.
    var keyHint: UInt16? { json["secret"].secret?.reduce(0) { $0 &* 31 &+ UInt16($1) } }

    /// A hash of the key alone, whatever its parameters.
    var keyID: String {
        let bytes = json["secret"].bytes
        return BinaryText.hex.text(bytes.withPointer { Sodium.hash($0, count: bytes.count, size: 16) })
    }

    func hasSameSecret(as other: Origin) -> Bool { json["secret"] == other.json["secret"] }

    /// The origin without its label, which is equal for accounts that make the same codes.
    var withoutLabel: Record? { Record(json: json)?.removing(["label"]) }

    /// The generator, with the user's later edits applied. Nil if this version cannot make its codes.
    func generator(counter: Int, edits: Fields) -> Generator? {
        guard let text = json["secret"].secret,
            let secret = try? BinaryText.base32.secretBytes(text),
            let algorithm = (edits[Fields.algorithm] ?? json["algorithm"].string).flatMap(Algorithm.init(rawValue:)),
            let digits = edits[Fields.digits] ?? json["digits"].integer,
            let kind = kind(counter: counter, edits: edits)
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

    private func kind(counter: Int, edits: Fields) -> Generator.Kind? {
        switch edits[Fields.type] ?? json["type"].string {
        case "totp":
            guard let seconds = edits[Fields.period] ?? json["period"].integer else { return nil }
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
