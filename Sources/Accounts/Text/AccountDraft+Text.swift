extension AccountDraft {
    /// Reads text that holds one key URI, and at most some decoration around it.
    package init(uri text: String) throws(AccountError) {
        guard let entry = try Self.soleEntry(in: text) else { throw AccountError(explaining: text) }
        try self.init(entry)
    }

    /// Reads what a person types or pastes for one account: a URI, a KeeOtp string or a bare key.
    package init(typed text: String, title: String = "", user: String = "") throws(AccountError) {
        try self.init(text, title: title, user: user, bareKey: KeyText.loose)
    }

    /// Reads a URI, a KeeOtp string or a bare key from a password manager's field, whose end is also the key's end.
    package init(field text: String, title: String = "", user: String = "") throws(AccountError) {
        try self.init(text, title: title, user: user, bareKey: KeyText.field)
        if case .loose(let key) = secret, KeyLayout(key).isExactEncoding { secret = .field(key) }
    }

    /// Reads a URI, a KeeOtp string or a bare key. The item's title and user name fill in what the text lacks.
    private init(_ text: String, title: String, user: String, bareKey: (String) -> KeyText) throws(AccountError) {
        if let entry = try Self.soleEntry(in: text) {
            try self.init(entry)
        } else if text.contains(text: "://") {
            throw AccountError(explaining: text)
        } else {
            self.init(secret: bareKey(text.trimmed.withoutQuotes))
        }

        if issuer.isEmpty || text.trimmed.lowercased().hasPrefix("steam:") { issuer = title.trimmed.nonEmpty ?? issuer }
        if name.isEmpty { name = user }
    }

    package init(_ content: TextEntry.Content) throws(AccountError) {
        switch content {
        case .uri(let uri): try self.init(bareURI: uri)
        case .parameterList(let text): try self.init(parameterList: text)
        case .unreadable(let error): throw error
        case .other(let text): throw AccountError(explaining: text)
        }
    }

    /// The one URI or KeeOtp string in the text, or nil if it has neither.
    private static func soleEntry(in text: String) throws(AccountError) -> TextEntry.Content? {
        guard text.utf8.count <= uriSizeLimit else { throw .uriTooLong }

        var entries: [TextEntry.Content] = []
        TextEntry.forEach(in: text) { entries.append($0.content) }
        let isOther = { (content: TextEntry.Content) in if case .other = content { true } else { false } }
        if entries.allSatisfy(isOther) { return nil }

        guard entries.count == 1 else { throw .textAfterURI }
        return entries.first
    }
}

extension AccountError {
    /// Why text that has no key URI is no account, as exactly as can be said.
    init(explaining text: String) {
        let lowercase = String(text.prefix(2000)).lowercased()
        let scheme = lowercase.cut(at: ":/")?.before.reversed().prefix { $0.isLetter || $0 == "-" }.reversed()

        switch scheme.map({ String($0) }) {
        case nil, "", "otpauth", "otpauth-migration": self = .notAKeyURI
        case "motp": self = .unsupportedType("motp")
        case "phonefactor", "ms-msa", "msauth": self = .pushEnrolment
        case "fido": self = .otherApp("a passkey")
        case "duo": self = .otherApp("Duo Mobile")
        case "oktaverify": self = .otherApp("Okta Verify")
        case "authy": self = .otherApp("Authy")
        case "https" where lowercase.contains(text: ".duosecurity.com/"): self = .otherApp("Duo Mobile")
        case "http", "https", "market", "itms-apps": self = .webLink
        case .some: self = lowercase.contains(text: "secret=") ? .notAKeyURI : .otherApp("another app")
        }
    }
}

extension String {
    package var withoutQuotes: String {
        let pairs = ["\"\"", "''", "``", "“”", "‘’"]
        guard count > 2, let first, let last, pairs.contains(String([first, last])) else { return self }
        return dropFirst().dropLast().trimmed
    }
}

extension AccountDraft {
    /// Whether the text is parameters with no URI around them, as KeeOtp's `key=…&step=60&size=8` is.
    static func isParameterList(_ text: String) -> Bool {
        guard let query = try? Query(text) else { return false }
        return query.pairs.first?.rawValue != nil
            && query.pairs.first?.name.utf8.allSatisfy(\.isLetter) == true
            && query.pairs.contains { ["key", "secret"].contains($0.plainName) && $0.rawValue != nil }
    }

    /// Reads a KeeOtp parameter list. Every parameter in it affects the codes, so an unknown one is an error.
    init(parameterList text: String) throws(AccountError) {
        let query = try Query(text)
        if query.isQuotedPrintable { throw .quotedPrintable }

        var values: [String: String] = [:]
        for pair in query.pairs {
            let name = pair.plainName == "secret" ? "key" : CodeParameter(called: pair.name)?.rawValue ?? pair.plainName
            guard pair.rawValue?.isEmpty == false || name == "key" else { throw .uriCutShort }
            guard values.updateValue(pair.value, forKey: name) == nil else { throw .conflictingParameter(name) }
        }

        let key = values.removeValue(forKey: "key") ?? ""
        switch values.removeValue(forKey: "encoding")?.lowercased() ?? "base32" {
        case "base32": self.init(secret: KeyText(lastValue: key, hasRawSpaces: text.contains(text: " ")))
        case "hex": self.init(secret: .hex(key))
        case "base64": self.init(secret: .base64(key.replacingOccurrences(of: " ", with: "+")))
        default: throw .unsupportedParameter("encoding")
        }

        issuer = values.removeValue(forKey: "issuer") ?? ""
        for parameter in CodeParameter.allCases { self[parameter] = values.removeValue(forKey: parameter.rawValue) }
        if values["encoder"]?.lowercased() == "steam" {
            values["encoder"] = nil
            type = "steam"
        }

        for (name, value) in values where Self.unsupportedParameters[name]?.contains(value) != true {
            throw .unsupportedParameter(name)
        }
    }
}
