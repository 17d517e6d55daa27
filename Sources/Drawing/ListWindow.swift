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

    /// For paging, which moves the window as far as the selection.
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

    /// A table's line, with a pointer in its margin.
    func selected(_ line: Styled) -> Styled { Styled(isUnicode ? "▶" : ">", .bold) + line.withoutMargin }

    /// What has been typed, with a mark in place of the hidden cursor.
    func searchField(_ query: String) -> Styled { Styled(query, .bold) + Styled(isUnicode ? "▏" : "_", .dim) }
}
