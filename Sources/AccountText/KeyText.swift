import Encodings
import LockedMemory
import OneTimeCodes
import Text

/// An account's key as it was written down.
///
/// Nearly any run of letters is valid Base32, so decoding alone proves nothing. A key is refused when the text could
/// as well be a different key with something else beside it.
package enum KeyText: Equatable, Sendable {
    /// Base32 in a field of its own, such as an authenticator's `secret`.
    case base32(String)
    /// Meant to be Base32, but typed or pasted with nothing to show where it starts and ends.
    case loose(String)
    case hex(String)
    case base64(String)
    case bytes([UInt8])

    /// What programs and people write where there is no key.
    private static let placeholders: Set<String> = [
        "null", "nil", "none", "undefined", "true", "false", "yes", "no", "enabled", "disabled",
    ]

    /// The same text, taken for hexadecimal.
    package var asHex: KeyText {
        switch self {
        case .base32(let text), .loose(let text): .hex(text)
        case .hex, .base64, .bytes: self
        }
    }

    /// Whether a character seems to have been lost in copying: no encoder writes Base32 of this length, or it is one
    /// short of the usual 16 or 32.
    func looksCut(decodedAs bytes: SecretBytes) -> Bool {
        switch self {
        case .base32(let text), .loose(let text):
            let count = KeyLayout(text).symbols.count
            let wasBase32 = count * 5 / 8 == bytes.count
            return wasBase32 && ([1, 3, 6].contains(count % 8) || count == 15 || count == 31)
        case .hex, .base64, .bytes:
            return false
        }
    }

    /// Steam's own files hold the key in Base64, so for Steam that is understood too.
    func decoded(forSteam: Bool) throws(AccountError) -> SecretBytes {
        switch self {
        case .bytes(let bytes):
            return SecretBytes(bytes)
        case .hex(let text):
            return try Self.decode(hex: text)
        case .base64(let text):
            guard let bytes = BinaryText.base64.bytes(text) else { throw .secretNotBase64 }
            return SecretBytes(bytes)
        case .base32(let text):
            if let key = Self.steamKey(text, if: forSteam) { return key }
            return try Self.decode(KeyLayout(text))
        case .loose(let text):
            if let key = Self.steamKey(text, if: forSteam) { return key }

            let layout = KeyLayout(text)
            let key = try Self.decode(layout)
            if let doubt = layout.doubtAboutLooseKey { throw doubt }
            return key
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
        if layout.hasSeparateWords { throw .textBesideSecret }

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

    /// Steam's keys are 20 bytes. That is 27 Base64 symbols, a length that Base32 never has.
    private static func steamKey(_ text: String, if isSteam: Bool) -> SecretBytes? {
        // In a URI's query, a `+` has by now been read as a space.
        let layout = isSteam ? KeyLayout(text.trimmed.replacingOccurrences(of: " ", with: "+")) : nil
        guard let layout, layout.symbols.count == 27, layout.looksLikeBase64 else { return nil }
        return try? BinaryText.base64.secretBytes(layout.symbols)
    }
}
