/// How the characters of a written key are grouped and cased.
struct KeyLayout {
    /// The Base32 lengths of the 10, 16, 20, 32, 40 and 64 bytes that sites hand out.
    static let usualLengths: Set<Int> = [16, 26, 32, 52, 64, 103]
    /// The Base32 length of the shortest real key: 80 bits, less a character that may have been lost.
    static let shortestRealKey: Int = 15
    /// The size of the largest groups in which sites show a key.
    private static let longestUsualGroup: Int = 8

    /// The runs between spaces and dashes, without the final padding.
    let groups: [[UInt8]]
    /// The groups, joined.
    let symbols: [UInt8]
    /// Where the first character that is not Base32 stands, counted from 1.
    let firstStrayPosition: Int?

    init(_ text: String) {
        var scalars = Array(text.unicodeScalars)
        while let last = scalars.last, last == "=" || last.isKeyGap || last.isInvisible { scalars.removeLast() }

        groups = scalars.filter { !$0.isInvisible }
            .split(whereSeparator: \.isKeyGap)
            .map { group in group.map { UInt8(clamping: $0.value) } }
        symbols = Array(groups.joined())
        firstStrayPosition = scalars.firstIndex { !$0.isBase32 && !$0.isKeyGap && !$0.isInvisible }.map { $0 + 1 }
    }

    /// Whether a site might hand out a key of this many symbols, though few do.
    static func isPossibleLength(_ count: Int) -> Bool {
        usualLengths.contains(count) || count.isMultiple(of: 8) || count == 20 || count == 28
    }

    var hasUsualLength: Bool { Self.usualLengths.contains(symbols.count) }

    /// Whether the groups are short and of one size, but for a shorter last one.
    var isGroupedAsUsual: Bool { isEvenlyGrouped && groups[0].count <= Self.longestUsualGroup }

    /// Whether the text is just what an encoder writes for ten bytes or more, in one case and in even groups.
    var isExactEncoding: Bool {
        guard isEvenlyGrouped, symbols.count > Self.shortestRealKey,
            let bytes = try? BinaryText.base32.secretBytes(symbols)
        else { return false }

        let written = BinaryText.base32.secretText(bytes)
        return written.elementsEqual(symbols) || written.elementsEqual(symbols) { $0 | 0x20 == $1 }
    }

    private var isEvenlyGrouped: Bool {
        guard let size = groups.first?.count, let last = groups.last?.count else { return false }
        return last <= size && groups.dropLast().allSatisfy { $0.count == size }
    }
}

extension Unicode.Scalar {
    /// Whether this can separate a key's groups. Web pages and word processors use spaces and dashes of their own.
    fileprivate var isKeyGap: Bool {
        isASCII
            ? self == " " || self == "-" || (0x09...0x0D).contains(value) : properties.isWhitespace || properties.isDash
    }

    fileprivate var isBase32: Bool { isASCII && (UInt8(ascii: self).isLetter || ("2"..."7").contains(self)) }
}

/// The rules for text that a person typed or pasted as a key. checkem-import(7) states each, with how often it errs.
extension KeyLayout {
    /// What stands beside a key on a web page, and is selected with it.
    private static let captions: [String] = ["secret", "secretkey", "key", "code", "copy", "copied"]

    // MARK: Other encodings

    /// The error that names what the text is far more likely to be than Base32, or nil if there is none.
    var otherEncoding: AccountError? {
        if looksLikeHex { return .secretIsHex }
        if !symbols.isEmpty, symbols.allSatisfy(\.isDigit) { return .secretIsNumber }
        return looksLikeBase64 && !hasUsualLength ? .secretIsBase64 : nil
    }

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

    /// Whether the length is that of 20 or 32 bytes in Base64. No Base32 encoder writes either length.
    var hasBase64Length: Bool { symbols.count == 27 || symbols.count == 43 }

    /// Whether the text seems to be a word. People note in a key's field where codes come from, as in "SMS" or "Authy".
    var looksLikeWord: Bool {
        symbols.count < 5 || (symbols.count < Self.shortestRealKey && symbols.contains(where: \.isLowercaseLetter))
    }

    // MARK: Words beside the key

    /// Whether the spaces suggest words rather than a site's even groups, as in "Your key is JBSWY3DPEHPK3PXP".
    var hasSeparateWords: Bool {
        guard groups.count > 1 else { return false }
        if groups.contains(where: { $0.count >= Self.shortestRealKey }) { return true }
        if isGroupedAsUsual { return !hasUsualLength && isUsualKeyBetweenWords }

        // Someone copying a key by hand can misplace the spaces.
        return isUsualKeyBetweenWords || !(hasUsualLength && symbols.contains(where: \.isDigit))
    }

    /// Whether the text is a key of usual length and one word, as in "jbswy3dpehpk3pxp personal".
    /// That is also a longer key in groups of sixteen.
    var isUsualKeyAndOneWord: Bool {
        groups.count == 2 && Self.usualLengths.contains(groups[0].count) && groups[1].count < Self.shortestRealKey
            && groups[1].allSatisfy(\.isLetter)
    }

    /// Whether a word is joined to the key with no space, as in "JBSWY3DPEHPK3PXPCopy".
    var hasJoinedWord: Bool {
        let lowercase = String(utf8: symbols).lowercased()
        let hasCaption = Self.captions.contains { caption in
            (lowercase.hasPrefix(caption) || lowercase.hasSuffix(caption))
                && Self.usualLengths.contains(symbols.count - caption.count)
        }
        if hasCaption, !hasUsualLength { return true }

        // One letter in the other case is a phone's keyboard at work. Two or more beside a whole key are a word.
        guard !looksLikeBase64, let longest = caseRuns.max(), longest >= Self.shortestRealKey - 1 else { return false }
        return symbols.count - longest >= 2
    }

    /// Whether a key of usual length is left once possible words are taken off the ends, as in "code jbsw y3dp ehpk
    /// 3pxp".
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
