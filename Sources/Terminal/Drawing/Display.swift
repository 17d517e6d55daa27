import Game

/// What one output stream can show, and the small pictures drawn within that.
package struct Display {
    package let terminal: Terminal?
    package let isUnicode: Bool
    /// Whether the cursor can be moved and lines erased.
    package let canRedraw: Bool
    package let isColoured: Bool
    /// Columns of the terminal that are not for this display.
    private var margin: Int = 0

    private static let badgeColours: [Int] = [25, 28, 30, 55, 61, 90, 94, 124, 125, 130, 64, 24]
    private static let asciiSpellings: [String: String] = [
        "×": "x", "é": "e", "⁻": "-", "¹": "1", "²": "2", "³": "3", "⁴": "4", "⁸": "8", "⁹": "9",
    ]

    package init(_ descriptor: Descriptor, environment: [String: String]) {
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].lazy.compactMap { environment[$0]?.nonEmpty }.first?.lowercased() ?? ""
        terminal = Terminal(descriptor)
        isUnicode = locale.contains(text: "utf-8") || locale.contains(text: "utf8")
        canRedraw = terminal != nil && (environment["TERM"]?.nonEmpty ?? "dumb") != "dumb"
        isColoured = canRedraw && environment["NO_COLOR"]?.nonEmpty == nil
    }

    /// The usable width, or nil for a pipe or file, where nothing is cut or wrapped.
    package var columns: Int? { terminal.map { max(1, $0.size.columns - margin) } }

    func narrowed(by columns: Int) -> Display {
        var display = self
        display.margin += columns
        return display
    }

    package var ellipsis: String { isUnicode ? "…" : "~" }

    package func render(_ text: Styled) -> String {
        text.spans.map {
            isColoured && $0.style != .plain ? "\u{1B}[\($0.style.escapeCode)m\($0.text)\u{1B}[0m" : $0.text
        }.joined()
    }

    /// The account's initial on a colour that depends only on its issuer.
    package func badge(_ label: Label) -> Styled {
        let title = label.issuer.nonEmpty ?? label.name
        let initial = title.sanitized.first { $0.isLetter || $0.isNumber }
        let letter = String(initial?.uppercased().first ?? "#")
        let colour = Self.badgeColours[Int((title.folded.stableHash >> 8) % UInt64(Self.badgeColours.count))]
        return Styled(" " + letter + (letter.width > 1 ? "" : " "), .badge(colour))
    }

    /// A code in groups that are easy to read, with the digits that make `pattern` match picked out.
    package func code(_ text: String, as pattern: Pattern? = nil) -> Styled {
        guard let tail = Tail(text) else { return Styled(text, .bold) }

        let places = pattern?.matchingPlaces(in: tail) ?? []
        var result = Styled()

        // Digits before the last six have places below zero.
        for (place, digit) in zip((6 - text.count)..., text) {
            let startsGroup = place == 3 || (place == 0 && text.count > 6)
            if startsGroup { result += " " }

            let style: Style? = pattern.map { places.contains(place) ? .rarity($0.rarity) : .plain }
            result += Styled(String(digit), style ?? .bold)
        }
        return result
    }

    package func name(_ pattern: Pattern) -> Styled { Styled(pattern.name, .rarity(pattern.rarity)) }

    package func meaning(_ pattern: Pattern) -> String {
        guard !isUnicode else { return pattern.meaning }

        var wasRaised = false
        return pattern.meaning.map { character in
            let isRaised = "⁻¹²³⁴⁸⁹".contains(character)
            defer { wasRaised = isRaised }
            return (isRaised && !wasRaised ? "^" : "") + (Self.asciiSpellings[String(character)] ?? String(character))
        }.joined()
    }

    /// A sentence that says what a pattern is. Nil where its name and digits say so already.
    package func explanation(_ pattern: Pattern) -> String? {
        pattern.needsExplaining ? "That is \(meaning(pattern))." : nil
    }

    /// A bar that is filled to `fraction`. Anything above zero fills at least one cell.
    package func bar(_ fraction: Double, width: Int = 10, _ style: Style) -> Styled {
        let filled = fraction > 0 ? max(1, Int((min(fraction, 1) * Double(width)).rounded())) : 0
        return Styled(String(repeating: isUnicode ? "█" : "#", count: filled), style)
            + Styled(String(repeating: isUnicode ? "░" : "-", count: width - filled), .dim)
    }

    /// Breaks prose at spaces. `Backticks` hold commands to be copied, so those are kept whole if they fit a line.
    package func wrap(_ text: String, indent: Int = 0) -> [String] {
        guard let columns else { return [text] }
        // With no indent, the terminal's own wrapping looks the same, and keeps a long path in one piece for copying.
        return Self.wrap(text, width: max(1, min(columns, 100) - indent), chopping: indent > 0)
    }

    static func wrap(_ text: String, width room: Int, chopping: Bool = true) -> [String] {
        let words = text.phrases.flatMap { $0.width <= room ? [$0] : $0.components(separatedBy: " ") }
            .flatMap { chopping ? $0.chopped(to: room) : [$0] }

        var lines: [String] = []
        for word in words {
            if let last = lines.last, last.width + 1 + word.width <= room {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(word)
            }
        }
        return lines
    }
}

extension String {
    /// The words, where whatever stands in backticks counts as one.
    fileprivate var phrases: [String] {
        var phrases: [String] = []

        for word in components(separatedBy: " ") {
            if let last = phrases.last, !last.count(where: { $0 == "`" }).isMultiple(of: 2) {
                phrases[phrases.count - 1] += " " + word
            } else {
                phrases.append(word)
            }
        }
        return phrases
    }

    /// The text in pieces of at most that many columns.
    fileprivate func chopped(to columns: Int) -> [String] {
        guard width > columns else { return [self] }

        var pieces = [""]
        for character in self {
            if pieces[pieces.count - 1].width + String(character).width > columns { pieces.append("") }
            pieces[pieces.count - 1].append(character)
        }
        return pieces
    }
}

extension Double {
    /// The number as text, with fewer decimals the larger it is, as in 0.04, 8.9 and 1,024.
    package var brief: String {
        if self > 0, self < 0.005 { return "<0.01" }

        let decimals =
            switch self {
            case 99.95...: 0
            case 0.995...: 1
            default: 2
            }
        let scale = [1, 10, 100][decimals]
        let scaled = Int((self * Double(scale)).rounded())
        return (scaled / scale).grouped + (decimals == 0 ? "" : "." + (scaled % scale).padded(to: decimals))
    }
}
