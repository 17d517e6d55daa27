import Basics

/// A key that was pressed in a full-screen view.
enum ScreenKey: Equatable {
    case character(Unicode.Scalar)
    case enter, escape, backspace, controlD, controlU, controlW
    case up, down, pageUp, pageDown, home, end

    /// Some keys have several forms, which depend on the terminal and its mode. Ctrl-P, Ctrl-N and Tab move too.
    private static let sequences: [String: ScreenKey] = [
        "\n": .enter, "\r": .enter, "\u{1B}": .escape, "\u{7F}": .backspace, "\u{8}": .backspace,
        "\u{4}": .controlD, "\u{15}": .controlU, "\u{17}": .controlW,
        "\u{1B}[A": .up, "\u{10}": .up, "\u{1B}[Z": .up, "\u{1B}[B": .down, "\u{E}": .down, "\t": .down,
        "\u{1B}[5~": .pageUp, "\u{1B}[6~": .pageDown,
        "\u{1B}[H": .home, "\u{1B}[1~": .home, "\u{1B}[F": .end, "\u{1B}[4~": .end,
    ]

    /// Nil for a paste, and for an escape sequence or control character that is not known.
    init?(_ key: Key) {
        let known: ScreenKey? =
            switch key {
            case .character(let scalar):
                Self.sequences[String(scalar)] ?? (scalar.steersDisplay ? nil : .character(scalar))
            case .sequence(let text): Self.sequences[text.replacingOccurrences(of: "\u{1B}O", with: "\u{1B}[")]
            case .endOfInput: .controlD
            case .paste: nil
            }
        guard let known else { return nil }
        self = known
    }
}
