/// Digits that are drawn with blocks, three dots wide and five high.
enum LargeDigits {
    private static let font: [[String]] = [
        "### # # # # # # ###", "##   #   #   #  ###", "###   # ### #   ###", "###   # ###   # ###",
        "# # # # ###   #   #",
        "### #   ###   # ###", "### #   ### # # ###", "###   #   #  #   # ", "### # # ### # # ###",
        "### # # ###   # ###",
    ].map { glyph in (0..<5).map { String(glyph.dropFirst($0 * 4).prefix(3)) } }

    /// From pink to violet, in middle tones that suit a light background and a dark one.
    private static let colours: [Int] = [198, 199, 163, 164, 165, 129]

    /// The rows of six digits, of which only the first `shownCount` have been turned over.
    static func rows(of digits: String, shownCount: Int, isWide: Bool, isUnicode: Bool) -> [Styled] {
        let glyphs = digits.compactMap(\.wholeNumberValue).prefix(colours.count).enumerated().map { place, digit in
            let cells = cells(of: font[digit], isWide: isWide, isUnicode: isUnicode)
            let back = cells.map { Styled(String(repeating: isUnicode ? "░" : ".", count: $0.count), .dim) }
            return place < shownCount ? cells.map { Styled($0, .colour(colours[place])) } : back
        }
        let gap = isWide ? 2 : 1

        return (glyphs.first ?? []).indices.map { row in
            glyphs.enumerated().reduce(Styled()) { line, glyph in
                line + .spaces(glyph.offset == 0 ? 0 : glyph.offset == 3 ? 2 * gap : gap) + glyph.element[row]
            }
        }
    }

    /// A dot is square as two cells, or else as half of one.
    private static func cells(of glyph: [String], isWide: Bool, isUnicode: Bool) -> [String] {
        let block = isUnicode ? "█" : "#"
        guard isUnicode, !isWide else {
            return glyph.map { $0.map { String(repeating: $0 == " " ? " " : block, count: isWide ? 2 : 1) }.joined() }
        }

        let halves = ["##": block, "# ": "▀", " #": "▄"]
        return [0, 2, 4].map { top in
            zip(glyph[top], top == 4 ? "   " : glyph[top + 1]).map { halves[String([$0, $1])] ?? " " }.joined()
        }
    }
}
