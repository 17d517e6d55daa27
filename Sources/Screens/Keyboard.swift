import Basics
import Platform

/// What a terminal has sent.
package enum Key: Equatable {
    case character(Unicode.Scalar)
    /// An escape sequence, such as an arrow's.
    case sequence(String)
    case paste(String)
    case endOfInput
}

/// Reads a terminal's input one key at a time, so that what is typed ahead stays there for whoever reads next.
struct Keyboard {
    /// How long the bytes of one character or one mark may lie apart.
    private static let longestGap: Duration = .milliseconds(200)
    /// Shorter, since in vi mode Escape is also a key by itself.
    private static let longestGapAfterEscape: Duration = .milliseconds(25)
    /// How long a paste may pause before its end mark is given up on.
    private static let longestPastePause: Duration = .seconds(2)

    private let input: Descriptor
    /// A byte that followed Escape, and started no sequence.
    private var unread: UInt8?

    package init(_ input: Descriptor) { self.input = input }

    var interest: Poll.Interest { Poll.Interest(input) }

    var hasInput: Bool { unread != nil || !Poll.wait([interest], for: .zero).isEmpty }

    /// Call when input is waiting. Bytes that are not UTF-8 come out as a replacement character.
    package mutating func nextKey() -> Key {
        guard let lead = nextByte(within: nil) else { return .endOfInput }
        if lead == PasteMarks.start.first, let rest = restOfSequence() {
            let sequence = [lead] + rest
            return sequence == PasteMarks.start ? .paste(restOfPaste()) : .sequence(String(utf8: sequence))
        }

        // The first byte of a character starts with a one for each byte that the character has.
        let length = min((~lead).leadingZeroBitCount, 4)
        var bytes = [lead]
        while bytes.count < length, let byte = nextByte(within: Self.longestGap) {
            bytes.append(byte)
        }
        return .character(String(utf8: bytes).unicodeScalars.first ?? "\u{FFFD}")
    }

    /// Nil if Escape was a key by itself. A sequence runs to its first letter or tilde.
    private mutating func restOfSequence() -> [UInt8]? {
        let opener = nextByte(within: Self.longestGapAfterEscape)
        guard let opener, "[O".utf8.contains(opener) else {
            unread = opener
            return nil
        }

        var bytes = [opener]
        while bytes.count < 32, let byte = nextByte(within: Self.longestGap) {
            bytes.append(byte)
            if byte >= UInt8(ascii: "@") { break }
        }
        return bytes
    }

    /// Nothing in a paste acts as a key: a tab does not complete, and a line end does not run the line.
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
