/// Words under the line to choose from, each with its meaning. It takes at most half the screen.
package struct MenuView {
    private static let columns: [Table.Column] = [.label, .prose.dropped(1)]
    private static let mostRows: Int = 20

    private let items: [(word: String, meaning: String)]
    private let display: Display
    /// The widest cells of all, so that the columns stand still as it scrolls.
    private let widestRow: [Styled]
    package private(set) var window: ListWindow = ListWindow()

    package init(_ items: [(word: String, meaning: String)], display: Display) {
        self.items = items
        self.display = display
        widestRow = [.spaces(items.map(\.word.width).max() ?? 0), .spaces(items.map(\.meaning.width).max() ?? 0)]
    }

    package mutating func lines(selection: Int?, screenRows: Int) -> [Styled] {
        let height = max(1, min(Self.mostRows, screenRows / 2 - 1))
        let scrolls = items.count > height
        let table = Table(Self.columns, fitting: [widestRow], display: display.narrowed(by: 1))

        let lines = window.show(selection ?? 0, of: items.count, in: scrolls ? height - 1 : height).map { index in
            let word = Styled(items[index].word.sanitized, index == selection ? .bold : .plain)
            let line = table.line([word, Styled(items[index].meaning, .dim)])
            return index == selection ? display.selected(line) : line
        }
        guard scrolls else { return lines }

        let place = selection.map { "\(($0 + 1).grouped) of \(items.count.grouped)" }
        return lines + [Styled(" " + (place ?? "and \((items.count - lines.count).grouped) more"), .dim)]
    }
}
