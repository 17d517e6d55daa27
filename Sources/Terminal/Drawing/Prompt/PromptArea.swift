/// The rows that the line being typed takes. Each call gives the text that changes them on the screen.
package struct PromptArea {
    /// A frame that is on the screen.
    private struct Shown {
        let frame: PromptFrame
        let text: String
        /// The passing lines that were drawn with it.
        let above: [Styled]
    }

    /// The escape codes that erase downwards from the start of a row.
    /// At the top left, tmux would take a plain "erase below" for a screen to put in its history.
    private static let eraseDown: String = "\u{1B}[2K\u{1B}[C\u{1B}[J\r"

    private let display: Display
    private let canRedraw: Bool
    private var shown: Shown?
    /// Lines above the prompt that are erased and drawn with it, so that they never reach the scrollback.
    package var passing: PassingLines?

    package init(display: Display, canRedraw: Bool) {
        self.display = display
        self.canRedraw = canRedraw
    }

    package mutating func draw(_ frame: PromptFrame, size: (columns: Int, rows: Int)) -> String {
        let ownHeight = PromptLayout(frame, columns: size.columns).rows.count + frame.menu.count
        let settled =
            Self.height(of: passing?.faceUp ?? [], columns: size.columns) + ownHeight > size.rows
            ? settle(size: size) : ""

        let above = passing?.faceUp ?? []
        let text = canRedraw ? lines(above) + rows(of: frame, size: size) : singleRow(of: frame, columns: size.columns)
        let before = shown?.text
        guard text != before else { return "" }

        // A terminal that cannot move its cursor may not know a carriage return either, so typing on only adds.
        let added = canRedraw ? nil : before.flatMap(text.after(prefix:))
        let change = added ?? erase(size: size) + text
        shown = Shown(frame: frame, text: text, above: above)
        return settled + change
    }

    /// Erases the frame, and leaves the cursor where it started.
    package mutating func erase(size: (columns: Int, rows: Int)) -> String {
        guard let shown = shown.take() else { return canRedraw ? "\r" + Self.eraseDown : "" }
        guard canRedraw else { return "\r" + String(repeating: " ", count: size.columns - 1) + "\r" }

        // If the width has changed since, the terminal has wrapped the line again.
        let row =
            Self.height(of: shown.above, columns: size.columns)
            + PromptLayout(shown.frame, columns: size.columns).cursor.row

        // A window that has shrunk has pushed codes into the scrollback, which can only be erased whole.
        let scrollback = row >= size.rows && !shown.above.isEmpty ? "\u{1B}[3J" : ""
        return Self.up(min(row, size.rows - 1)) + "\r" + Self.eraseDown + scrollback
    }

    /// Erases the frame, and leaves the passing lines behind, face down. Empty if there are none.
    package mutating func settle(size: (columns: Int, rows: Int)) -> String {
        guard let passing = passing.take() else { return "" }
        return erase(size: size) + lines(passing.faceDown)
    }

    /// Leaves the prompt and the whole line behind, with the cursor on a fresh row.
    package mutating func finish(with line: Styled, size: (columns: Int, rows: Int)) -> String {
        let settled = settle(size: size)
        let whole = display.render(line.sanitizedButForLineEnds)
        let change = shown?.text == whole ? "" : erase(size: size) + whole
        shown = nil
        return settled + change + "\r\n"
    }

    /// Forgets the frame, after something else has written to the terminal and left the cursor on a fresh row.
    package mutating func forget() {
        shown = nil
        passing = nil
    }

    private func lines(_ lines: [Styled]) -> String { lines.map { display.render($0) + "\r\n" }.joined() }

    private static func height(of lines: [Styled], columns: Int) -> Int {
        lines.reduce(0) { $0 + max(1, ($1.width + columns - 1) / columns) }
    }

    private func rows(of frame: PromptFrame, size: (columns: Int, rows: Int)) -> String {
        let layout = PromptLayout(frame, columns: size.columns)
        var rows = layout.rows
        let last = rows.count - 1
        rows[last].text += frame.hint.cut(to: max(0, size.columns - 1 - rows[last].width), ellipsis: display.ellipsis)
        if last == 0 { rows[last].text = rows[last].text.ending(with: frame.status, columns: size.columns) }

        let visible = layout.visibleRows(height: size.rows)
        var text = ""
        for index in visible {
            // A terminal wraps only when another character comes.
            if index > visible.lowerBound { text += rows[index].isContinuation ? " \r" : "\r\n" }
            text += display.render(rows[index].text)
        }

        let menu = frame.menu.prefix(size.rows - visible.count)
        for row in menu { text += "\r\n" + display.render(row.cut(to: size.columns - 1, ellipsis: display.ellipsis)) }

        let right = layout.cursor.column > 0 ? "\u{1B}[\(layout.cursor.column)C" : ""
        return text + Self.up(visible.upperBound - 1 - layout.cursor.row + menu.count) + "\r" + right
    }

    /// The one row of the line that the cursor is in, for a terminal that cannot move its cursor.
    private func singleRow(of frame: PromptFrame, columns: Int) -> String {
        let layout = PromptLayout(frame, columns: max(2, columns - 1))
        let row = layout.rows[layout.cursor.row].text
        guard row.width > layout.cursor.column else { return row.text }
        return row.text + "\r" + row.cut(to: layout.cursor.column, ellipsis: "").text
    }

    private static func up(_ rows: Int) -> String { rows > 0 ? "\u{1B}[\(rows)A" : "" }
}

extension Styled {
    fileprivate var sanitizedButForLineEnds: Styled {
        spans.reduce(Styled()) { result, span in
            result
                + Styled(span.text.components(separatedBy: "\n").map(\.sanitized).joined(separator: "\n"), span.style)
        }
    }
}

/// Lines with future codes in them, which the shell shows only until its next line.
package struct PassingLines {
    let faceUp: [Styled]
    /// What takes their place for good.
    let faceDown: [Styled]
}
