import Text

/// A key that was pressed in a full-screen view.
enum ScreenKey: Equatable {
    case byte(Unicode.Scalar)
    case enter, escape, controlD
    case up, down, pageUp, pageDown, home, end

    private static let escapeByte: UInt8 = 0x1B

    /// Some keys have several forms, which depend on the terminal and its mode.
    private static let sequences: [String: ScreenKey] = [
        "\n": .enter, "\u{1B}": .escape, "\u{4}": .controlD,
        "\u{1B}[A": .up, "\u{1B}[B": .down, "\u{1B}[5~": .pageUp, "\u{1B}[6~": .pageDown,
        "\u{1B}[H": .home, "\u{1B}[1~": .home, "\u{1B}[F": .end, "\u{1B}[4~": .end,
    ]

    /// The keys in what one read gave. An escape sequence that is not known is dropped whole.
    static func all(in bytes: [UInt8]) -> [ScreenKey] {
        var keys: [ScreenKey] = []
        var rest = bytes[...]

        while let first = rest.first {
            let sequence = rest.prefix(length(ofKeyStarting: rest))
            rest = rest.dropFirst(sequence.count)

            if let key = sequences[String(utf8: sequence).replacingOccurrences(of: "\u{1B}O", with: "\u{1B}[")] {
                keys.append(key)
            } else if sequence.count == 1 {
                keys.append(.byte(Unicode.Scalar(first)))
            }
        }
        return keys
    }

    /// An escape sequence runs to its first letter or tilde.
    private static func length(ofKeyStarting bytes: ArraySlice<UInt8>) -> Int {
        guard bytes.first == escapeByte, bytes.count > 2 else { return 1 }

        let parameters = bytes.dropFirst(2).prefix { $0 < UInt8(ascii: "@") }
        return 2 + parameters.count + 1
    }
}
