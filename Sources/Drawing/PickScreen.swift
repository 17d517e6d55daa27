import Basics
import OneTimeCodes

/// What `pick` shows: the query, and the accounts that match it. It shows no code.
package struct PickScreen {
    /// The query and the footer.
    private static let frameHeight: Int = 2
    private static let columns: [Table.Column] = [.fixed, .label.tight, .fixed.dropped(2), .prose.dropped(1)]

    private let display: Display
    /// The widest cells of all the accounts, so that the columns stand still as the list narrows.
    private let widestRow: [Styled]
    /// What Enter does, such as "copy".
    private let verb: String
    package let totalCount: Int
    package private(set) var window: ListWindow = ListWindow()

    package init(for entries: [Entry], verb: String, display: Display) {
        self.display = display
        self.verb = verb
        totalCount = entries.count

        let rows = entries.map { Self.row(for: $0, on: display) }
        widestRow = Self.columns.indices.map { index in .spaces(rows.map { $0[index].width }.max() ?? 0) }
    }

    /// The text that redraws the whole screen.
    package mutating func frame(
        of matches: [Entry], outOf total: Int, selection: Int, query: String, size: (columns: Int, rows: Int)
    ) -> String {
        let table = Table(Self.columns, fitting: [widestRow], display: display)
        let rows = window.show(selection, of: matches.count, in: size.rows - Self.frameHeight).map { index in
            let line = table.line(Self.row(for: matches[index], on: display))
            return index == selection ? display.selected(line) : line
        }

        let heading = Styled(" Account: ", .dim) + display.searchField(query)
        let footer = " \(matches.count.grouped) of \(total.grouped)  Enter \(verb)  Esc cancel"
        let body = rows.isEmpty ? [Styled(" No account matches.", .dim)] : rows
        return display.screen([heading] + body + [Styled(footer, .dim)], size: size)
    }

    private static func row(for entry: Entry, on display: Display) -> [Styled] {
        [
            display.badge(entry.label), Styled(entry.label.shown), Styled(entry.account.alias?.sanitized ?? "", .bold),
            Styled(entry.account.groups.joined(separator: ", ").sanitized, .dim),
        ]
    }
}
