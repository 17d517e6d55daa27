import LockedMemory
import Text

/// Everything needed to make an account's codes. It is valid once it exists.
package struct Generator: Equatable, Sendable {
    package enum Kind: Equatable, Sendable {
        case totp(period: Int)
        /// `counter` is the one that the next code will use.
        case hotp(counter: Int)
        case steam
    }

    package let kind: Kind
    package let secret: SecretBytes
    package let algorithm: Algorithm
    package let digits: Int

    private static let steamAlphabet: [Character] = Array("23456789BCDFGHJKMNPQRTVWXY")

    /// Steam has one algorithm and one length, whatever an export claims.
    package init(
        kind: Kind = .totp(period: 30), secret: SecretBytes, algorithm: Algorithm = .sha1, digits: Int = 6
    ) throws(AccountError) {
        guard !secret.isEmpty else { throw .emptySecret }
        guard secret.count <= 1024 else { throw .secretTooLong }
        guard kind == .steam || (4...10).contains(digits) else { throw .unsupportedDigits(digits) }
        if case .totp(let period) = kind, !(1...86_400).contains(period) { throw .unsupportedPeriod(period) }
        if case .hotp(let counter) = kind, !(0..<Int.max).contains(counter) { throw .unsupportedCounter }
        self.kind = kind
        self.secret = secret
        (self.algorithm, self.digits) = kind == .steam ? (.sha1, 5) : (algorithm, digits)
    }

    /// The word for the kind in URIs and JSON.
    package var type: String {
        switch kind {
        case .totp: "totp"
        case .hotp: "hotp"
        case .steam: "steam"
        }
    }

    /// Nil for HOTP.
    package var period: Int? {
        switch kind {
        case .totp(let period): period
        case .hotp: nil
        case .steam: 30
        }
    }

    package var counter: Int? { if case .hotp(let counter) = kind { counter } else { nil } }

    /// GETs are judged on the last six digits of a time-based code.
    package var canGet: Bool { period != nil && digits >= 6 }

    /// The code of the period that contains `time`; nil for HOTP.
    package func code(at time: Int) throws(AccountError) -> TimedCode? {
        guard let period else { return nil }
        let step = max(0, time) / period
        return TimedCode(text: try code(forCounter: step), start: step * period, end: (step + 1) * period)
    }

    /// RFC 4226, section 5.3.
    package func code(forCounter counter: Int) throws(AccountError) -> String {
        let message = withUnsafeBytes(of: counter.bigEndian, Array.init)
        return text(ofTruncated: Self.truncated(try algorithm.hmac(of: message, key: secret)))
    }

    /// The 31 bits that dynamic truncation picks from an HMAC.
    @inlinable
    package static func truncated(_ digest: some RandomAccessCollection<UInt8>) -> UInt32 {
        let offset = Int((digest.last ?? 0) & 0x0F)
        return digest.dropFirst(offset).prefix(4).reduce(0) { $0 << 8 | UInt32($1) } & 0x7FFF_FFFF
    }

    package func text(ofTruncated value: UInt32) -> String {
        guard kind == .steam else { return String(Int(value).padded(to: digits).suffix(digits)) }
        return String(sequence(first: Int(value)) { $0 / 26 }.prefix(digits).map { Self.steamAlphabet[$0 % 26] })
    }
}

/// A code, and the Unix times from which and until which it is valid.
package struct TimedCode: Equatable, Sendable {
    package let text: String
    package let start: Int
    package let end: Int

    package init(text: String, start: Int, end: Int) {
        self.text = text
        self.start = start
        self.end = end
    }
}
