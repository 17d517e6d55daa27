import Basics
import QRCodes

extension Display {
    /// How much of the screen a QR code takes. A character is about twice as tall as it is wide.
    package func size(of code: QRCode) -> (columns: Int, rows: Int) {
        isUnicode ? (code.side, (code.side + 1) / 2) : (code.side * 2, code.side)
    }

    /// The QR code as text for a terminal.
    /// It is black on white whatever the theme, and even under NO_COLOR: these colours are the data, not decoration.
    package func drawing(of code: QRCode) throws(Failure) -> String {
        let needed = size(of: code).columns
        guard needed <= columns ?? .max else {
            throw Failure(
                "the QR code needs a terminal \(needed) columns wide", remedy: "widen it, or write a file with --output"
            )
        }

        let paper = "\u{1B}[38;5;16;48;5;231m"
        let ink = "\u{1B}[48;5;16m"
        return (0..<size(of: code).rows).map { line in
            let cells = (0..<code.side).map { column in
                guard isUnicode else { return code.isDark(column: column, row: line) ? ink + "  " + paper : "  " }
                let upper = code.isDark(column: column, row: 2 * line)
                let lower = code.isDark(column: column, row: 2 * line + 1)
                return upper ? (lower ? "█" : "▀") : (lower ? "▄" : " ")
            }
            return paper + cells.joined() + "\u{1B}[0m\n"
        }.joined()
    }
}
