/// What follows `otpauth://`, split into its parts and decoded.
struct KeyURI {
    let type: String
    let label: String
    /// The parameters that checkem understands, by their names in lower case.
    private(set) var own: [String: String] = [:]
    private(set) var unknown: [String: String] = [:]
    /// The names of all the parameters, in order.
    let names: [String]
    /// Whether the last value has spaces that are not encoded.
    let lastValueHasSpaces: Bool

    /// What ends a sentence or closes a bracket, and so can come with a URI that is copied out of prose.
    private static let sentenceMarks: String = ".,;:!?)]>\"'`*”’»"

    init(body: String) throws(AccountError) {
        guard let (path, queryText) = Self.splitAtQuery(body) else { throw .noSecretParameter }
        let (type, rawLabel) = path.cut(at: "/") ?? (path, "")
        guard !type.trimmed.isEmpty else { throw .unsupportedType(type) }

        self.type = type
        label = rawLabel.percentDecoded
        var query = try Query(queryText)
        Self.rejoinIssuer(in: &query, label: label)
        names = query.pairs.map(\.plainName)
        lastValueHasSpaces = query.pairs.last?.rawValue?.utf8.contains(where: \.isWhitespace) ?? false

        if query.isQuotedPrintable { throw .quotedPrintable }
        if body.hasSuffix("...") || body.hasSuffix("…") || isCutShort(query) { throw .uriCutShort }
        for pair in query.pairs { try take(pair) }
        try cleanEnding(rawValue: query.pairs.last?.rawValue ?? "")
    }

    /// The parameter that the URI ends in, and that text after the URI would run into.
    var lastName: String { names.last ?? "" }

    /// The issuer that the label gives.
    var labelPrefix: String? { label.cut(at: ":")?.before.trimmed.nonEmpty }

    /// Whether the label repeats the issuer, which shows that the issuer is whole.
    var labelConfirmsIssuer: Bool {
        guard let issuer = own["issuer"]?.trimmed.nonEmpty else { return false }
        return label.trimmed == issuer || label.trimmed.after(prefix: issuer)?.trimmed.hasPrefix(":") == true
    }

    private mutating func take(_ pair: Query.Pair) throws(AccountError) {
        let name = pair.plainName
        let value = pair.value
        guard Query.ownNames.contains(name) else {
            unknown[pair.name] = unknown[pair.name]?.nonEmpty ?? value
            return
        }
        guard let earlier = own[name]?.nonEmpty else {
            own[name] = value
            return
        }

        // Guessing between two keys or two lengths could give wrong codes for ever.
        if name != "issuer", !value.isEmpty, earlier.lowercased() != value.lowercased() {
            throw .conflictingParameter(name)
        }
    }

    /// Drops the punctuation of the sentence that the URI stood in, and refuses the rest of that sentence.
    private mutating func cleanEnding(rawValue: String) throws(AccountError) {
        guard let value = own[lastName] else { return }
        guard lastName == "issuer" else {
            own[lastName] = value.withoutFinal(Self.sentenceMarks)
            return
        }

        // "Fern Inc." is an issuer too, so only the label can tell.
        guard !labelConfirmsIssuer, let prefix = labelPrefix, let extra = value.trimmed.after(prefix: prefix) else {
            return
        }
        if extra.withoutFinal(Self.sentenceMarks).isEmpty {
            own[lastName] = prefix
        } else if rawValue.utf8.contains(where: { $0 <= 0x20 || $0 == UInt8(ascii: ",") }) {
            throw .textAfterURI
        }
    }

    /// Whether it ends where a value should follow, as in `&digits=` or `&dig`.
    private func isCutShort(_ query: Query) -> Bool {
        guard let last = query.pairs.last, query.pairs.count > 1, last.value.isEmpty, !lastName.isEmpty else {
            return false
        }

        let relevant = ["algorithm", "digits", "encoder", type.lowercased() == "hotp" ? "counter" : "period"]
        return relevant.contains { $0.hasPrefix(lastName) }
    }

    /// Repairs `issuer=AT&T`, where the label shows that the `&` belongs to the name.
    private static func rejoinIssuer(in query: inout Query, label: String) {
        guard let index = query.pairs.firstIndex(where: { $0.plainName == "issuer" }) else { return }

        while index + 1 < query.pairs.count, query.pairs[index + 1].rawValue == nil {
            var joined = query.pairs[index]
            joined.rawValue = (joined.rawValue ?? "") + "&" + query.pairs[index + 1].rawName
            guard label.utf8.starts(with: joined.value.utf8) else { return }

            query.pairs.replaceSubrange(index...index + 1, with: [joined])
        }
    }

    /// Splits at the first `?`, unless the label has unescaped ones of its own.
    private static func splitAtQuery(_ body: String) -> (path: String, query: String)? {
        let pieces = body.components(separatedBy: "?", atMost: 600)
        guard pieces.count > 1 else { return nil }

        let start = pieces.dropFirst().firstIndex { $0.contains(text: "=") } ?? 1
        return (pieces[..<start].joined(separator: "?"), pieces[start...].joined(separator: "?"))
    }
}
