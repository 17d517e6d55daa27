import Support

extension Display {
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
