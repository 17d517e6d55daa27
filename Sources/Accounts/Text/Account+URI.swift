extension Account {
    package init(uri: String) throws(AccountError) { self = try AccountDraft(uri: uri).validated() }

    /// The key URI, in the form that the most apps read.
    package var uri: String {
        // An empty prefix keeps a colon in the name from being read as the end of an issuer.
        let needsPrefix = !label.issuer.isEmpty || label.name.contains(text: ":")
        let prefix = needsPrefix ? label.issuer.percentEncoded + ":" : ""

        let query = parameters.map { $0.name.percentEncoded + "=" + $0.value.percentEncoded }.joined(separator: "&")
        return "otpauth://\(generator.type)/\(prefix)\(label.name.percentEncoded)?\(query)"
    }

    private var parameters: [(name: String, value: String)] {
        var parameters = [("secret", BinaryText.base32.text(generator.secret))]
        if !label.issuer.isEmpty { parameters.append(("issuer", label.issuer)) }
        parameters.append(("algorithm", generator.algorithm.rawValue))
        parameters.append(("digits", String(generator.digits)))

        switch generator.pace {
        case .timed(let period): parameters.append(("period", String(period.seconds)))
        case .counted(let counter): parameters.append(("counter", String(counter)))
        }

        // KeePassXC ignores the type, and knows Steam only by this.
        if generator.kind == .steam { parameters.append(("encoder", "steam")) }
        return parameters + otherParameters.filter(isHarmless).sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
    }

    /// Whether a kept parameter is safe to export. One such as `algo=SHA256` must not contradict the real ones.
    private func isHarmless(name: String, value: String) -> Bool {
        guard let doubts = try? AccountDraft.doubts(aboutUnknown: name, value: value) else { return false }
        return !doubts.contains { $0.contradicts(generator) }
    }
}
