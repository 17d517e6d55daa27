import Basics
import Game
import OneTimeCodes
import Patterns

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

        var withoutGet: Row {
            var row = self
            row.flag = ""
            row.remark = ""
            return row
        }
    }

    /// With less time left than this, a code may expire before it is typed.
    package static let nearlySpent: Duration = .seconds(5)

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

    package func lines(for entries: [Entry]) throws -> [Styled] {
        Table.lines(columns, try entries.map { try row(for: $0).cells }, display: display)
    }

    /// One page of a longer board, in columns that are the same on every page and at every moment.
    ///
    /// Room is kept for the shorter GETs, and a longer one gets what is left of the line.
    package func lines(for page: [Entry], among all: [Entry]) throws -> [Styled] {
        let table = Table(columns, fitting: try widestRows(among: all).map(\.cells), display: display)

        return try page.map(row).map { row in
            let line = table.line(row.withoutGet.cells)
            let room = (display.columns ?? .max) - line.width - 2
            guard row.flag.width > 0, room > 8 else { return line }

            let flagged = line + "  " + row.flag.cut(to: room, ellipsis: display.ellipsis, keepingEnd: true)
            return row.flag.width + 1 + row.remark.width <= room ? flagged + " " + row.remark : flagged
        }
    }

    /// In the order of `Row.cells`.
    private var columns: [Table.Column] {
        [
            .fixed.dropped(3), .label.tight, .number, .fixed.dropped(2), .number.tight,
            .fixed.dropped(alwaysShowsNext ? 4 : 6), .fixed.dropped(5), .fixed.tight.dropped(1),
        ]
    }

    private func widestRows(among entries: [Entry]) throws -> [Row] {
        let timed = entries.filter { $0.generator.pace.isTimed }
        let widestLabel = entries.max { $0.label.shown.width < $1.label.shown.width }
        let longestCode = timed.max { $0.generator.digits < $1.generator.digits }
        let longestPeriod = timed.compactMap(\.generator.period).max()?.seconds ?? 0

        let samples = try [widestLabel, longestCode].compactMap { $0 }.map { try row(for: $0).withoutGet }
        return samples + [Row(secondsLeft: Styled("\(longestPeriod)s"), flag: "quints GET!")]
    }

    private func row(for entry: Entry) throws -> Row {
        var row = Row(badge: display.badge(entry.label), label: Styled(entry.label.shown))
        if let mark = entry.generator.offsetMark { row.label += Styled(" (\(mark))", .caution) }

        guard let code = try entry.generator.code(at: time) else {
            row.code = Styled("HOTP", .dim)
            row.bar = Styled("on request", .dim)
            return row
        }

        let left = code.end - time
        let seconds = "\(left.wholeSeconds)s"
        let pattern = game.find(in: code, of: entry).flatMap { game.catalogue[$0.pattern] }
        row.code = display.code(code.text, as: pattern)
        row.bar = display.timeBar(for: code.span, at: time)
        row.secondsLeft = .spaces(3 - seconds.count) + Styled(seconds)

        if alwaysShowsNext || left < Self.nearlySpent, let next = try entry.generator.code(at: code.end) {
            row.next = Styled("next " + display.code(next.text).text, .dim)
        }
        if let pattern {
            row.flag = Styled("\(pattern.name) GET!", .rarity(pattern.rarity))
            row.remark = remark(on: Find(entry: entry, code: code, pattern: pattern.name), pattern)
        }
        return row
    }

    private func remark(on find: Find, _ pattern: Pattern) -> Styled {
        let advice = game.hasCollected(find) ? "Collected." : invitation
        let fact = pattern.isConstant ? display.meaning(pattern).capitalizedFirst + "." : nil
        let novelty = game.album.isNew(find) ? "New card." : nil
        return Styled([fact, novelty, advice].compactMap { $0 }.joined(separator: " "), .dim)
    }
}
