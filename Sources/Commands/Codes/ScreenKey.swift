import Basics

/// A key that was pressed in a full-screen view.
enum ScreenKey: Equatable {
    case character(Unicode.Scalar)
    case enter, escape, backspace, controlD, controlU, controlW
    case up, down, pageUp, pageDown, home, end

    private static let escapeByte: UInt8 = 0x1B

    /// Some keys have several forms, which depend on the terminal and its mode. Ctrl-P, Ctrl-N and Tab move too.
    private static let sequences: [String: ScreenKey] = [
        "\n": .enter, "\r": .enter, "\u{1B}": .escape, "\u{7F}": .backspace, "\u{8}": .backspace,
        "\u{4}": .controlD, "\u{15}": .controlU, "\u{17}": .controlW,
        "\u{1B}[A": .up, "\u{10}": .up, "\u{1B}[Z": .up, "\u{1B}[B": .down, "\u{E}": .down, "\t": .down,
        "\u{1B}[5~": .pageUp, "\u{1B}[6~": .pageDown,
        "\u{1B}[H": .home, "\u{1B}[1~": .home, "\u{1B}[F": .end, "\u{1B}[4~": .end,
    ]

    /// The keys in what one read gave. An escape sequence or control character that is not known is dropped whole.
    static func all(in bytes: [UInt8]) -> [ScreenKey] {
        var keys: [ScreenKey] = []
        var rest = bytes[...]

        while !rest.isEmpty {
            let sequence = rest.prefix(length(ofKeyStarting: rest))
            rest = rest.dropFirst(sequence.count)

            let text = String(utf8: sequence).replacingOccurrences(of: "\u{1B}O", with: "\u{1B}[")
            if let key = sequences[text] {
                keys.append(key)
            } else if let scalar = text.unicodeScalars.first, !scalar.steersDisplay {
                keys.append(.character(scalar))
            }
        }
        return keys
    }

    /// An escape sequence runs to its first letter or tilde.
    private static func length(ofKeyStarting bytes: ArraySlice<UInt8>) -> Int {
        guard bytes.first == escapeByte else {
            return 1 + bytes.dropFirst().prefix(3).prefix(while: \.isContinuation).count
        }
        guard bytes.count > 2 else { return 1 }

        let parameters = bytes.dropFirst(2).prefix { $0 < UInt8(ascii: "@") }
        return 2 + parameters.count + 1
    }
}
