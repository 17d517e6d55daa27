/// The line that a program's output has stopped at, which is where it would have asked a question.
package struct CursorLine {
    /// Which part of an escape sequence the next byte is in.
    private enum Place { case text, afterEscape, control, string }

    /// No question is longer than this, in bytes.
    private static let longest: Int = 1024
    private static let escape: UInt8 = 0x1B

    private var place: Place = .text
    private var parameters: [UInt8] = []
    private var bytes: [UInt8] = []
    private var isOnAlternateScreen: Bool = false
    private var isTypedOn: Bool = false

    package init() {}

    /// The line without its escapes, or nil if it is empty, or is the user's own typing or an editor's screen.
    package var text: String? {
        isOnAlternateScreen || isTypedOn || bytes.count > Self.longest ? nil : String(utf8: bytes).nonEmpty
    }

    package mutating func take(output: [UInt8]) {
        for byte in output {
            guard place == .text else {
                takeInEscape(byte)
                continue
            }

            if byte >= 0x20 {
                if bytes.count <= Self.longest { bytes.append(byte) }
            } else if byte == .lineFeed || byte == .carriageReturn {
                bytes.removeAll(keepingCapacity: true)
                if byte == .lineFeed { isTypedOn = false }
            } else if byte == Self.escape {
                place = .afterEscape
            }
        }
    }

    package mutating func take(keys: [UInt8]) {
        // The terminal sends this itself, when a program asks where the cursor is.
        let isCursorReport = keys.first == Self.escape && keys.last == UInt8(ascii: "R")
        guard let last = keys.last, !isCursorReport else { return }

        isTypedOn = last != .carriageReturn && last != .lineFeed
        if !isTypedOn { forget() }
    }

    /// Takes the line as dealt with. After a hidden answer, the next question may follow on the same row.
    package mutating func forget() { bytes.removeAll() }

    private mutating func takeInEscape(_ byte: UInt8) {
        switch (place, Unicode.Scalar(byte)) {
        case (_, "\u{1B}"): place = .afterEscape
        case (.afterEscape, "["):
            place = .control
            parameters.removeAll(keepingCapacity: true)
        case (.afterEscape, "]"), (.afterEscape, "P"), (.afterEscape, "_"): place = .string
        case (.afterEscape, " "..."/"): break
        case (.control, " "..."?"): if parameters.count < 16 { parameters.append(byte) }
        case (.control, let final):
            place = .text
            follow(control: final)
        case (.afterEscape, _), (.string, "\u{7}"), (.string, "\n"): place = .text
        case (.string, _), (.text, _): break
        }
    }

    private mutating func follow(control: Unicode.Scalar) {
        let has = { [parameters] (text: String) in parameters.elementsEqual(text.utf8) }
        switch control {
        case "h", "l": if ["?1049", "?1047", "?47"].contains(where: has) { isOnAlternateScreen = control == "h" }
        case "G" where has("") || has("1") || has("0"), "H", "f": forget()
        default: break
        }
    }
}
