/// Aligned columns that shrink or are dropped, in a set order, on a narrow terminal.
package struct Table {
    /// How one column is aligned, and how it shrinks or is dropped.
    package struct Column {
        var isRightAligned: Bool = false
        /// Whether its cells may be cut short. A code never is.
        var shrinks: Bool = false
        /// Whether a cut cell keeps its end as well as its start.
        var keepsEnd: Bool = false
        /// When the column is dropped for lack of room: lowest number first. Nil means never.
        var dropOrder: Int?
        var gap: Int = 2
        /// How far the column shrinks before others are left out for its sake.
        var comfortableWidth: Int = 18

        package static let fixed: Column = Column()
        package static let number: Column = Column(isRightAligned: true)
        package static let prose: Column = Column(shrinks: true)
        /// A column of labels. A cut one keeps its end, since labels often differ only there.
        package static let label: Column = Column(shrinks: true, keepsEnd: true)

        package func dropped(_ order: Int) -> Column {
            var column = self
            column.dropOrder = order
            return column
        }

        func shrinking(to width: Int) -> Column {
            var column = self
            column.comfortableWidth = width
            return column
        }

        package var tight: Column {
            var column = self
            column.gap = 1
            return column
        }
    }

    /// A column that is shown, with its place in a row and the room that it gets.
    private struct SizedColumn {
        let index: Int
        let column: Column
        var width: Int
        /// The shorter forms of labels that do not fit.
        var shortened: [String: String] = [:]
    }

    private static let leastWidth: Int = 4

    private let display: Display
    private var shown: [SizedColumn]

    /// Sizes the columns for `rows`, which for a stream are samples of the widest cells to come.
    package init(_ columns: [Column], fitting rows: [[Styled]], display: Display) {
        self.display = display
        shown = columns.enumerated().map { index, column in
            SizedColumn(index: index, column: column, width: rows.map { $0[index].width }.max() ?? 0)
        }
        .filter { $0.width > 0 }
        guard let terminalWidth = display.columns else { return }

        while width(shrunkTo: nil) > terminalWidth,
            let order = shown.compactMap(\.column.dropOrder).min()
        {
            shown.removeAll { $0.column.dropOrder == order }
        }

        let caps = Self.leastWidth...max(Self.leastWidth, terminalWidth)
        let cap = caps.last { width(shrunkTo: $0) <= terminalWidth } ?? Self.leastWidth
        for index in shown.indices where shown[index].column.shrinks {
            if shown[index].column.keepsEnd, shown[index].width > cap {
                let labels = rows.map { $0[shown[index].index].text }
                shown[index].shortened = LabelShortener(labels, ellipsis: display.ellipsis).shortened(to: cap)
            }
            shown[index].width = min(shown[index].width, cap)
        }
    }

    /// What to add to the first column's gap to leave a margin of one.
    private var marginAdjustment: Int { 1 - (shown.first?.column.gap ?? 0) }

    /// The width of a line, if no column that can shrink were wider than `cap`, or than is comfortable.
    private func width(shrunkTo cap: Int?) -> Int {
        shown.reduce(marginAdjustment) { total, sized in
            total + sized.column.gap
                + (sized.column.shrinks ? min(sized.width, cap ?? sized.column.comfortableWidth) : sized.width)
        }
    }

    package static func lines(_ columns: [Column], _ rows: [[Styled]], display: Display) -> [Styled] {
        rows.map(Table(columns, fitting: rows, display: display).line)
    }

    package func line(_ cells: [Styled]) -> Styled {
        var line = Styled()
        // Spaces are written only when text follows, so that no line ends in them.
        var pending = marginAdjustment

        for sized in shown {
            let column = sized.column
            let given = cells[sized.index]
            let whole =
                given.spans.count == 1
                ? sized.shortened[given.spans[0].text].map { Styled($0, given.spans[0].style) } ?? given : given
            let mayCut = column.shrinks && display.terminal != nil
            let cell =
                mayCut
                ? whole.cut(to: sized.width, ellipsis: display.ellipsis, keepingEnd: column.keepsEnd) : whole
            let padding = max(0, sized.width - cell.width)
            pending += column.gap + (column.isRightAligned ? padding : 0)
            if cell.width > 0 {
                line += .spaces(pending) + cell
                pending = 0
            }
            pending += column.isRightAligned ? 0 : padding
        }
        return line
    }
}
