import Encodings
import OneTimeCodes
import Text

extension Account {
    package init(uri: String) throws(AccountError) { self = try AccountDraft(uri: uri).validated() }

    /// The key URI, in the form that the most apps read.
    package var uri: String {
        var parameters = [("secret", BinaryText.base32.text(generator.secret))]
        if !label.issuer.isEmpty { parameters.append(("issuer", label.issuer)) }
        parameters += [("algorithm", generator.algorithm.rawValue), ("digits", String(generator.digits))]
        switch generator.pace {
        case .timed(let period): parameters.append(("period", String(period.seconds)))
        case .counted(let counter): parameters.append(("counter", String(counter)))
        }
        // KeePassXC ignores the type, and knows Steam only by this.
        if generator.kind == .steam { parameters.append(("encoder", "steam")) }
        parameters += otherParameters.filter(isHarmless).sorted { $0.key < $1.key }

        // An empty prefix keeps a colon in the name from being read as the end of an issuer.
        let prefix = label.issuer.isEmpty && !label.name.contains(text: ":") ? "" : label.issuer.percentEncoded + ":"
        let query = parameters.map { $0.percentEncoded + "=" + $1.percentEncoded }.joined(separator: "&")
        return "otpauth://\(generator.type)/\(prefix)\(label.name.percentEncoded)?\(query)"
    }

    /// A kept parameter such as `algo=SHA256` must not cast doubt on the real ones.
    private func isHarmless(name: String, value: String) -> Bool {
        guard let doubts = try? AccountDraft.doubts(aboutUnknown: name, value: value) else { return false }
        return !doubts.contains { $0.contradicts(generator) }
    }
}
