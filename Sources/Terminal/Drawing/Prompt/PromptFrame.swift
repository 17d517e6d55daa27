/// Everything that is shown while a line is being typed.
package struct PromptFrame {
    /// The prompt, and the line up to the cursor.
    package var beforeCursor: Styled
    package var afterCursor: Styled
    /// Text that follows the line, in as much room as its last row has.
    package var hint: Styled = ""
    /// Text at the right, shown if the line leaves room for it.
    package var status: Styled = ""
    /// Rows under the line.
    package var menu: [Styled] = []

    /// Splits the line at `cursor`, which counts the Unicode scalars of `line`.
    package init(prompt: Styled, line: Styled, cursor: Int) {
        beforeCursor = prompt + line.scalars(in: 0..<cursor)
        afterCursor = line.scalars(in: cursor..<Int.max)
    }
}

/// A frame's prompt and line, broken into rows as a terminal of some width will break them.
struct PromptLayout {
    /// One row of the screen.
    struct Row {
        var text: Styled = ""
        var width: Int = 0
        /// Whether the terminal wraps into it from the row above.
        var isContinuation: Bool = false
    }

    private let columns: Int
    private var fullRows: [Row] = []
    private var lastRow: Row = Row()
    private(set) var cursor: (row: Int, column: Int) = (0, 0)

    init(_ frame: PromptFrame, columns: Int) {
        self.columns = columns
        append(frame.beforeCursor)
        cursor = (fullRows.count, lastRow.width)
        append(frame.afterCursor)
    }

    var rows: [Row] { fullRows + [lastRow] }

    /// The rows to show of a line that may be taller than the screen. The cursor's is among them.
    func visibleRows(height: Int) -> Range<Int> {
        let first = max(0, cursor.row - height + 1)
        return first..<min(fullRows.count + 1, first + height)
    }

    private mutating func append(_ text: Styled) {
        for span in text.spans {
            for scalar in span.text.unicodeScalars where !scalar.altersEmoji {
                if scalar == "\n" { startRow(Row()) } else { append(String(scalar).sanitized, span.style) }
            }
        }
    }

    private mutating func append(_ character: String, _ style: Style) {
        // A wide character does not fit the last column, which a space then fills.
        if lastRow.width + character.width > columns, lastRow.width > 0 { append(" ", .plain) }

        lastRow.text += Styled(character, style)
        lastRow.width += character.width
        if lastRow.width >= columns { startRow(Row(isContinuation: true)) }
    }

    private mutating func startRow(_ row: Row) {
        fullRows.append(lastRow)
        lastRow = row
    }
}

extension Unicode.Scalar {
    /// Whether it is a skin tone, a joiner or a choice between text and picture. Terminals disagree on the width of an
    /// emoji that has one, and agree without it.
    fileprivate var altersEmoji: Bool { properties.isEmojiModifier || [0x200D, 0xFE0E, 0xFE0F].contains(value) }
}
