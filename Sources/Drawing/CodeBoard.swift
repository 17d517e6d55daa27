import Game
import OneTimeCodes
import Patterns
import Text
import Time

/// The table of current codes that `now`, `add` and `watch` show.
package struct CodeBoard {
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
        Table.lines(columns, try entries.map(row), display: display)
    }

    /// One page of a longer board, in columns that are the same on every page and at every moment.
    ///
    /// Room is kept for the shorter GETs, and a longer one gets what is left of the line.
    package func lines(for page: [Entry], among all: [Entry]) throws -> [Styled] {
        let widestLabel = all.max { $0.label.shown.width < $1.label.shown.width }
        let timed = all.filter { $0.generator.pace.isTimed }
        let longestCode = timed.max { $0.generator.digits < $1.generator.digits }
        let longestPeriod = timed.compactMap(\.generator.period).max()?.seconds ?? 0

        var samples = try [widestLabel, longestCode].compactMap { $0 }.map { try withoutGet(row(for: $0)) }
        samples.append(["", "", "", "", Styled("\(longestPeriod)s"), "", "quints GET!", ""])
        let table = Table(columns, fitting: samples, display: display)

        return try page.map(row).map { cells in
            let line = table.line(withoutGet(cells))
            let room = (display.columns ?? .max) - line.width - 2
            guard let get = cells.dropLast().last, let remark = cells.last, get.width > 0, room > 8 else { return line }

            let flagged = line + "  " + get.cut(to: room, ellipsis: display.ellipsis, keepingEnd: true)
            return get.width + 1 + remark.width <= room ? flagged + " " + remark : flagged
        }
    }

    private func withoutGet(_ cells: [Styled]) -> [Styled] { cells.dropLast(2) + ["", ""] }

    private var columns: [Table.Column] {
        [
            .fixed.dropped(3), .label.tight, .number, .fixed.dropped(2), .number.tight,
            .fixed.dropped(alwaysShowsNext ? 4 : 6), .fixed.dropped(5), .fixed.tight.dropped(1),
        ]
    }

    private func row(for entry: Entry) throws -> [Styled] {
        let heading = [display.badge(entry.label), Styled(entry.label.shown)]
        guard let code = try entry.generator.code(at: time) else {
            return heading + [Styled("HOTP", .dim), Styled("on request", .dim), "", "", "", ""]
        }

        let left = code.end - time
        let pattern = game.find(in: code, of: entry).flatMap { game.catalogue[$0.pattern] }
        let urgency: Style = left < Self.nearlySpent ? .bad : left < Self.nearlySpent * 2 ? .caution : .good
        let next = alwaysShowsNext || left < Self.nearlySpent ? try entry.generator.code(at: code.end) : nil
        let seconds = "\(left.wholeSeconds)s"
        return heading + [
            display.code(code.text, as: pattern), display.bar(left / code.span.duration, urgency),
            .spaces(3 - seconds.count) + Styled(seconds),
            next.map { Styled("next " + display.code($0.text).spans.map(\.text).joined(), .dim) } ?? "",
            pattern.map { Styled("\($0.name) GET!", .rarity($0.rarity)) } ?? "",
            pattern.map { remark(on: Find(entry: entry, code: code, pattern: $0.name), $0) } ?? "",
        ]
    }

    private func remark(on find: Find, _ pattern: Pattern) -> Styled {
        let advice = game.hasCollected(find) ? "Collected." : invitation
        let fact = pattern.isConstant ? display.meaning(pattern).capitalizedFirst + "." : nil
        return Styled([fact, advice].compactMap { $0 }.joined(separator: " "), .dim)
    }
}
