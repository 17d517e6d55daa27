/// A named value in a record: a cell under its heading, or a member of a JSON object.
struct Field {
    /// How a key is written.
    enum Encoding { case usual, hex, base64, utf8 }

    /// What a field's name says that it holds.
    enum Meaning: Hashable {
        case key(Encoding)
        /// A name such as `secret`, under which some apps keep a password.
        case likelyKey
        /// An address, which is a key if it is an otpauth URI.
        case link
        /// A key that is still encrypted, or whose codes follow no standard.
        case unreadableKey
        case password, title, issuer, user, email, note, folder, group, tags, rank, isBinned
        case parameter(CodeParameter)
        /// A name such as `size`, which may as well be about something other than codes.
        case possibleParameter(CodeParameter)
        /// A flag such as `steam` that, when it has this value, gives the type.
        case typeFlag(String, when: Bool)
        case encoding
        /// KeeTrayTOTP's `30;6`, or `30;S` for Steam.
        case traySettings
        /// Part of the code for some authenticators, and only another secret in a password manager.
        case pin
        /// A parameter such as `epoch`, which would change the codes in a way that checkem cannot follow.
        case unsupported
        /// Something that looks important, and is known not to be.
        case ignored
    }

    let name: String
    var meaning: Meaning?
    var value: String = ""

    init(name: String) {
        self.name = name.trimmed
        meaning = Meaning(named: self.name)
    }

    func holding(_ value: String) -> Field {
        var field = self
        field.value = value
        return field
    }

    var isFilled: Bool { !value.trimmed.isEmpty }
    var isKey: Bool { if case .key = meaning { true } else { false } }
    var holdsURI: Bool {
        value.trimmed.utf8.prefix(10).map { $0 | 0x20 }.starts(with: "otpauth".utf8) && value.contains(text: "://")
    }

    /// The value as a flag, or nil if it is not one.
    var flag: Bool? {
        ["true": true, "1": true, "yes": true, "false": false, "0": false, "no": false][value.trimmed.lowercased()]
    }
}

extension Field.Meaning {
    /// The one table of field names, in lower case and with only the letters and digits.
    private static let names: [(meaning: Self, names: [String])] = [
        (
            .key(.usual),
            [
                "otpauth", "otpauthurl", "otpauthuri", "tfckeeper", "decryptedseed", "decryptedsecret", "base32",
                "secretbase32", "base32secret",
            ]
        ),
        (.key(.hex), ["secrethex", "hexsecret", "keyhex", "hexkey", "seedhex", "hexseed"]),
        (.key(.base64), ["secretbase64", "base64secret"]),
        (.key(.utf8), ["timeotpsecret", "hmacotpsecret"]),
        (.likelyKey, ["secret", "secretkey", "key", "seed", "sharedsecret", "setupkey", "2fa", "mfa"]),
        (.link, ["uri", "url", "link", "qr", "qrcode"]),
        (.unreadableKey, ["encryptedseed", "encryptedsecret", "encdata", "secretseed"]),
        (.password, ["password", "loginpassword", "pwd", "pass", "passwd", "passphrase", "kennwort", "passwort"]),
        (.title, ["title", "name", "label", "nickname"]),
        (.issuer, ["issuer", "issuername", "service", "provider"]),
        (.user, ["username", "loginusername", "account", "accountname", "user", "login", "upn"]),
        (.email, ["email"]),
        (.note, ["notes", "note", "extra", "additionalinfo", "comment", "comments"]),
        (.folder, ["folder", "category", "collections", "grouping"]),
        (.group, ["group"]),
        (.tags, ["tags", "groups", "folders"]),
        (.rank, ["index", "order", "position"]),
        (.isBinned, ["trashed", "deleted", "istrashed", "isdeleted"]),
        (.parameter(.type), ["encoder"]),
        (.parameter(.period), ["timeinterval"]),
        (.possibleParameter(.digits), ["size", "length"]),
        (.possibleParameter(.algorithm), ["hash", "digest"]),
        (.possibleParameter(.period), ["duration", "ttl"]),
        (.typeFlag("steam", when: true), ["steam", "issteam"]),
        (.typeFlag("hotp", when: true), ["ishotp", "counterbased", "iscounterbased"]),
        (.typeFlag("hotp", when: false), ["istotp", "timebased", "istimebased"]),
        (.traySettings, ["totpsettings"]),
        (.pin, ["pin"]),
        (.unsupported, ["t0", "encrypted", "isencrypted"]),
        // 2FAuth keeps the URI that an account was added with, whatever has been edited since.
        (.ignored, ["legacyuri"]),
    ]
    private static let byName: [String: Self] = Dictionary(names.flatMap { row in row.names.map { ($0, row.meaning) } })
    { $1 }

    /// What starts a name that is about codes, and what then says that it is their key, as in `TOTP Secret`.
    private static let codeWords: [String] = [
        "logintotp", "timeotp", "hmacotp", "totp", "hotp", "otp", "2fa", "twofactor", "twofa", "mfa", "tfa", "onetime",
        "authenticator",
    ]
    private static let keyWords: Set<String> = ["", "url", "uri", "code", "password", "token"]

    /// Parts of a name, as in "Number of digits", that suggest a parameter.
    private static let hints: [(meaning: Self, parts: [String])] = [
        (.encoding, ["encoding", "secretformat", "keyformat"]),
        (
            .unsupported,
            [
                "epoch", "offset", "skew", "drift", "timeshift", "correction", "alphabet", "charset", "trunc",
                "checksum", "ocra", "starttime", "initialtime",
            ]
        ),
        (.possibleParameter(.digits), ["digit", "codelen", "tokenlen", "codesize"]),
        (
            .possibleParameter(.period),
            ["period", "second", "interval", "step", "refresh", "validity", "validfor", "lifetime", "rotat"]
        ),
        (.possibleParameter(.algorithm), ["algo", "hash", "hmac", "crypto"]),
        (.possibleParameter(.counter), ["counter", "movingfactor"]),
        (.possibleParameter(.type), ["type", "mode", "kind"]),
    ]

    init?(named text: String) {
        let name = Self.plain(text)
        let rest = Self.codeWords.lazy.compactMap(name.after(prefix:)).first
        let hint = { Self.hints.first { $0.parts.contains(where: name.contains(text:)) }?.meaning }
        let parameter = { CodeParameter(called: rest ?? name).map(Self.parameter) }
        guard let meaning = Self.byName[name] ?? rest.flatMap(Self.key(called:)) ?? parameter() ?? hint() else {
            return nil
        }
        self = meaning
    }

    /// A name in lower case with only its letters and digits, or empty for text that cannot be a field's name.
    static func plain(_ text: String) -> String {
        guard text.utf8.count <= 40, !text.contains(where: "=%&".contains) else { return "" }
        // A unit may follow, as in "Period (s)", or Keeper's number, as in "$oneTimeCode::1".
        let title = text.cut(at: "(")?.before ?? text.cut(at: "::")?.before ?? text
        let unit = text.cut(at: "(")?.after.lowercased().filter(\.isLetter) ?? ""
        return String(utf8: title.utf8.filter { $0.isLetter || $0.isDigit }).lowercased() + (unit == "hex" ? unit : "")
    }

    private static func key(called rest: String) -> Self? {
        if keyWords.contains(rest) || byName[rest] == .likelyKey { return .key(.usual) }
        if case .key = byName[rest] { return byName[rest] }
        return nil
    }
}
