/// What an account is called: `Issuer:name`, or whichever of the two it has.
package struct Label: Equatable, Sendable {
    package let issuer: String
    package let name: String

    package static let lengthLimit: Int = 512

    /// Trims both parts, and names an account that has neither. The length limit is for callers that take input.
    package init(issuer: String, name: String) {
        self.issuer = issuer.canBeTyped ? issuer.trimmed : ""
        let fallbackName = self.issuer.isEmpty ? "unnamed" : ""
        self.name = name.canBeTyped ? name.trimmed : fallbackName
    }

    /// Reads a combined label. A given issuer wins, and is stripped from the label when it is its prefix.
    package init(parsing text: String, issuer: String? = nil) {
        let parts = Self.split(text, issuer: issuer)
        self.init(issuer: parts.issuer, name: parts.name)
    }

    package static func split(_ text: String, issuer: String?) -> (issuer: String, name: String) {
        guard let issuer = issuer?.trimmed.nonEmpty else {
            let (issuer, name) = text.cut(at: ":") ?? ("", text)
            return (issuer.trimmed, name.trimmed)
        }

        let text = text.trimmed
        let rest = text.after(prefix: issuer)?.trimmed.after(prefix: ":") ?? text.after(prefix: ":") ?? text
        return (issuer, rest.trimmed)
    }

    package var text: String { issuer.isEmpty || name.isEmpty ? issuer + name : issuer + ":" + name }

    /// The text, safe to print.
    package var shown: String { text.sanitized }

    package func checkLength() throws(AccountError) {
        // The byte bound stops one "character" made of a million combining marks.
        guard text.utf8.count <= Self.lengthLimit * 32, text.count <= Self.lengthLimit else { throw .labelTooLong }
    }

    /// The label for the `number`th account of this name, as in `ada (2)`.
    package func numbered(_ number: Int) -> Label { adding(remark: String(number)) }

    /// The label with words in brackets after it.
    package func adding(remark: String) -> Label {
        if name.isEmpty { return Label(issuer: "\(issuer) (\(remark))", name: "") }
        return Label(issuer: issuer, name: "\(name) (\(remark))")
    }

    /// Whether this is the other label, or the other with a number that `numbered` gave it.
    package func isNumbering(of other: Label) -> Bool {
        guard let rest = text.folded.after(prefix: other.text.folded) else { return false }
        return rest.isEmpty || rest.hasSuffix(")") && rest.after(prefix: " (")?.withoutFinal(")").isDigits == true
    }
}

extension String {
    /// Whether a look-up could match the text. False if it is only spaces, accents and invisible marks.
    package var canBeTyped: Bool {
        if isPlainASCII { return utf8.contains { $0 != .space } }

        let visible = trimmed.folded.unicodeScalars.filter { !$0.isInvisible }
        return !String(String.UnicodeScalarView(visible)).trimmed.isEmpty
    }
}

extension [Label] {
    /// The labels in one line, safe to print.
    package var listed: String { map(\.shown).joined(separator: ", ") }
}
