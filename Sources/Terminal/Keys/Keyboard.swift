/// What a terminal has sent.
package enum Key: Equatable {
    case character(Unicode.Scalar)
    /// An escape sequence, such as an arrow's.
    case sequence(String)
    /// A character that came right after Escape, which is how a terminal sends Alt.
    case alt(Unicode.Scalar)
    case paste(String)
    case endOfInput
}

/// Reads a terminal's input one key at a time, so that what is typed ahead stays there for whoever reads next.
package struct Keyboard {
    /// How long the bytes of one character or one mark may lie apart.
    private static let longestGap: Duration = .milliseconds(200)
    /// How long to wait for a byte after Escape. It is short, since in vi mode Escape is also a key by itself.
    private static let longestGapAfterEscape: Duration = .milliseconds(25)
    /// How long a paste may pause before its end mark is given up on.
    private static let longestPastePause: Duration = .seconds(2)

    private static let escape: UInt8 = 0x1B

    private let input: Descriptor
    /// A second Escape, which starts another key.
    private var unread: UInt8?

    package init(_ input: Descriptor) { self.input = input }

    package var interest: Poll.Interest { Poll.Interest(input) }

    package var hasInput: Bool { unread != nil || !Poll.wait([interest], for: .zero).isEmpty }

    /// Reads one key. Call it when input is waiting. Bytes that are not UTF-8 come out as a replacement character.
    package mutating func nextKey() -> Key {
        guard let lead = nextByte(within: nil) else { return .endOfInput }
        guard lead == Self.escape else { return .character(character(startingWith: lead)) }

        let second = nextByte(within: Self.longestGapAfterEscape)
        guard let second, second != Self.escape else {
            unread = second
            return .character(Unicode.Scalar(lead))
        }
        guard "[O".utf8.contains(second) else { return .alt(character(startingWith: second)) }

        let sequence = [lead, second] + restOfSequence()
        return sequence == PasteMarks.start ? .paste(restOfPaste()) : .sequence(String(utf8: sequence))
    }

    private mutating func character(startingWith lead: UInt8) -> Unicode.Scalar {
        // The first byte of a character starts with a one for each byte that the character has.
        let length = min((~lead).leadingZeroBitCount, 4)
        var bytes = [lead]
        while bytes.count < length, let byte = nextByte(within: Self.longestGap) {
            bytes.append(byte)
        }
        return String(utf8: bytes).unicodeScalars.first ?? "\u{FFFD}"
    }

    /// Reads the rest of an escape sequence, up to its first letter or tilde.
    /// rxvt ends some with $, and the Linux console starts some with [[.
    private mutating func restOfSequence() -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.count < 32, let byte = nextByte(within: Self.longestGap) {
            bytes.append(byte)
            let isFinal = byte >= UInt8(ascii: "@") || byte == UInt8(ascii: "$")
            if isFinal, bytes != [UInt8(ascii: "[")] { break }
        }
        return bytes
    }

    /// Reads the rest of a paste.
    /// Nothing in it acts as a key: a tab does not complete, and a line end does not run the line.
    private mutating func restOfPaste() -> String {
        var bytes: [UInt8] = []
        while let byte = nextByte(within: Self.longestPastePause) {
            bytes.append(byte)
            if bytes.suffix(PasteMarks.end.count).elementsEqual(PasteMarks.end) {
                bytes.removeLast(PasteMarks.end.count)
                break
            }
        }

        var lines: [String] = []
        String(utf8: bytes).forEachLine { line, _ in
            lines.append(line.replacingOccurrences(of: "\t", with: " ").sanitized)
        }
        return lines.joined(separator: "\n")
    }

    private mutating func nextByte(within limit: Duration?) -> UInt8? {
        if let byte = unread.take() { return byte }
        if let limit, Poll.wait([Poll.Interest(input)], for: limit).isEmpty { return nil }
        return (try? input.read(atMost: 1))?.first
    }
}
