import Game

/// The table of current codes that `now`, `add` and `watch` show.
package struct CodeBoard {
    /// One account's cells.
    private struct Row {
        var badge: Styled = ""
        var label: Styled = ""
        var code: Styled = ""
        var bar: Styled = ""
        var secondsLeft: Styled = ""
        var next: Styled = ""
        var flag: Styled = ""
        var remark: Styled = ""

        var cells: [Styled] { [badge, label, code, bar, secondsLeft, next, flag, remark] }

        var withoutCountdown: Row {
            var row = self
            row.bar = ""
            row.secondsLeft = ""
            return row
        }

        var withoutGet: Row {
            var row = self
            row.flag = ""
            row.remark = ""
            return row
        }
    }

    /// The time left below which a code may expire before it is typed.
    package static let nearlySpent: Duration = .seconds(5)

    /// The most accounts that always stay in one column. A longer list is spread over the terminal's width.
    private static let shortList: Int = 10
    /// The narrowest that a label is cut to make room for another column.
    private static let leastLabelWidth: Int = 22

    package let game: Game
    package let time: Moment
    package let display: Display
    package let alwaysShowsNext: Bool
    /// How to collect a GET, or nil if these are not the codes of the present.
    package let invitation: String?

    package init(game: Game, time: Moment, display: Display, alwaysShowsNext: Bool = false, invitation: String? = nil) {
        self.game = game
        self.time = time
        self.display = display
        self.alwaysShowsNext = alwaysShowsNext
        self.invitation = invitation
    }

    package func lines(for entries: [Entry]) -> [Styled] {
        Table.lines(columns, entries.map { row(for: $0).cells }, display: display)
    }

    /// The board for a terminal.
    /// Accounts whose codes end together share one countdown, and a long list takes several columns.
    package func compactLines(for entries: [Entry]) -> [Styled] {
        guard let shared = sharedSpan(of: entries) else { return lines(for: entries) }
        let spans = entries.map { $0.generator.span(containing: time) }

        let rows = zip(entries, spans).map { entry, span in
            span == shared ? row(for: entry).withoutCountdown : row(for: entry)
        }
        let words =
            " \((shared.upperBound - time).wholeSeconds)s left"
            + (spans.contains { $0 != nil && $0 != shared } ? ", unless marked" : "")
        let footer = " " + display.timeBar(for: shared, at: time) + Styled(words)
        return (grid(of: rows) ?? Table.lines(columns, rows.map(\.cells), display: display)) + [footer]
    }

    /// The time for which most of the accounts' codes are valid, if several share one.
    func sharedSpan(of entries: [Entry]) -> Range<Moment>? {
        let spans = entries.compactMap { $0.generator.span(containing: time) }
        let counts = Dictionary(spans.map { ($0, 1) }, uniquingKeysWith: +)
        let most = max(2, counts.values.max() ?? 0)
        return spans.first { counts[$0] == most }
    }

    /// The rows in several columns, filled downwards, and then the GETs again with their remarks.
    /// Nil if one column is enough, or no more fit.
    private func grid(of rows: [Row]) -> [Styled]? {
        guard let width = display.columns, rows.count > Self.shortList else { return nil }

        let cells = rows.map { [$0.badge, $0.label, $0.code, $0.secondsLeft, $0.next] }
        let layout: [Table.Column] = [.fixed, .label.tight, .number, .number.tight, .fixed]
        let widths = layout.indices.map { index in cells.map { $0[index].width }.max() ?? 0 }
        let widest = zip(layout, widths).reduce(1) { $0 + ($1.1 > 0 ? $1.0.gap + $1.1 : 0) }
        let narrowest = widest - max(0, widths[1] - Self.leastLabelWidth)

        let across = min(width / narrowest, (rows.count + Self.shortList - 1) / Self.shortList)
        guard across > 1 else { return nil }

        let cellWidth = min(widest, width / across)
        let lines = Table.lines(layout, cells, display: display.narrowed(by: width - cellWidth + 2))
        let height = (lines.count + across - 1) / across
        // Without it, a code could be read as that of the label to its right.
        let rule = Styled(display.isUnicode ? "│" : "|", .dim)
        let grid = (0..<height).map { row in
            stride(from: row, to: lines.count, by: height).reduce(Styled()) { text, index in
                guard index > row else { return lines[index] }
                return text + .spaces(index / height * cellWidth - 1 - text.width) + rule + lines[index]
            }
        }

        let gets = rows.filter { $0.flag.width > 0 }.map(\.cells)
        return grid + (gets.isEmpty ? [] : [""] + Table.lines(columns, gets, display: display))
    }

    /// One page of a longer board, in columns that are the same on every page and at every moment.
    ///
    /// Room is kept for the shorter GETs, and a longer one gets what is left of the line.
    package func lines(for page: [Entry], among all: [Entry]) -> [Styled] {
        let shared = sharedSpan(of: all)
        let hasOwnCountdown = { (entry: Entry) in shared == nil || entry.generator.span(containing: time) != shared }
        let samples = widestRows(among: all).map { all.contains(where: hasOwnCountdown) ? $0 : $0.withoutCountdown }
        let table = Table(columns, fitting: samples.map(\.cells), display: display)

        return page.map { hasOwnCountdown($0) ? row(for: $0) : row(for: $0).withoutCountdown }.map { row in
            let line = table.line(row.withoutGet.cells)
            let room = (display.columns ?? .max) - line.width - 2
            guard row.flag.width > 0, room > 8 else { return line }

            let flagged = line + "  " + row.flag.cut(to: room, ellipsis: display.ellipsis, keepingEnd: true)
            return row.flag.width + 1 + row.remark.width <= room ? flagged + " " + row.remark : flagged
        }
    }

    /// The table's columns, in the order of `Row.cells`.
    private var columns: [Table.Column] {
        [
            .fixed.dropped(3), .label.tight, .number, .fixed.dropped(2), .number.tight,
            .fixed.dropped(alwaysShowsNext ? 4 : 6), .fixed.dropped(5), .fixed.tight.dropped(1),
        ]
    }

    private func widestRows(among entries: [Entry]) -> [Row] {
        let timed = entries.filter { $0.generator.pace.isTimed }
        let widestLabel = entries.max { $0.label.shown.width < $1.label.shown.width }
        let longestCode = timed.max { $0.generator.digits < $1.generator.digits }
        let longestPeriod = timed.compactMap(\.generator.period).max()?.seconds ?? 0

        let samples = [widestLabel, longestCode].compactMap { $0 }.map { row(for: $0).withoutGet }
        return samples + [Row(secondsLeft: Styled("\(longestPeriod)s"), flag: "quints GET!")]
    }

    private func row(for entry: Entry) -> Row {
        var row = Row(badge: display.badge(entry.label), label: Styled(entry.label.shown))
        if let mark = entry.generator.offsetMark { row.label += Styled(" (\(mark))", .caution) }

        guard let code = entry.generator.code(at: time) else {
            row.code = Styled("HOTP", .dim)
            row.bar = Styled("on request", .dim)
            return row
        }

        let left = code.end - time
        let seconds = "\(left.wholeSeconds)s"
        let find = game.find(in: code, of: entry)
        let pattern = find.flatMap { game.catalogue[$0.pattern] }
        row.code = display.code(code.text, as: pattern)
        row.bar = display.timeBar(for: code.span, at: time)
        row.secondsLeft = .spaces(3 - seconds.count) + Styled(seconds)

        if alwaysShowsNext || left < Self.nearlySpent, let next = entry.generator.code(at: code.end) {
            row.next = Styled("next " + display.code(next.text).text, .dim)
        }
        if let find, let pattern {
            row.flag = Styled("\(pattern.name) GET!", .rarity(pattern.rarity))
            row.remark = remark(on: find, pattern)
        }
        return row
    }

    private func remark(on find: Find, _ pattern: Pattern) -> Styled {
        let advice = game.hasCollected(find) ? "Collected." : invitation
        let fact = pattern.needsExplaining ? display.meaning(pattern).capitalizedFirst + "." : nil
        let novelty = game.album.isNew(find) ? "New card." : nil
        return Styled([fact, novelty, advice].compactMap { $0 }.joined(separator: " "), .dim)
    }
}
