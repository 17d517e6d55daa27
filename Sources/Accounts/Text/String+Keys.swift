import Support

extension String {
    /// Whether the text is far more likely to be a key than a name or a password.
    package var isEvidentlyKey: Bool {
        guard utf8.count < 200 else { return false }

        let layout = KeyLayout(self)
        if layout.isExactEncoding, layout.symbols.count(where: \.isDigit) > 1 { return true }
        return layout.firstStrayPosition == nil && layout.hasUsualLength && !layout.hasSeparateWords && !isMixedCase
            && (layout.symbols.contains(where: \.isDigit) || !contains(where: \.isLowercase))
    }

    /// Whether a name has a key URI or a whole key in it, as when arguments are swapped.
    /// Words such as `myserver2backups` do not.
    package var holdsKey: Bool {
        ["secret=", "otpauth://", "otpauth-migration://", "steam://"].contains(where: lowercased().contains(text:))
            || components(separatedBy: ":").contains { part in
                part.isEvidentlyKey && part.utf8.contains(where: \.isDigit)
                    && (part.utf8.count > 25 || !part.contains(where: \.isLowercase))
            }
    }

    /// Whether a key URI is anywhere in the text, or a key fills one of its lines, cells or quoted values.
    package var mentionsKey: Bool {
        contains(text: "otpauth://")
            || utf8.split(whereSeparator: "\r\n\t,;|:\"'<>".utf8.contains).contains {
                $0.count > KeyLayout.shortestRealKey && String(utf8: $0).isEvidentlyKey
            }
    }

    var isMixedCase: Bool { contains(where: \.isUppercase) && contains(where: \.isLowercase) }
}
