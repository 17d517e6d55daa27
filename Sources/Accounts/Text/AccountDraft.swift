/// An account as a URI or another app describes it, before anything is checked. Nil means the usual value.
package struct AccountDraft: Sendable {
    package var issuer: String = ""
    package var name: String = ""
    package var secret: KeyText
    package var type: String?
    package var algorithm: String?
    package var digits: String?
    package var period: String?
    package var counter: String?
    package var note: String = ""
    package var groups: [String] = []
    package var alias: String?
    package var offset: Duration = .zero
    package var otherParameters: [String: String] = [:]
    package var doubts: [DoubtfulParameter] = []

    package init(secret: KeyText) { self.secret = secret }

    /// The label, with the issuer only once. Many apps keep the whole label in the name, beside the issuer.
    package var label: Label {
        let prefix = issuer.trimmed.lowercased() + ":"
        var rest = name.trimmed
        while prefix != ":", rest.lowercased().hasPrefix(prefix), rest.count > prefix.count {
            rest = rest.dropFirst(prefix.count).trimmed
        }
        return Label(issuer: issuer, name: rest)
    }

    /// Whether the account that `validated` gave seems to have lost a character of its key.
    package func secretLooksCut(in account: Account) -> Bool { secret.looksCut(decodedAs: account.generator.secret) }

    package func validated() throws(AccountError) -> Account {
        if isSteamInDisguise || (isBareKey && label.issuer.lowercased() == "steam") {
            var steam = self
            try steam.inferSteam()
            return try steam.validated()
        }

        let kind = try kind()
        let hash = try Algorithm(named: Self.given(algorithm) ?? Algorithm.sha1.rawValue)
        let length = try Self.number(kind == .steam ? nil : digits, or: 6, else: .unsupportedDigits(nil))
        let key = try secret.decoded(forSteam: kind == .steam)
        let generator = try Generator(kind: kind, secret: key, algorithm: hash, digits: length, offset: offset)

        if let doubt = doubts.first(where: { $0.contradicts(generator) }) {
            throw .doubtfulParameter(doubt.parameter.rawValue)
        }
        if isBareKey, let number = Self.given(counter).flatMap(Int.init(spreadsheetNumber:)), number > 0 {
            // A counter that has moved suggests HOTP, but nothing says so.
            throw .doubtfulParameter(CodeParameter.type.rawValue)
        }
        try label.checkLength()

        var account = Account(
            label: label, generator: generator, note: note, groups: groups, otherParameters: otherParameters)
        account.alias = alias
        return account
    }

    /// Whether the key came with nothing to say what kind of codes it makes.
    private var isBareKey: Bool {
        switch secret {
        case .field, .loose: Self.given(type) == nil
        case .base32, .hex, .base64, .bytes: false
        }
    }

    /// Whether this is a Steam account written as five-digit TOTP, as apps with no Steam type do.
    /// No other site uses five digits.
    private var isSteamInDisguise: Bool {
        let site = label.issuer.nonEmpty ?? label.name
        return Self.given(digits).flatMap(Int.init(spreadsheetNumber:)) == 5
            && site.lowercased().contains(text: "steam")
            && (try? kind()) == .totp(period: .usual)
    }

    /// Sets the type to Steam, for an account whose issuer is Steam. Throws if the parameters describe other codes.
    mutating func inferSteam() throws(AccountError) {
        let steamValues: [CodeParameter: [String]] = [.algorithm: ["sha1"], .digits: ["5", "6"], .period: ["30"]]
        for (parameter, values) in steamValues {
            guard let value = Self.given(self[parameter])?.lowercased().filter({ $0 != "-" }) else { continue }
            guard values.contains(where: value.hasSuffix) else { throw .steamOrNot }
        }
        type = "steam"
    }

    private func kind() throws(AccountError) -> Generator.Kind {
        let word = Self.given(type) ?? "totp"
        // Ente has written the name of its enum, as in `Type.totp`.
        switch word.lowercased().components(separatedBy: ".").last {
        case "totp":
            return .totp(period: try Period(seconds: Self.number(period, or: 30, else: .unsupportedPeriod(nil))))
        case "hotp": return .hotp(counter: try Self.number(counter, or: 0, else: .unsupportedCounter))
        case "steam": return .steam
        default: throw .unsupportedType(word)
        }
    }

    /// The trimmed value, or nil if it is blank or `null`, which Ente writes for a value that it does not have.
    static func given(_ value: String?) -> String? {
        value?.trimmed.nonEmpty.flatMap { $0.lowercased() == "null" ? nil : $0 }
    }

    private static func number(_ value: String?, or usual: Int, else problem: AccountError) throws(AccountError) -> Int
    {
        guard let text = given(value) else { return usual }
        guard let number = Int(spreadsheetNumber: text) else { throw problem }
        return number
    }
}

extension Int {
    /// A whole number, which a spreadsheet may have rewritten as `30.0`.
    init?(spreadsheetNumber text: String) {
        let (whole, fraction) = text.cut(at: ".") ?? (text, "0")
        guard let number = Int(whole), Int(fraction) == 0 else { return nil }
        self = number
    }
}
