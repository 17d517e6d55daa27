import Text

extension AccountDraft {
    /// Far more than any real URI, even one with a logo inside.
    public static let uriSizeLimit: Int = 256 << 10

    private static let ownParameters: [String] = [
        "secret", "issuer", "algorithm", "digits", "period", "counter", "encoder", "steam",
    ]

    /// Reads a key URI as real sites write them. It splits first and decodes afterwards, once.
    public init(uri: String) throws(AccountError) {
        guard uri.utf8.count <= Self.uriSizeLimit else { throw .uriTooLong }
        guard let (scheme, rest) = Self.undecorated(uri).cut(at: "://") else { throw .notAKeyURI }
        switch scheme.lowercased() {
        case "otpauth", "apple-otpauth":
            try self.init(keyURIBody: rest)
        case "steam":
            self.init(secret: .base32(rest.percentDecoded))
            (type, issuer) = ("steam", "Steam")
        case "motp": throw .unsupportedType("motp")
        case "http", "https", "market", "itms-apps": throw .webLink
        case "phonefactor", "ms-msa", "msauth": throw .pushEnrolment
        default: throw .notAKeyURI
        }
    }

    /// The URI without the quotes, brackets or barcode reader's prefix that it was pasted with.
    public static func undecorated(_ uri: String) -> String {
        var text = uri.trimmed
        for (open, close) in [("\"", "\""), ("'", "'"), ("<", ">")] where text.hasPrefix(open) && text.hasSuffix(close)
        {
            text = text.dropFirst().dropLast().trimmed
        }
        return text.after(prefix: "QR-Code:") ?? text
    }

    private init(keyURIBody body: String) throws(AccountError) {
        guard let (path, query) = Self.splitAtQuery(body) else { throw .noSecretParameter }
        let parameters = try Self.parameters(in: query)
        let own = { (name: String) in parameters[name] }
        guard let key = own("secret") else { throw .noSecretParameter }
        let (type, label) = path.cut(at: "/") ?? (path, "")
        guard !type.trimmed.isEmpty else { throw .unsupportedType(type) }

        self.init(secret: .base32(key))
        (issuer, name) = Label.split(label.percentDecoded, issuer: own("issuer"))
        (algorithm, digits, period, counter) = (own("algorithm"), own("digits"), own("period"), own("counter"))
        otherParameters = parameters.filter { !Self.ownParameters.contains($0.key) }
        self.type = type
        let encoder = own("encoder")?.trimmed.lowercased().nonEmpty
        if let encoder, encoder != "steam" { throw .unsupportedType(encoder) }
        // Stratum marks Steam with a parameter that has no value.
        let hasSteamMark = own("steam").map { !["false", "0"].contains($0.lowercased()) } ?? false
        if type.lowercased() == "totp", encoder != nil || hasSteamMark || issuer.lowercased() == "steam" {
            self.type = "steam"
        }
    }

    /// Splits at the first `?`, unless the label has unescaped ones of its own.
    private static func splitAtQuery(_ body: String) -> (path: String, query: String)? {
        let pieces = body.pieces(separatedBy: "?", atMost: 600)
        guard pieces.count > 1 else { return nil }
        let start = pieces.dropFirst().firstIndex { $0.includes("=") } ?? 1
        return (pieces[..<start].joined(separator: "?"), pieces[start...].joined(separator: "?"))
    }

    /// A query's `name=value` pieces, with what HTML escaping, even repeated, made of each `&` undone.
    public static func pairs(in query: String) throws(AccountError) -> [String] {
        guard query.utf8.count(where: { $0 == UInt8(ascii: "&") }) < 100 else { throw .uriTooLong }
        return query.pieces(separatedBy: "&").compactMap { pair in
            var rest = pair.utf8[...]
            while let escape = ["amp;", "#38;", "#x26;"].first(where: {
                String(utf8: rest.prefix($0.count)).lowercased() == $0
            }) {
                rest = rest.dropFirst(escape.count)
            }
            return String(utf8: rest).nonEmpty
        }
    }

    private static func parameters(in query: String) throws(AccountError) -> [String: String] {
        var parameters: [String: String] = [:]
        for pair in try pairs(in: query) {
            let parts = pair.cut(at: "=") ?? (pair, "")
            let decode = { (text: String) in text.substituting("+", with: " ").percentDecoded }
            let (written, value) = (decode(parts.before).trimmed, decode(parts.after))
            let name = ownParameters.contains(written.lowercased()) ? written.lowercased() : written
            if let earlier = parameters[name]?.nonEmpty {
                // Guessing between two keys or two lengths could give wrong codes for ever.
                let shapesCodes = name != "issuer" && ownParameters.contains(name)
                if shapesCodes, !value.isEmpty, earlier.lowercased() != value.lowercased() {
                    throw .conflictingParameter(name)
                }
            } else {
                parameters[name] = value
            }
        }
        return parameters
    }
}

extension Account {
    public init(uri: String) throws(AccountError) { self = try AccountDraft(uri: uri).validated() }

    /// The key URI, in the form that the most apps read.
    public var uri: String {
        var parameters = [("secret", BinaryText.base32.text(generator.secret))]
        if !label.issuer.isEmpty { parameters.append(("issuer", label.issuer)) }
        parameters += [("algorithm", generator.algorithm.rawValue), ("digits", String(generator.digits))]
        if let period = generator.period { parameters.append(("period", String(period))) }
        if let counter = generator.counter { parameters.append(("counter", String(counter))) }
        parameters += otherParameters.sorted { $0.key < $1.key }
        // An empty prefix keeps a colon in the name from being read as the end of an issuer.
        let prefix = label.issuer.isEmpty && !label.name.includes(":") ? "" : label.issuer.percentEncoded + ":"
        let query = parameters.map { $0.percentEncoded + "=" + $1.percentEncoded }.joined(separator: "&")
        return "otpauth://\(generator.type)/\(prefix)\(label.name.percentEncoded)?\(query)"
    }
}
