import OneTimeCodes
import Text

/// How the characters of a written key are grouped and cased, which is all that tells a key from the words around it.
struct KeyLayout {
    /// The Base32 lengths of the 10, 16, 20, 32, 40 and 64 bytes that sites hand out.
    private static let usualLengths: Set<Int> = [16, 26, 32, 52, 64, 103]
    /// 80 bits, less a character that may have been lost.
    private static let shortestRealKey: Int = 15
    private static let longestGroup: Int = 8
    /// What stands beside a key on a web page, and is selected with it.
    private static let captions: [String] = ["secret", "secretkey", "key", "code", "copy", "copied"]

    /// The runs between spaces and dashes, without the final padding.
    private let groups: [[UInt8]]
    /// The groups, joined.
    let symbols: [UInt8]
    /// Where the first character that is not Base32 stands, counted from 1.
    let firstStrayPosition: Int?

    private let hasLineBreak: Bool

    init(_ text: String) {
        var scalars = Array(text.unicodeScalars)
        while let last = scalars.last, last == "=" || last.isKeyGap || last.isInvisible { scalars.removeLast() }

        groups = scalars.filter { !$0.isInvisible }
            .split(whereSeparator: \.isKeyGap)
            .map { group in group.map { UInt8(clamping: $0.value) } }
        symbols = Array(groups.joined())
        hasLineBreak = scalars.drop(while: \.isKeyGap).contains { $0 == "\n" || $0 == "\r" }
        firstStrayPosition = scalars.firstIndex { !$0.isBase32 && !$0.isKeyGap && !$0.isInvisible }.map { $0 + 1 }
    }

    /// Whether a site might hand out a key of this many symbols, though few do.
    static func isPossibleLength(_ count: Int) -> Bool {
        usualLengths.contains(count) || count.isMultiple(of: 8) || count == 20 || count == 28
    }

    // MARK: Other encodings

    var looksLikeHex: Bool {
        let digits = symbols.dropFirst(symbols.starts(with: "0x".utf8) ? 2 : 0).filter { $0 != UInt8(ascii: ":") }
        return digits.count >= 20
            && digits.count.isMultiple(of: 2)
            && digits.allSatisfy(\.isHexDigit)
            && digits.contains(where: \.isDigit)
    }

    var looksLikeBase64: Bool {
        groups.count == 1
            && symbols.count >= 14
            && symbols.allSatisfy { $0.isLetter || $0.isDigit || "+/".utf8.contains($0) }
            && caseRuns.count > 4
    }

    /// The lengths of 20 and 32 bytes in Base64. No Base32 encoder writes either.
    var hasBase64Length: Bool { symbols.count == 27 || symbols.count == 43 }

    // MARK: Words beside the key

    /// Whether the spaces suggest words rather than a site's even groups, as in "Your key is JBSWY3DPEHPK3PXP".
    var hasSeparateWords: Bool {
        guard groups.count > 1 else { return false }
        if hasLineBreak || groups.contains(where: { $0.count >= Self.shortestRealKey }) { return true }
        if isEvenlyGrouped, hasUsualLength { return false }
        if isUsualKeyBetweenWords { return true }
        if isEvenlyGrouped { return false }

        // Someone copying a key by hand can slip with the spaces.
        return !(hasUsualLength && symbols.contains(where: \.isDigit))
    }

    /// Why a key that has no marked ends cannot be trusted, if it cannot.
    var doubtAboutLooseKey: AccountError? {
        if looksLikeHex { return .secretIsHex }
        if !symbols.isEmpty, symbols.allSatisfy(\.isDigit) { return .secretIsNumber }
        if looksLikeBase64 { return hasUsualLength ? nil : .secretIsBase64 }
        return hasJoinedWord ? .textBesideSecret : nil
    }

    var hasUsualLength: Bool { Self.usualLengths.contains(symbols.count) }

    private var isEvenlyGrouped: Bool {
        guard let size = groups.first?.count, let last = groups.last?.count else { return false }
        return size <= Self.longestGroup && last <= size && groups.dropLast().allSatisfy { $0.count == size }
    }

    /// As in "code jbsw y3dp ehpk 3pxp": with what could be words taken off its ends, a usual key is left.
    private var isUsualKeyBetweenWords: Bool {
        let lengthsOfWords = { (groups: [[UInt8]]) -> [Int] in
            let words = groups.prefix(12).prefix { $0.allSatisfy(\.isLetter) || $0.count <= "2FA".count }
            return (0...words.count).map { words.prefix($0).joined().count }
        }
        let endings = lengthsOfWords(groups.reversed())

        return lengthsOfWords(groups).contains { start in
            endings.contains { end in start + end > 0 && Self.usualLengths.contains(symbols.count - start - end) }
        }
    }

    /// As in "JBSWY3DPEHPK3PXPCopy".
    private var hasJoinedWord: Bool {
        let lowercase = String(utf8: symbols).lowercased()
        let hasCaption = Self.captions.contains { caption in
            (lowercase.hasPrefix(caption) || lowercase.hasSuffix(caption))
                && Self.usualLengths.contains(symbols.count - caption.count)
        }
        if hasCaption, !hasUsualLength { return true }

        // One letter in the other case is a phone's keyboard at work. Two or more beside a whole key are a word.
        let runs = caseRuns
        guard let longest = runs.max(), longest >= Self.shortestRealKey - 1 else { return false }
        return symbols.count - longest >= 2
    }

    /// The lengths of the stretches that keep to one case. A digit belongs to the stretch that it is in.
    private var caseRuns: [Int] {
        var runs: [Int] = []
        var wasUppercase: Bool?

        for symbol in symbols {
            let isUppercase = symbol.isLetter ? symbol < UInt8(ascii: "a") : wasUppercase
            if runs.isEmpty || (wasUppercase != nil && isUppercase != wasUppercase) { runs.append(0) }
            runs[runs.count - 1] += 1
            wasUppercase = isUppercase
        }
        return runs
    }
}

extension String {
    /// Whether the text is far more likely to be a key than a name or a password.
    package var isEvidentlyKey: Bool {
        guard utf8.count < 200 else { return false }

        let layout = KeyLayout(self)
        return layout.firstStrayPosition == nil && layout.hasUsualLength && !layout.hasSeparateWords && !isMixedCase
            && (layout.symbols.contains(where: \.isDigit) || !contains(where: \.isLowercase))
    }

    /// Whether a name has a key URI or a whole key in it, as when arguments are swapped. Words such as `myserver2backups` do not.
    package var holdsKey: Bool {
        ["secret=", "otpauth://", "otpauth-migration://", "steam://"].contains(where: lowercased().contains(text:))
            || components(separatedBy: ":").contains { part in
                part.isEvidentlyKey && part.utf8.contains(where: \.isDigit)
                    && (part.utf8.count > 25 || !part.contains(where: \.isLowercase))
            }
    }

    var isMixedCase: Bool { contains(where: \.isUppercase) && contains(where: \.isLowercase) }
}

extension Unicode.Scalar {
    /// Web pages and word processors put their own spaces and dashes between a key's groups.
    fileprivate var isKeyGap: Bool {
        isASCII
            ? self == " " || self == "-" || (0x09...0x0D).contains(value) : properties.isWhitespace || properties.isDash
    }

    fileprivate var isBase32: Bool { isASCII && (UInt8(ascii: self).isLetter || ("2"..."7").contains(self)) }
}
