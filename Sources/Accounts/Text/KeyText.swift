/// An account's key as it was written down.
///
/// Nearly any run of letters is valid Base32, so decoding alone proves nothing. How far the text is trusted depends on
/// what shows where it starts and ends.
package enum KeyText: Equatable, Sendable {
    /// Base32 that a program wrote, such as a URI's parameter or an authenticator's `secret`.
    case base32(String)
    /// All of a cell or field that a person filled in. Unless it is an exact encoding, it is read as loose text.
    case field(String)
    /// Text that was typed or pasted, with nothing to show where the key starts and ends.
    case loose(String)
    case hex(String)
    case base64(String)
    case bytes([UInt8])

    /// What programs and people write where there is no key.
    private static let placeholders: Set<String> = [
        "null", "nil", "none", "undefined", "true", "false", "yes", "no", "enabled", "disabled",
    ]

    /// The last value in a line of parameters, which any text after them runs into.
    init(lastValue text: String, hasRawSpaces: Bool) {
        self = !hasRawSpaces && KeyLayout(text).isExactEncoding ? .field(text) : .loose(text)
    }

    /// Whether it is a bare key that is shorter than any site's.
    package var isShortField: Bool {
        guard case .field(let text) = self else { return false }
        return KeyLayout(text).symbols.count < KeyLayout.shortestRealKey
    }

    /// This text, read as hexadecimal. A Base64 or binary key is unchanged.
    package var asHex: KeyText {
        switch self {
        case .base32(let text), .field(let text), .loose(let text): .hex(text)
        case .hex, .base64, .bytes: self
        }
    }

    /// The key as KeePassXC reads it, which takes each digit that Base32 lacks for the letter that it looks like.
    package var asKeePassXCReadsIt: KeyText {
        let corrected = { (text: String) in
            let letters: [Character: Character] =
                text.contains(where: \.isUppercase)
                ? ["0": "O", "1": "L", "8": "B"] : ["0": "o", "1": "l", "8": "b"]
            let layout = KeyLayout(text)
            return layout.looksLikeHex || layout.looksLikeBase64 ? text : String(text.map { letters[$0] ?? $0 })
        }

        switch self {
        case .base32(let text): return .base32(corrected(text))
        case .field(let text): return .field(corrected(text))
        case .loose(let text): return .loose(corrected(text))
        case .hex, .base64, .bytes: return self
        }
    }

    /// Whether a character seems to have been lost in copying: no encoder writes Base32 of this length, or it is one
    /// short of the usual 16 or 32, or it is shorter still and a person wrote it.
    func looksCut(decodedAs bytes: SecretBytes) -> Bool {
        switch self {
        case .base32(let text), .field(let text), .loose(let text):
            let count = KeyLayout(text).symbols.count
            let wasBase32 = count * 5 / 8 == bytes.count
            if isShortField { return true }
            return wasBase32 && ([1, 3, 6].contains(count % 8) || count == 15 || count == 31)
        case .hex, .base64, .bytes:
            return false
        }
    }

    /// The key's bytes. For Steam, Base64 is understood too, since Steam's own files hold the key that way.
    func decoded(forSteam: Bool) throws(AccountError) -> SecretBytes {
        switch self {
        case .bytes(let bytes):
            return SecretBytes(bytes)
        case .hex(let text):
            return try Self.decode(hex: text)
        case .base64(let text):
            guard let bytes = BinaryText.base64.bytes(text) else { throw .secretNotBase64 }
            return SecretBytes(bytes)
        case .base32(let text), .field(let text), .loose(let text):
            if let key = Self.steamKey(text, if: forSteam) { return key }

            let layout = KeyLayout(text)
            let key = try Self.decode(layout)
            if let doubt = doubt(about: layout) { throw doubt }
            return key
        }
    }

    /// Why Base32 that decodes may still not be the key.
    private func doubt(about layout: KeyLayout) -> AccountError? {
        switch self {
        case .base32:
            return layout.isGroupedAsUsual || !layout.hasSeparateWords || layout.isExactEncoding
                ? nil : .textBesideSecret
        case .field where layout.looksLikeWord:
            return .secretTooShort
        case .field where layout.isExactEncoding && !layout.isUsualKeyAndOneWord:
            return layout.otherEncoding
        case .field, .loose:
            if layout.hasSeparateWords { return .textBesideSecret }
            return layout.otherEncoding ?? (layout.hasJoinedWord ? .textBesideSecret : nil)
        case .hex, .base64, .bytes:
            return nil
        }
    }

    private static func decode(_ layout: KeyLayout) throws(AccountError) -> SecretBytes {
        if let position = layout.firstStrayPosition {
            if layout.looksLikeHex { throw .secretIsHex }
            if layout.looksLikeBase64 { throw .secretIsBase64 }
            throw .secretNotBase32(position: position)
        }
        if layout.symbols.count < 10, placeholders.contains(String(utf8: layout.symbols).lowercased()) {
            throw .secretIsPlaceholder
        }
        if layout.looksLikeBase64, layout.hasBase64Length { throw .secretIsBase64 }

        guard let key = try? BinaryText.base32.secretBytes(layout.symbols) else { throw .emptySecret }
        return key
    }

    private static func decode(hex text: String) throws(AccountError) -> SecretBytes {
        let written = text.trimmed.lowercased()
        let digits = KeyLayout((written.after(prefix: "0x") ?? written).replacingOccurrences(of: ":", with: " "))
            .symbols
        guard digits.count.isMultiple(of: 2), let key = try? BinaryText.hex.secretBytes(digits) else {
            throw .secretNotHex
        }
        return key
    }

    /// A Steam key decoded from Base64, or nil for other text.
    /// Steam's keys are 20 bytes, which is 27 Base64 symbols, a length that Base32 never has.
    private static func steamKey(_ text: String, if isSteam: Bool) -> SecretBytes? {
        // In a URI's query, a `+` has by now been read as a space.
        let layout = isSteam ? KeyLayout(text.trimmed.replacingOccurrences(of: " ", with: "+")) : nil
        guard let layout, layout.symbols.count == 27, layout.looksLikeBase64 else { return nil }
        return try? BinaryText.base64.secretBytes(layout.symbols)
    }
}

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
