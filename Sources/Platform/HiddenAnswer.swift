import LockedMemory

/// What has been typed or pasted at a hidden prompt so far.
///
/// The kernel's own line editing stops at the first line and at 4,095 bytes, and leaves the rest of a paste for the
/// user's shell to run. So the terminal is read raw, and the usual editing keys are followed here.
struct HiddenAnswer {
    private static let lineFeed: UInt8 = 0x0A
    private static let carriageReturn: UInt8 = 0x0D

    private let text: SecretBuffer = SecretBuffer()
    private let limit: Int
    private var previous: UInt8?
    private(set) var isInsidePaste: Bool = false
    /// Whether Ctrl-D has been pressed.
    private(set) var hasEnded: Bool = false
    /// Text past the limit is still read, so that it goes nowhere else, but is not kept.
    private(set) var isTooLong: Bool = false

    init(limit: Int) { self.limit = limit }

    var isEmpty: Bool { text.count == 0 }

    var endsWithLineEnd: Bool { text.last == Self.lineFeed && !isInsidePaste }

    /// Without its final line ends. Any others are line feeds.
    var bytes: SecretBytes {
        let bytes = text.bytes
        return SecretBytes(bytes[..<(bytes.lastIndex { $0 != Self.lineFeed }.map { $0 + 1 } ?? 0)])
    }

    mutating func take(_ byte: UInt8) {
        defer { previous = byte }

        switch byte {
        case Self.lineFeed where previous == Self.carriageReturn:
            break
        case Self.lineFeed, Self.carriageReturn:
            append(Self.lineFeed)
        case _ where isInsidePaste:
            append(byte)
        case 0x04:
            hasEnded = true
        case 0x08, 0x7F:
            eraseWhile { $0 & 0xC0 == 0x80 }
            if text.last != Self.lineFeed { text.removeLast() }
        case 0x15:
            eraseWhile { _ in true }
        case 0x17:
            eraseWhile { $0 == 0x20 }
            eraseWhile { $0 != 0x20 }
        default:
            append(byte)
        }
    }

    private mutating func append(_ byte: UInt8) {
        text.append(byte)

        if text.removeSuffix(PasteMarks.start) { isInsidePaste = true }
        if text.removeSuffix(PasteMarks.end) { isInsidePaste = false }

        // The last few bytes are kept, as they may be the start of a mark.
        if text.count > limit + 2 * PasteMarks.end.count {
            let tail = text.bytes.suffix(PasteMarks.end.count)
            text.removeAll()
            text.append(contentsOf: tail)
            isTooLong = true
        }
    }

    /// Never goes back past the start of the line.
    private func eraseWhile(_ condition: (UInt8) -> Bool) {
        while let last = text.last, last != Self.lineFeed, condition(last) { text.removeLast() }
    }
}
