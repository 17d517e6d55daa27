import Agent

/// The lines that can be recalled, each only once.
struct LineHistory {
    /// A walk back through the lines that start with what had been typed.
    struct Walk {
        /// What was typed, and then the lines, newest first.
        fileprivate let lines: [String]
        private var position: Int = 0

        fileprivate init(lines: [String]) { self.lines = lines }

        var line: String { lines[position] }

        mutating func goBack(by steps: Int) { position = max(0, min(position + steps, lines.count - 1)) }
    }

    /// A line, and whether it ran. One that was refused is kept to be corrected, but is never suggested.
    private struct Item {
        let text: String
        let didRun: Bool
    }

    /// The lines with whether each ran, oldest first.
    private var items: [Item] = []

    /// The lines, oldest first.
    var lines: [String] { items.map(\.text) }

    mutating func add(_ line: String, didRun: Bool) {
        items.removeAll { $0.text == line }
        items.append(Item(text: line, didRun: didRun))
        items.removeFirst(max(0, items.count - SharedHistory.capacity))
    }

    /// The rest of the latest line that ran and starts like this.
    func suggestion(after start: String) -> String? {
        guard !start.isEmpty else { return nil }
        return items.last { $0.didRun && $0.text.utf8.starts(with: start.utf8) }?.text.after(prefix: start)?.nonEmpty
    }

    func walk(from typed: String) -> Walk {
        Walk(lines: [typed] + lines.reversed().filter { $0.utf8.starts(with: typed.utf8) && $0 != typed })
    }

    /// The lines that hold every word, newest first. Case and accents are ignored.
    func search(_ query: String) -> [String] {
        let words = query.folded.split(separator: " ").map(String.init)
        return lines.reversed().filter { words.allSatisfy($0.folded.contains(text:)) }
    }
}
