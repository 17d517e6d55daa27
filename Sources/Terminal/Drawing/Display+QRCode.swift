import Formats

extension Display {
    /// Whether the QR code fits in that much of the screen with its whole margin.
    package func fits(_ code: QRCode, within room: (columns: Int, rows: Int)) -> Bool {
        let size = size(ofSide: code.side)
        return size.columns <= room.columns && size.rows <= room.rows
    }

    /// How much of the screen a square of modules takes. A character is about twice as tall as it is wide.
    private func size(ofSide side: Int) -> (columns: Int, rows: Int) {
        isUnicode ? (side, (side + 1) / 2) : (side * 2, side)
    }

    /// The QR code as text for a terminal, with no final line end. Its margin gives way where there is little room.
    /// It is black on white whatever the theme, and even under NO_COLOR: these colours are the data, not decoration.
    package func drawing(of whole: QRCode, within room: (columns: Int, rows: Int) = (.max, .max)) throws(Failure)
        -> String
    {
        let versions = (1...QRCode.margin).reversed().map(whole.withMargin)
        guard let code = versions.first(where: { fits($0, within: room) }) else {
            let needed = size(ofSide: whole.withMargin(1).side)
            throw Failure(
                "the QR code needs a terminal of \(needed.columns) columns and \(needed.rows + 1) rows",
                remedy: "enlarge it, or write a file with --output")
        }

        let paper = "\u{1B}[38;5;16;48;5;231m"
        let ink = "\u{1B}[48;5;16m"
        return (0..<size(ofSide: code.side).rows).map { line in
            let cells = (0..<code.side).map { column in
                guard isUnicode else { return code.isDark(column: column, row: line) ? ink + "  " + paper : "  " }
                let upper = code.isDark(column: column, row: 2 * line)
                let lower = code.isDark(column: column, row: 2 * line + 1)
                return upper ? (lower ? "█" : "▀") : (lower ? "▄" : " ")
            }
            return paper + cells.joined() + "\u{1B}[0m"
        }.joined(separator: "\n")
    }
}
