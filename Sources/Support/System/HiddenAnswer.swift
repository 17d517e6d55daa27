/// What has been typed or pasted at a hidden prompt so far.
///
/// The kernel's own line editing stops at the first line and at 4,095 bytes, and leaves the rest of a paste for the
/// user's shell to run. So the terminal is read raw, and the usual editing keys are followed here.
struct HiddenAnswer {
    /// The keys that edit a line, as a terminal sends them.
    private enum Key {
        static let controlD: UInt8 = 0x04
        static let backspace: UInt8 = 0x08
        static let controlU: UInt8 = 0x15
        static let controlW: UInt8 = 0x17
        static let delete: UInt8 = 0x7F
    }

    private let text: SecretBuffer = SecretBuffer()
    private let limit: Int
    private var previous: UInt8?
    private(set) var isInsidePaste: Bool = false
    /// Whether Ctrl-D has been pressed.
    private(set) var hasEnded: Bool = false
    /// Whether the text passed the limit. The excess is still read, so that it goes nowhere else, but is not kept.
    private(set) var isTooLong: Bool = false

    init(limit: Int) { self.limit = limit }

    var isEmpty: Bool { text.count == 0 }

    var endsWithLineEnd: Bool { text.last == .lineFeed && !isInsidePaste }

    /// The answer without its final line ends. Any other line ends are line feeds.
    var bytes: SecretBytes {
        let bytes = text.bytes
        guard let last = bytes.lastIndex(where: { $0 != .lineFeed }) else { return SecretBytes([]) }
        return SecretBytes(bytes[...last])
    }

    mutating func take(_ byte: UInt8) {
        defer { previous = byte }

        switch byte {
        case .lineFeed where previous == .carriageReturn:
            break
        case .lineFeed, .carriageReturn:
            append(.lineFeed)
        case _ where isInsidePaste:
            append(byte)
        case Key.controlD:
            hasEnded = true
        case Key.backspace, Key.delete:
            eraseWhile(\.isContinuation)
            if text.last != .lineFeed { text.removeLast() }
        case Key.controlU:
            eraseWhile { _ in true }
        case Key.controlW:
            eraseWhile { $0 == .space }
            eraseWhile { $0 != .space }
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

    /// Erases bytes from the end while `condition` holds, but never past the start of the line.
    private func eraseWhile(_ condition: (UInt8) -> Bool) {
        while let last = text.last, last != .lineFeed, condition(last) { text.removeLast() }
    }
}
