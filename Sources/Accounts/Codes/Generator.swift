/// Everything needed to make an account's codes. It is valid once it exists.
package struct Generator: Equatable, Sendable {
    /// Which standard the codes follow.
    package enum Kind: Equatable, Sendable {
        case totp(period: Period)
        /// Counter-based codes. `counter` is the one that the next code will use.
        case hotp(counter: Int)
        case steam
    }

    /// What advances the code: the clock or a counter.
    package enum Pace: Equatable, Sendable {
        case timed(Period)
        case counted(next: Int)

        package var isTimed: Bool {
            switch self {
            case .timed: true
            case .counted: false
            }
        }
    }

    package static let digitsRange: ClosedRange<Int> = 4...10
    package static let counterRange: ClosedRange<Int> = 0...Int.max - 1

    package static let offsetRange: ClosedRange<Duration> = .days(-1) ... .days(1)

    package let kind: Kind
    package let secret: SecretBytes
    package let algorithm: Algorithm
    package let digits: Int
    /// What is added to the time, for a site whose clock is wrong. Zero for HOTP.
    package private(set) var offset: Duration

    private static let steamAlphabet: [Character] = Array("23456789BCDFGHJKMNPQRTVWXY")

    /// Checks the parameters and creates a generator.
    /// Steam has one algorithm and one length, whatever an export claims.
    package init(
        kind: Kind = .totp(period: .usual), secret: SecretBytes, algorithm: Algorithm = .sha1, digits: Int = 6,
        offset: Duration = .zero
    ) throws(AccountError) {
        guard !secret.isEmpty else { throw .emptySecret }
        guard secret.count <= 1024 else { throw .secretTooLong }
        guard kind == .steam || Self.digitsRange.contains(digits) else { throw .unsupportedDigits(digits) }
        if case .hotp(let counter) = kind, !Self.counterRange.contains(counter) { throw .unsupportedCounter }

        guard Self.offsetRange.contains(offset) else { throw .offsetTooLarge }

        self.kind = kind
        self.secret = secret
        self.algorithm = kind == .steam ? .sha1 : algorithm
        self.digits = kind == .steam ? 5 : digits
        self.offset = if case .hotp = kind { .zero } else { offset }
    }

    /// The generator with no clock offset, as other apps will have it, since no export format stores one.
    package var withoutOffset: Generator {
        var generator = self
        generator.offset = .zero
        return generator
    }

    /// The word for the kind in URIs and JSON.
    package var type: String {
        switch kind {
        case .totp: "totp"
        case .hotp: "hotp"
        case .steam: "steam"
        }
    }

    package var pace: Pace {
        switch kind {
        case .totp(let period): .timed(period)
        case .hotp(let counter): .counted(next: counter)
        case .steam: .timed(.usual)
        }
    }

    /// The period, for codes that have one. To tell kinds apart, switch over `pace`.
    package var period: Period? {
        switch pace {
        case .timed(let period): period
        case .counted: nil
        }
    }

    /// The next counter, for codes that have one.
    package var counter: Int? {
        switch pace {
        case .timed: nil
        case .counted(let counter): counter
        }
    }

    /// Whether the codes can be GETs: they must be TOTP, with at least six digits and no clock offset.
    package var canGet: Bool {
        switch kind {
        case .totp: digits >= 6 && offset == .zero
        case .hotp, .steam: false
        }
    }

    /// The code of the period that contains `moment`. Nil for HOTP.
    package func code(at moment: Moment) -> TimedCode? {
        guard case .timed(let period) = pace, let span = span(containing: moment) else { return nil }
        return TimedCode(text: code(forCounter: period.step(containing: moment + offset)), span: span)
    }

    /// When, by our own clock, the code of that moment is valid. Nil for HOTP.
    package func span(containing moment: Moment) -> Range<Moment>? {
        guard let span = period?.span(containing: moment + offset) else { return nil }
        return (span.lowerBound - offset)..<(span.upperBound - offset)
    }

    /// The code for a counter value: RFC 4226, section 5.3.
    package func code(forCounter counter: Int) -> String {
        let digest = algorithm.hmac(of: counter.bigEndianBytes, key: secret)
        let value = digest.withPointer { Self.truncated(UnsafeBufferPointer(start: $0, count: digest.count)) }
        return text(ofTruncated: value)
    }

    /// The 31 bits that dynamic truncation picks from an HMAC.
    /// Scans call it for every code, so it is not generic: a `package` generic is not specialised across modules.
    package static func truncated(_ digest: UnsafeBufferPointer<UInt8>) -> UInt32 {
        let offset = Int((digest.last ?? 0) & 0x0F)
        return digest.dropFirst(offset).prefix(4).reduce(0) { ($0 << 8) | UInt32($1) } & 0x7FFF_FFFF
    }

    package func text(ofTruncated value: UInt32) -> String {
        switch kind {
        case .totp, .hotp:
            return String(Int(value).padded(to: digits).suffix(digits))
        case .steam:
            let places = sequence(first: Int(value)) { $0 / 26 }.prefix(digits)
            return String(places.map { Self.steamAlphabet[$0 % 26] })
        }
    }
}

/// A code, with the time for which it is valid.
package struct TimedCode: Equatable, Sendable {
    package let text: String
    package let start: Moment
    package let end: Moment

    package init(text: String, span: Range<Moment>) {
        self.text = text
        start = span.lowerBound
        end = span.upperBound
    }

    package var span: Range<Moment> { start..<end }
}
