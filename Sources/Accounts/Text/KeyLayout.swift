import Support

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
