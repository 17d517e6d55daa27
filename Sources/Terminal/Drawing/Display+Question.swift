extension Display {
    /// A question as it is safe to show. Every row of a server's starts with its login, wrapped rows too, so that it
    /// cannot pass for another host's question, or for checkem's.
    package func text(of question: Question) -> String {
        let text = question.text.replacingOccurrences(of: "\r\n", with: "\n").replacingOccurrences(of: "\t", with: " ")
        let lines = text.components(separatedBy: "\n").map(\.sanitized)
        guard let login = question.login else { return lines.joined(separator: "\n") }

        let prefix = "(\(login.text)) "
        let room = max(8, (columns ?? .max) - prefix.width - 1)
        return lines.flatMap { Self.rows(of: $0, width: room) }.map { prefix + $0 }.joined(separator: "\n")
    }

    /// What takes a question off the cursor's row, or moves past it where the terminal cannot erase.
    package var questionEraser: String { canRedraw ? "\r\u{1B}[K" : "\n" }

    private static func rows(of line: String, width: Int) -> [String] {
        var rows: [String] = []
        var row = ""
        var used = 0
        for scalar in line.unicodeScalars {
            // Terminals disagree on the width of anything but ASCII, so this takes the most.
            let size = scalar.isASCII ? 1 : 2
            if used + size > width {
                rows.append(row)
                row = ""
                used = 0
            }
            row.unicodeScalars.append(scalar)
            used += size
        }
        return rows + [row]
    }
}
