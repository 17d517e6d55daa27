import Platform
import Text

public struct Account: Equatable, Sendable {
    public var label: Label
    public var generator: Generator
    public var note: String
    public var groups: [String]
    /// URI parameters that mean nothing to checkem, kept for the next app.
    public var otherParameters: [String: String]

    public init(
        label: Label, generator: Generator, note: String = "", groups: [String] = [],
        otherParameters: [String: String] = [:]
    ) {
        (self.label, self.generator, self.note, self.groups) = (label, generator, note, groups)
        self.otherParameters = otherParameters
    }
}

/// An account as a URI or another app describes it, before anything is checked. Nil means the usual value.
public struct AccountDraft: Sendable {
    public enum Secret: Sendable {
        case base32(String)
        case bytes([UInt8])
    }

    public var issuer: String = ""
    public var name: String = ""
    public var secret: Secret
    public var type: String?
    public var algorithm: String?
    public var digits: String?
    public var period: String?
    public var counter: String?
    public var note: String = ""
    public var groups: [String] = []
    public var otherParameters: [String: String] = [:]

    public init(secret: Secret) { self.secret = secret }

    public var label: Label { Label(issuer: issuer, name: name) }

    /// Whether a character seems to have been lost in copying: no encoder writes a key of this length, or it is one
    /// short of the usual 16 or 32.
    public var secretLooksCut: Bool {
        guard case .base32 = secret, let (bytes, isRagged) = try? decodedSecret() else { return false }
        return isRagged || bytes.count == 9 || bytes.count == 19
    }

    public func validated() throws(AccountError) -> Account {
        let kind = try kind()
        let hash = try Algorithm(named: Self.given(algorithm) ?? Algorithm.sha1.rawValue)
        let length = try Self.number(kind == .steam ? nil : digits, or: 6, else: .unsupportedDigits(nil))
        let generator = try Generator(kind: kind, secret: decodedSecret().bytes, algorithm: hash, digits: length)
        try label.checkLength()
        return Account(label: label, generator: generator, note: note, groups: groups, otherParameters: otherParameters)
    }

    private func kind() throws(AccountError) -> Generator.Kind {
        let word = Self.given(type) ?? "totp"
        // Ente has written the name of its enum, as in `Type.totp`.
        switch word.lowercased().pieces(separatedBy: ".").last {
        case "totp": return .totp(period: try Self.number(period, or: 30, else: .unsupportedPeriod(nil)))
        case "hotp": return .hotp(counter: try Self.number(counter, or: 0, else: .unsupportedCounter))
        case "steam": return .steam
        default: throw .unsupportedType(word)
        }
    }

    private func decodedSecret() throws(AccountError) -> (bytes: SecretBytes, isRagged: Bool) {
        switch secret {
        case .bytes(let bytes):
            return (SecretBytes(bytes), false)
        case .base32(let text):
            // Web pages and word processors put their own spaces and dashes between a key's groups.
            let symbols = text.unicodeScalars.lazy.map { scalar -> UInt8 in
                let isGap = scalar.properties.isWhitespace || scalar.properties.isDash || scalar == "\u{200B}"
                return isGap ? 0x20 : UInt8(clamping: scalar.value)
            }
            do { return try BinaryText.base32.secretBytes(symbols) } catch {
                throw .secretNotBase32(position: error.position)
            }
        }
    }

    /// Ente writes the word `null` for a value that it does not have.
    private static func given(_ value: String?) -> String? {
        value?.trimmed.nonEmpty.flatMap { $0.lowercased() == "null" ? nil : $0 }
    }

    private static func number(_ value: String?, or usual: Int, else problem: AccountError) throws(AccountError) -> Int
    {
        guard let text = given(value) else { return usual }
        let (whole, fraction) = text.cut(at: ".") ?? (text, "0")
        guard let number = Int(whole), Int(fraction) == 0 else { throw problem }
        return number
    }
}
