import Support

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
