import Terminal

/// A page of help. On a terminal, its least needed parts are dropped until it fits the screen.
struct HelpPage {
    /// Lines that stay or go together.
    struct Part {
        let lines: [Styled]
        /// When this part is dropped: lowest number first, and the later of two equals first. Nil means never.
        var dropOrder: Int?
        /// The lines that replace this part when it is dropped.
        var shortForm: [Styled] = []
    }

    /// The rows kept for the line that asked for the page, and the prompt after it.
    private static let promptRows: Int = 2

    let parts: [Part]
    /// The lines that say how to see the dropped parts.
    var pointer: [Styled] = []

    func show(whole: Bool, on console: Console) {
        guard !whole, let terminal = console.display.terminal else {
            return console.print(lines: parts.flatMap(\.lines))
        }

        let height = max(24, terminal.size.rows) - Self.promptRows
        var shown = parts.map(\.lines)
        let droppable = parts.indices.reversed().filter { parts[$0].dropOrder != nil }

        for index in droppable.sorted(by: { parts[$0].dropOrder ?? 0 < parts[$1].dropOrder ?? 0 })
        where shown.joined().count > height {
            if shown.count == parts.count { shown.append(pointer) }
            shown[index] = parts[index].shortForm
        }
        console.print(lines: Array(shown.joined()))
    }
}

extension HelpPage {
    init(_ lines: [Styled]) { self.init(parts: [Part(lines: lines)]) }
}
