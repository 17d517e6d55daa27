/// One record of any file, as its fields. It may hold a password, so it is never shown.
struct KeyRecord {
    /// What a `type` says of an item, as Bitwarden's does, and not of its codes.
    private static let itemTypes: Set<String> = [
        "login", "password", "note", "alias", "card", "identity", "otp", "2fa", "authenticator",
    ]
    /// What other apps call the types. The last three are the Authenticator extension's.
    private static let types: [String: String] = [
        "timebased": "totp", "counterbased": "hotp", "steamtotp": "steam", "hex": "totp", "hhex": "hotp",
        "battle": "totp",
    ]
    /// The values with which a parameter changes nothing.
    private static let neutralValues: Set<String> = ["0", "0.0", "false", "no", "null", "none", "00:00:00"]

    /// The fields, empty ones too. Of two with one meaning, the first counts.
    let fields: [Field]
    /// What the record is called from outside, for one that has no name of its own.
    var outerName: String = ""

    /// The fields that hold the record's key.
    var keys: [Field] {
        let hasKeyField = fields.contains(where: \.isKey)
        let certain = fields.filter { field in
            let mayBeURI = [.link, .likelyKey].contains(field.meaning) || (field.meaning == nil && !hasKeyField)
            return ((field.isKey || field.meaning == .unreadableKey) && field.isFilled) || (mayBeURI && field.holdsURI)
        }
        guard !hasKeyField, !hasPassword else { return certain }

        let likely = filled(.likelyKey).filter { !$0.holdsURI }
        let evident = likely.filter(\.value.isEvidentlyKey)
        guard certain.isEmpty, evident.isEmpty else { return certain + evident }
        // A short `key` is more often a record's id.
        return likely.filter { describesCodes || $0.value.utf8.count >= 10 || Field.Meaning.plain($0.name) != "key" }
            .suffix(1)
    }

    var hasPassword: Bool { fields.contains { $0.meaning == .password } }
    var title: String { value(.issuer).nonEmpty ?? value(.title) }
    var rank: Int? { Int(value(.rank)) }

    var isBinned: Bool { filled(.isBinned).contains { $0.flag == true } || KeePassGroup(path: value(.group)).isInBin }

    var mentionsKey: Bool {
        fields.contains { $0.meaning != .password && $0.meaning != .ignored && $0.value.mentionsKey }
    }

    /// Which field is taken for what, as in "`service` as the issuer".
    var reading: [String] {
        let others: [(Field.Meaning, String)] =
            [(.issuer, "issuer"), (.title, "name"), (.user, "user name")]
            + CodeParameter.allCases.map { (.parameter($0), $0.rawValue) }
        let roles =
            keys.map { ($0, "key") } + others.compactMap { meaning, role in filled(meaning).first.map { ($0, role) } }
        return roles.map { "\($0.name.quotedForError) as the \($1)" }
    }

    func draft() throws -> AccountDraft {
        var draft = try draftOfKeys()
        for field in fields where field.isFilled { try apply(field, to: &draft) }
        if draft.type == nil, let counter = Int(draft.counter ?? ""), counter > 0 { draft.type = "hotp" }

        // Only KeePassXC's export has a `Group`. Its URIs have "none" where there is no user name.
        if fields.contains(where: { $0.meaning == .group }) {
            if draft.name == "none", value(.user).isEmpty { draft.name = "" }
            draft.secret = draft.secret.asKeePassXCReadsIt
        }

        let folders = [value(.folder).after(prefix: "/") ?? value(.folder), KeePassGroup(path: value(.group)).name]
        draft.groups = (folders + filled(.tags).flatMap(\.value.asTags)).compactMap(\.trimmed.nonEmpty)
        draft.note = value(.note)
        try checkDoubts(about: draft)
        return draft
    }

    private func filled(_ meaning: Field.Meaning) -> [Field] { fields.filter { $0.meaning == meaning && $0.isFilled } }

    private func value(_ meaning: Field.Meaning) -> String { filled(meaning).first?.value ?? "" }

    /// Whether the record has something that only an authenticator's would, so that its `secret` is no password.
    private var describesCodes: Bool {
        [.digits, .period, .counter].contains { !value(.parameter($0)).isEmpty }
            || value(.parameter(.type)).lowercased().hasSuffix("otp")
            || ["hex", "hhex", "battle", "steam"].contains(value(.parameter(.type)))
    }

    /// The site and the user. Where there is an issuer, `name` is the user's.
    private var label: (title: String, user: String) {
        let names = (filled(.issuer).prefix(1) + filled(.title)).map(\.value)
        let user = value(.user).nonEmpty ?? value(.email).nonEmpty ?? names.dropFirst().first ?? ""
        guard let title = names.first else {
            let parts = Label.split(user, issuer: nil)
            return (parts.issuer.nonEmpty ?? (user.isEmpty ? outerName : ""), parts.name)
        }
        return (title, user == title && value(.user).isEmpty ? "" : user)
    }

