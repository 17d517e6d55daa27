import Basics
import Platform

/// Reads a terminal's input as characters and pastes.
package struct Keyboard {
    /// How long the bytes of one character or one mark may lie apart.
    private static let longestGap: Duration = .milliseconds(200)
    /// Shorter, since in vi mode Escape is also a key by itself.
    private static let longestGapAfterEscape: Duration = .milliseconds(25)
    /// How long a paste may pause before its end mark is given up on.
    private static let longestPastePause: Duration = .seconds(2)

    private let input: Descriptor
    /// Bytes that were read in looking for a mark, and were not one.
    private var unread: [UInt8] = []

    package init(_ input: Descriptor) { self.input = input }

    package var hasUnreadInput: Bool { !unread.isEmpty }

    /// Call when input is waiting. Bytes that are not UTF-8 come out as a replacement character.
    package mutating func nextKey() -> Key {
        guard let lead = nextByte(within: nil) else { return .endOfInput }
        if lead == PasteMarks.start.first, takeRestOfStartMark() { return .paste(restOfPaste()) }

        // The first byte of a character starts with a one for each byte that the character has.
        let length = min((~lead).leadingZeroBitCount, 4)
        var bytes = [lead]
        while bytes.count < length, let byte = nextByte(within: Self.longestGap) {
            bytes.append(byte)
        }
        return .character(String(utf8: bytes).unicodeScalars.first ?? "\u{FFFD}")
    }

    private mutating func takeRestOfStartMark() -> Bool {
        var seen: [UInt8] = []

        for wanted in PasteMarks.start.dropFirst() {
            let byte = nextByte(within: seen.isEmpty ? Self.longestGapAfterEscape : Self.longestGap)
            if let byte { seen.append(byte) }
            guard byte == wanted else {
                unread = seen + unread
                return false
            }
        }
        return true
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
            lines.append(line.replacingOccurrences(of: "\t", with: " ").harmless)
        }
        return lines.joined(separator: "\n")
    }

    private mutating func nextByte(within limit: Duration?) -> UInt8? {
        guard unread.isEmpty else { return unread.removeFirst() }
        if let limit, Poll.wait([Poll.Interest(input)], for: limit).isEmpty { return nil }
        return (try? input.read(atMost: 1))?.first
    }
}
