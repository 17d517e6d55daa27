extension AccountDraft {
    /// The size limit of a URI, in bytes. It is far more than any real URI needs, even one with a logo inside.
    package static let uriSizeLimit: Int = 256 << 10
    /// Parameters that would change the codes in a way that checkem cannot follow, with the values that change nothing.
    package static let unsupportedParameters: [String: [String]] = [
        "t0": ["0"], "epoch": ["0"], "offset": ["0"], "timeoffset": ["0"], "timecorrection": ["0", "00:00:00"],
        "encoding": ["base32"],
    ]

    /// Reads a key URI that has nothing around it. It splits first and decodes afterwards, once.
    package init(bareURI uri: String) throws(AccountError) {
        guard uri.utf8.count <= Self.uriSizeLimit else { throw .uriTooLong }
        guard let (scheme, body) = uri.cut(at: "://") else { throw .notAKeyURI }

        switch scheme.lowercased() {
        case "otpauth", "apple-otpauth":
            try self.init(KeyURI(body: body))
        case "steam":
            self.init(secret: KeyText(lastValue: body.percentDecoded, hasRawSpaces: body.contains(text: " ")))
            type = "steam"
            issuer = "Steam"
        default:
            throw AccountError(explaining: uri)
        }
    }

    private init(_ uri: KeyURI) throws(AccountError) {
        guard let key = uri.own["secret"] else { throw .noSecretParameter }
        if let inner = Query.ownParameter(inside: key) { throw .unsplitParameter(inner.name) }

        let isLast = uri.lastName == "secret"
        self.init(secret: isLast ? KeyText(lastValue: key, hasRawSpaces: uri.lastValueHasSpaces) : .base32(key))
        type = uri.type
        for parameter in CodeParameter.allCases where parameter != .type {
            self[parameter] = uri.own[parameter.rawValue]
        }

        try readLabel(of: uri)
        try readSteamMarks(of: uri)
        try readWinAuthMarks(of: uri)

        otherParameters = uri.unknown
        for (name, value) in uri.unknown { doubts += try Self.doubts(aboutUnknown: name, value: value) }
    }

    private mutating func readLabel(of uri: KeyURI) throws(AccountError) {
        let givenIssuer = uri.own["issuer"]
        doubts += try Self.doubts(inside: uri.label) + Self.doubts(inside: givenIssuer ?? "")

        // Ente once wrote `issuer=Fernperiod=30`. If the period is another, the doubt above stops the entry.
        let cleanIssuer = givenIssuer.flatMap(Query.ownParameter(inside:))?.before.withoutFinal("&;?, ") ?? givenIssuer
        (issuer, name) = Label.split(uri.label, issuer: cleanIssuer)

        // A site that encodes nothing has its `+` read as a space in the query, and not in the label.
        guard let (prefix, rest) = uri.label.cut(at: ":"), prefix.contains(text: "+"),
            prefix.replacingOccurrences(of: "+", with: " ").trimmed == issuer
        else { return }

        let joinsWords = !prefix.components(separatedBy: "+").contains { $0.isEmpty || $0.trimmed != $0 }
        if !joinsWords { issuer = prefix.trimmed }
        name = rest.trimmed
    }

    /// Handles WinAuth's quirks: it exports Trion's own kind of code as TOTP, and the HOTP counter that it last used.
    private mutating func readWinAuthMarks(of uri: KeyURI) throws(AccountError) {
        if digits == "8", [issuer, uri.unknown["icon"]].contains("Trion") { throw .unsupportedType("Trion") }

        let isWinAuth = uri.names.starts(with: ["secret", "digits"]) && uri.unknown["icon"] != nil
        if isWinAuth, uri.type == "hotp" { advancePastLastUsedCounter() }
    }

    /// Adds one to the HOTP counter, for apps that store that of the last code. checkem stores that of the next.
    package mutating func advancePastLastUsedCounter() {
        if let last = Int(counter ?? "0"), (0..<Int.max).contains(last) { counter = String(last + 1) }
    }

    private mutating func readSteamMarks(of uri: KeyURI) throws(AccountError) {
        let encoder = uri.own["encoder"]?.trimmed.lowercased().nonEmpty
        if let encoder, encoder != "steam" { throw .unsupportedType(encoder) }

        // Stratum's mark is a parameter with no value.
        let hasFlag = uri.own["steam"].map { !["false", "0"].contains($0.lowercased()) } ?? false
        guard uri.type.lowercased() == "totp" else { return }

        if encoder != nil || hasFlag {
            type = "steam"
        } else if issuer.lowercased() == "steam" {
            try inferSteam()
        }
    }

    /// The doubts that an unknown parameter raises. Such a parameter is otherwise only kept for export.
    static func doubts(aboutUnknown name: String, value: String) throws(AccountError) -> [DoubtfulParameter] {
        if let neutral = unsupportedParameters[name.lowercased()], !(neutral + [""]).contains(value.lowercased()) {
            throw .unsupportedParameter(name.lowercased())
        }
        // Ente's own fields are JSON, in which a note may say anything.
        if value.hasPrefix("{") { return [] }

        var found = try doubts(inside: name) + doubts(inside: value)
        if let parameter = CodeParameter(resembling: name) { found.append(DoubtfulParameter(parameter, value: value)) }
        if (try? Algorithm(named: value)) != nil { found.append(DoubtfulParameter(.algorithm, value: value)) }

        // As in `digits:8`, which has lost its `=`.
        for parameter in CodeParameter.allCases where value.isEmpty {
            guard let rest = name.lowercased().after(prefix: parameter.rawValue) else { continue }
            found.append(DoubtfulParameter(parameter, value: String(rest.drop { !$0.isLetter && !$0.isNumber })))
        }
        return found
    }

    /// The parameters that have lost their `&`, and so ended up inside another part of the URI.
    private static func doubts(inside text: String) throws(AccountError) -> [DoubtfulParameter] {
        var doubts: [DoubtfulParameter] = []
        var rest = text.percentDecoded

        while let inner = Query.ownParameter(inside: rest) {
            let name = inner.name
            let after = inner.after
            guard !["secret", "encoder"].contains(name), doubts.count < 10 else { throw .unsplitParameter(name) }

            let value = after.prefix { $0.isLetter || $0.isNumber || $0 == "-" }
            let isNumeric = name != CodeParameter.algorithm.rawValue
            if let parameter = CodeParameter(rawValue: name) {
                doubts.append(
                    DoubtfulParameter(parameter, value: String(isNumeric ? value.prefix(while: \.isNumber) : value)))
            } else {
                doubts.append(DoubtfulParameter(.type, value: name))
            }
            rest = after
        }
        return doubts
    }
}