    /// A record may have both a URI and the bare key, and the URI says more.
    private func draftOfKeys() throws -> AccountDraft {
        let drafts = try keys.sorted { $0.holdsURI && !$1.holdsURI }.map(draft(ofKey:))
        guard let draft = drafts.first else { throw AccountError.emptySecret }
        for other in drafts.dropFirst()
        where try other.validated().generator.secret != draft.validated().generator.secret {
            throw Failure("two of its fields hold different keys", remedy: "empty the one that is out of date")
        }
        return draft
    }

    private func draft(ofKey field: Field) throws -> AccountDraft {
        guard field.meaning != .unreadableKey else {
            throw Failure(
                "its key, in \(field.name.quotedForError), is encrypted or of that app's own kind",
                remedy: "export it again with no password, or set the site up again")
        }
        if field.meaning == .likelyKey, !field.holdsURI, !field.value.isEvidentlyKey, !describesCodes {
            throw Failure(
                "\(field.name.quotedForError) may hold a password, and not a key",
                remedy: "if it is a key, call that field `totp`")
        }

        var draft = try AccountDraft(field: field.value, title: label.title, user: label.user)
        if case .key(let encoding) = field.meaning, !field.holdsURI {
            draft.secret = encoding.key(field.value) ?? draft.secret
        }
        if ["hotp", "hmacotp"].contains(where: Field.Meaning.plain(field.name).hasPrefix) {
            draft.fillIn(.type, with: "hotp")
        }
        return draft
    }

    private func apply(_ field: Field, to draft: inout AccountDraft) throws {
        let value = field.value.trimmed
        let word = value.lowercased().filter { $0.isLetter || $0.isNumber }
        let cannotFollow = { AccountError.unsupportedParameter(field.name) }

        switch field.meaning {
        case .parameter(.type) where Self.itemTypes.contains(word) || (word == "1" && hasPassword): break
        case .parameter(.type):
            draft.fillIn(.type, with: Self.types[word] ?? value)
            if word.hasSuffix("hex") { draft.secret = draft.secret.asHex }
            if word == "battle" { draft.digits = "8" }
        // No site has such a period in seconds, but some apps count in milliseconds.
        case .parameter(.period) where Int(value).map({ $0 >= 10_000 && $0 % 1000 == 0 }) == true: throw cannotFollow()
        case .parameter(let parameter): draft.fillIn(parameter, with: value)
        // A number as large as this is a date.
        case .possibleParameter(.period) where Int(value) ?? 0 > 1_000_000: break
        case .possibleParameter(let parameter):
            draft.doubts.append(DoubtfulParameter(parameter, value: Self.types[word] ?? value))
        case .typeFlag(let type, let setting): if field.flag == setting { draft.fillIn(.type, with: type) }
        case .traySettings: try draft.fillIn(traySettings: value)
        case .encoding:
            guard ["base32", "hex"].contains(word) else { throw cannotFollow() }
            if word == "hex" { draft.secret = draft.secret.asHex }
        case .pin where !hasPassword, .unsupported:
            if !Self.neutralValues.contains(value.lowercased()) { throw cannotFollow() }
        case nil where (try? Algorithm(named: value)) != nil:
            draft.doubts.append(DoubtfulParameter(.algorithm, value: value))
        default: break
        }
    }

    /// Names the fields behind a doubt, which `validated` knows only by its parameter.
    private func checkDoubts(about draft: AccountDraft) throws(Failure) {
        guard !draft.doubts.isEmpty,
            case .failure(.doubtfulParameter(let name)) = Result(catching: { () throws(AccountError) in
                try draft.validated()
            }),
            let parameter = CodeParameter(rawValue: name),
            let field = (filled(.possibleParameter(parameter)) + filled(.parameter(parameter)).reversed()).first
        else { return }
        throw Failure(
            "\(field.name.quotedForError) seems to give another value for \(name), so the codes are in doubt",
            remedy: "if it is right, make it the only one, and call it `\(name)`; if not, delete it")
    }
}

extension Field.Encoding {
    /// The key that is written in this way, or nil for the usual ways, which the text itself shows.
    fileprivate func key(_ text: String) -> KeyText? {
        switch self {
        case .usual: nil
        case .hex: .hex(text)
        case .base64: .base64(text.trimmed)
        case .utf8: .bytes(Array(text.utf8))
        }
    }
}

extension String {
    var asTags: [String] {
        components(separatedBy: ";", atMost: 50).flatMap { $0.components(separatedBy: ",", atMost: 50) }
    }
}

extension AccountDraft {
    /// Sets a parameter from a field, if the key or URI has not set it. If both give a value, they have to agree.
    fileprivate mutating func fillIn(_ parameter: CodeParameter, with value: String) {
        if self[parameter] == nil {
            self[parameter] = value
        } else {
            doubts.append(DoubtfulParameter(parameter, value: value))
        }
    }

    mutating func fillIn(traySettings text: String) throws(AccountError) {
        let parts = text.components(separatedBy: ";")
        guard parts.count >= 2 else { throw .unsupportedParameter("TOTP Settings") }

        fillIn(.period, with: parts[0])
        if parts[1] == "S" { fillIn(.type, with: "steam") } else { fillIn(.digits, with: parts[1]) }
        // A third part is either an algorithm, or the address of a time server.
        for part in parts.dropFirst(2) where !part.contains(text: "://") && !part.isEmpty {
            fillIn(.algorithm, with: part)
        }
    }
}
