/// What the picker shows under the cursor: the query, and the accounts that match it. It shows no code.
package struct PickScreen {
    /// What the user has done, apart from searching and moving.
    package struct State {
        /// The ids of the marked accounts. Nil unless several can be chosen.
        package var marked: Set<String>?
        /// What the picker is waiting for, if it is not for the user.
        package var activity: String?
        /// Whether the selected account's code has been handed out already. A site may refuse it a second time.
        package var isCodeUsed: Bool = false
        /// Whether the user may type a code instead.
        package var canBeDeclined: Bool = false

        package init(marked: Set<String>?) { self.marked = marked }
    }

    private static let mostRows: Int = 10
    /// The rows that the query and the footer take.
    private static let frameHeight: Int = 2
    private static let leastColumns: Int = 12
    private static let columns: [Table.Column] = [.fixed, .label.tight, .prose.dropped(1)]

    private let display: Display
    /// The widest cells of all the accounts, so that the columns stand still as the list narrows.
    private let widestRow: [Styled]
    /// What Enter does, such as "copy".
    private let verb: String
    private let totalCount: Int
    package private(set) var window: ListWindow = ListWindow()
    /// Whether the last frame had room to show which account is selected.
    package private(set) var showsSelection: Bool = false

    package init(for entries: [Entry], verb: String, display: Display) {
        self.display = display
        self.verb = verb
        totalCount = entries.count

        let rows = entries.map { Self.row(for: $0, on: display) }
        widestRow = Self.columns.indices.map { index in .spaces(rows.map { $0[index].width }.max() ?? 0) }
    }

    /// The text that redraws the picker.
    package mutating func frame(
        of matches: [Entry], selection: Int, query: String, state: State, at now: Moment,
        size: (columns: Int, rows: Int)
    ) -> String {
        let marked = state.marked
        let height = min(Self.mostRows, size.rows - 1)
        let shown = window.show(selection, of: matches.count, in: height - Self.frameHeight)
        let samples = [widestRow] + matches[shown].map { Self.row(for: $0, on: display) }
        let table = Table(Self.columns, fitting: samples, display: display.narrowed(by: 1))

        let rows = shown.map { index in
            var row = Self.row(for: matches[index], on: display)
            if marked?.contains(matches[index].id) == true {
                row[0] = Styled(display.isUnicode ? " ✓ " : " * ", .prize)
            }

            let line = table.line(row)
            return index == selection ? display.selected(line) : line
        }

        let span = marked == nil ? matches.dropFirst(selection).first?.generator.span(containing: now) : nil
        let countdown = span.map { display.countdown(of: $0, at: now) + "  " } ?? ""
        let heading = Styled(" Account: ", .dim) + display.searchField(query)
        let count =
            marked.map { "\($0.count.grouped) marked  Tab mark" }
            ?? "\(matches.count.grouped) of \(max(totalCount, matches.count).grouped)"
        let keys =
            "\(count)  Enter \(verb)" + (state.canBeDeclined ? "  Ctrl-T type a code" : "")
            + (size.columns < 50 ? "" : "  Esc cancel")
        let warning = state.isCodeUsed ? Styled("Already used; Ctrl-F waits.  ", .caution) : ""
        let footer = state.activity.map { Styled($0, .caution) } ?? warning + Styled(keys, .dim)
        let body = rows.isEmpty ? [Styled(" No account matches.", .dim)] : rows

        // With little room, the account matters most.
        let lines = (height > 1 ? [heading] : []) + body + [" " + countdown + footer]
        showsSelection = height > 0 && size.columns >= Self.leastColumns
        return display.rowsBelow(Array(lines.prefix(max(0, height))), columns: size.columns)
    }

    private static func row(for entry: Entry, on display: Display) -> [Styled] {
        [display.badge(entry.label), Styled(entry.label.shown), Styled(entry.account.remarks, .dim)]
    }
}
