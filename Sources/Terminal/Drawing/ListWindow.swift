/// The part of a list that fits on the screen. It scrolls only as far as keeps the selected row in sight.
package struct ListWindow {
    private var top: Int = 0
    package private(set) var size: Int = 1

    mutating func show(_ selection: Int, of count: Int, in rows: Int) -> Range<Int> {
        size = max(1, rows)
        top = min(max(top, selection - size + 1), selection)
        top = max(0, min(top, count - size))
        return top..<min(count, top + size)
    }

    /// Moves the window by that many rows. Paging moves it as far as the selection.
    package mutating func scroll(by distance: Int) { top += distance }
}

extension Display {
    /// The text that redraws a whole screen with these lines.
    func screen(_ lines: [Styled], size: (columns: Int, rows: Int)) -> String {
        let rendered = lines.prefix(size.rows).map {
            "\u{1B}[2K" + render($0.cut(to: size.columns, ellipsis: ellipsis))
        }
        let clearBelow = lines.count < size.rows ? "\r\n\u{1B}[J" : ""
        return "\u{1B}[H" + rendered.joined(separator: "\r\n") + clearBelow
    }

    /// The text that draws these lines under the cursor's row, and leaves the cursor where it was.
    func rowsBelow(_ lines: [Styled], columns: Int) -> String {
        guard !lines.isEmpty else { return "" }

        // Any scrolling has to come first, since the saved place does not move with the text.
        let makeRoom = String(repeating: "\u{1B}D", count: lines.count) + "\u{1B}[\(lines.count)A"
        let rows = lines.map { "\r\n" + render($0.cut(to: columns - 1, ellipsis: ellipsis)) + "\u{1B}[K" }
        // With wrapping off, a row that the terminal finds wider than we do cannot push the others down.
        return makeRoom + "\u{1B}7\u{1B}[?7l" + rows.joined() + "\u{1B}[J\u{1B}[?7h\u{1B}8"
    }

    /// A table's line, with a pointer in its margin.
    func selected(_ line: Styled) -> Styled { Styled(isUnicode ? "▶" : ">", .bold) + line.withoutMargin }

    /// What has been typed, with a mark in place of the hidden cursor.
    func searchField(_ query: String) -> Styled { Styled(query, .bold) + Styled(isUnicode ? "▏" : "_", .dim) }
}
