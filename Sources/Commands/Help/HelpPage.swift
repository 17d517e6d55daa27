import Drawing
import Platform

/// A page of help. On a terminal, its least needed parts give way until it fits the screen.
struct HelpPage {
    /// Lines that stay or go together.
    struct Part {
        let lines: [Styled]
        /// Parts give way from the lowest number up, and the later of two first. One without a number always stays.
        var dropOrder: Int?
        /// What stands in its place then.
        var shortForm: [Styled] = []
    }

    /// The line that asked for the page, and the prompt after it.
    private static let promptRows: Int = 2

    let parts: [Part]
    /// Says how to see the parts that gave way.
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
