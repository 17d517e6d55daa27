/// A key that was pressed in a list: `watch`, the picker, or one of the shell's menus.
package enum ScreenKey: Equatable {
    case character(Unicode.Scalar)
    /// The first line of a paste.
    case paste(String)
    case enter, escape, backspace, controlC, controlD, controlF, controlT, controlU, controlW
    case tab, backTab, up, down, pageUp, pageDown, home, end

    private static let longestQuery: Int = 200

    /// The key that each sequence stands for.
    /// Some keys have several, which depend on the terminal and its mode. Ctrl-P and Ctrl-N move too.
    private static let sequences: [String: ScreenKey] = [
        "\n": .enter, "\r": .enter, "\u{1B}": .escape, "\u{7F}": .backspace, "\u{8}": .backspace,
        "\u{3}": .controlC, "\u{4}": .controlD, "\u{6}": .controlF, "\u{14}": .controlT, "\u{15}": .controlU,
        "\u{17}": .controlW,
        "\u{1B}[A": .up, "\u{10}": .up, "\u{1B}[Z": .backTab, "\u{1B}[B": .down, "\u{E}": .down, "\t": .tab,
        "\u{1B}[5~": .pageUp, "\u{1B}[6~": .pageDown,
        "\u{1B}[H": .home, "\u{1B}[1~": .home, "\u{1B}[F": .end, "\u{1B}[4~": .end,
    ]

    /// The list key for a terminal's key, or nil for Alt or an unknown escape sequence or control character.
    package init?(_ key: Key) {
        let known: ScreenKey? =
            switch key {
            case .character(let scalar):
                Self.sequences[String(scalar)] ?? (scalar.steersDisplay ? nil : .character(scalar))
            case .sequence(let text): Self.sequences[text.replacingOccurrences(of: "\u{1B}O", with: "\u{1B}[")]
            case .endOfInput: .controlD
            case .paste(let text): .paste(text.components(separatedBy: "\n")[0])
            case .alt: nil
            }
        guard let known else { return nil }
        self = known
    }

    /// How many rows it moves a selection down. Nil for a key that does not step through a list.
    package func distance(pageSize: Int) -> Int? {
        switch self {
        case .up, .backTab: -1
        case .down, .tab: 1
        case .pageUp: -pageSize
        case .pageDown: pageSize
        default: nil
        }
    }

    /// The text of a search once this key has been pressed. Nil for a key that does not type or erase.
    package func typed(into query: String) -> String? {
        switch self {
        case .character(let scalar): String((query + String(scalar)).prefix(Self.longestQuery))
        case .paste(let text): String((query + text).prefix(Self.longestQuery))
        case .backspace: String(query.dropLast())
        case .controlU: ""
        case .controlW: String(query.withoutFinal(" ").reversed().drop { $0 != " " }.reversed())
        default: nil
        }
    }
}
