extension Display {
    /// Two blocks of lines beside each other, or one above the other where there is no room.
    func sideBySide(_ left: [Styled], _ right: [Styled], gap: Int = 2) -> [Styled] {
        let start = (left.map(\.width).max() ?? 0) + gap
        guard start + (right.map(\.width).max() ?? 0) <= columns ?? .max else { return left + [""] + right }

        return (0..<max(left.count, right.count)).map { row in
            let line = row < left.count ? left[row] : ""
            return row < right.count ? line + .spaces(start - line.width) + right[row] : line
        }
    }

    /// Items one after another, on as few lines as keep each of them whole.
    func flowing(_ items: [Styled]) -> [Styled] {
        items.reduce(into: []) { lines, item in
            if let last = lines.last, last.width + 3 + item.width <= columns ?? .max {
                lines[lines.count - 1] += "   " + item
            } else {
                lines.append(" " + item)
            }
        }
    }

    /// Lays out cells in a grid, as many to a line as fit, up to `most`.
    func grid(_ cells: [Styled], cellWidth: Int, gap: Int = 1, atMost most: Int) -> [Styled] {
        grid(blocks: cells.map { [$0] }, cellWidth: cellWidth, gap: gap, atMost: most)
    }

    /// Lays out blocks of equal height in a grid, as many to a row as fit, up to `most`.
    func grid(blocks: [[Styled]], cellWidth: Int, gap: Int = 1, atMost most: Int) -> [Styled] {
        let fitting = columns.map { ($0 - 1 + gap) / (cellWidth + gap) } ?? most
        let across = max(1, min(most, fitting))

        return stride(from: 0, to: blocks.count, by: across).flatMap { first in
            let row = blocks[first...].prefix(across)

            return blocks[first].indices.map { line in
                row.enumerated().reduce(Styled()) { text, cell in
                    text + .spaces(1 + cell.offset * (cellWidth + gap) - text.width) + cell.element[line]
                }
            }
        }
    }

    /// The lines as pages of that size. A long line is left for the terminal to wrap, so that it is copied whole.
    package func pages(of lines: [Styled], size: (columns: Int, rows: Int)) -> [String] {
        let rows = lines.flatMap { line -> [PromptLayout.Row] in
            let frame = PromptFrame(prompt: line, line: "", cursor: 0)
            return PromptLayout(frame, columns: max(2, size.columns)).rows.filter { $0.width > 0 || !$0.isContinuation }
        }

        let height = max(1, size.rows)
        return stride(from: 0, to: rows.count, by: height).map { first in
            rows[first...].prefix(height).enumerated().map { index, row in
                (index == 0 || row.isContinuation ? "" : "\r\n") + render(row.text)
            }.joined()
        }
    }
}
