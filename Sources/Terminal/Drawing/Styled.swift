import Game

/// What a run of text means, from which its colour follows.
package enum Style: Equatable, Sendable {
    case plain, bold, dim, good, caution, bad
    /// The style of a badge, or of a completed pattern.
    case prize
    case rarity(Rarity)
    /// White on the rarity's colour.
    case card(Rarity)
    /// White on one of the 256 colours.
    case badge(Int)
    /// One of the 256 colours.
    case colour(Int)

    /// The style's SGR parameters. The colours are middle tones, readable on light and dark backgrounds alike.
    package var escapeCode: String {
        switch self {
        case .plain: ""
        case .bold: "1"
        case .dim: "2"
        case .good: "38;5;35"
        case .caution: "38;5;172"
        case .bad: "38;5;160"
        case .prize: "1;38;5;172"
        case .rarity(let rarity): "1;38;5;\(rarity.colour)"
        case .card(let rarity): Style.badge(rarity.colour).escapeCode
        case .colour(let colour): "38;5;\(colour)"
        case .badge(let colour): "1;38;5;231;48;5;\(colour)"
        }
    }
}

/// Text with styles, which can be measured and cut before any escape code is added.
package struct Styled: ExpressibleByStringInterpolation, Sendable {
    private(set) var spans: [(text: String, style: Style)] = []

    package init(_ text: String = "", _ style: Style = .plain) { if !text.isEmpty { spans = [(text, style)] } }

    package init(stringLiteral text: String) { self.init(text) }

    /// The text without its styles.
    package var text: String { spans.map(\.text).joined() }

    package var width: Int { spans.reduce(0) { $0 + $1.text.width } }

    package static func + (left: Styled, right: Styled) -> Styled {
        var sum = left
        sum += right
        return sum
    }

    package static func += (left: inout Styled, right: Styled) {
        for span in right.spans {
            if left.spans.last?.style == span.style {
                left.spans[left.spans.count - 1].text += span.text
            } else {
                left.spans.append(span)
            }
        }
    }

    package static func spaces(_ count: Int) -> Styled { Styled(String(repeating: " ", count: max(0, count))) }

    /// The line without the one space that a table's line starts with.
    var withoutMargin: Styled {
        var line = self
        if line.spans.first?.text.hasPrefix(" ") == true { line.spans[0].text.removeFirst() }
        return line
    }

    /// A part of the text, counted in Unicode scalars.
    func scalars(in range: Range<Int>) -> Styled {
        var result = Styled()
        var start = 0

        for span in spans where start < range.upperBound {
            let scalars = span.text.unicodeScalars
            let part = scalars.prefix(range.upperBound - start).dropFirst(max(0, range.lowerBound - start))
            result += Styled(String(part), span.style)
            start += scalars.count
        }
        return result
    }

    package func cut(to limit: Int, ellipsis: String, keepingEnd: Bool = false) -> Styled {
        guard width > limit else { return self }

        let end = keepingEnd ? ending(within: (limit - 1) / 2) : ""
        return beginning(within: limit - end.width, ellipsis: ellipsis) + end
    }

    /// As much of the end of the text as fits in `limit` columns, taken from the last span only.
    private func ending(within limit: Int) -> Styled {
        guard let last = spans.last else { return "" }

        var room = limit
        let characters = last.text.reversed().prefix { character in
            room -= String(character).width
            return room >= 0
        }
        return Styled(String(characters.reversed()), last.style)
    }

    private func beginning(within limit: Int, ellipsis: String) -> Styled {
        var result = Styled()
        var room = limit - ellipsis.width

        for span in spans {
            let kept = span.text.prefix { character in
                room -= String(character).width
                return room >= 0
            }
            result += Styled(String(kept), span.style)
        }
        return result + Styled(limit >= ellipsis.width ? ellipsis : "", .dim)
    }
}
