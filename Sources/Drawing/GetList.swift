import Basics
import Game
import OneTimeCodes
import Patterns
import Platform

/// Prints GETs as they are found.
///
/// The first are held back for a moment. Most searches end within it, and their columns can then fit exactly.
package final class GetList {
    static let columns: [Table.Column] = [
        .fixed.dropped(2), .fixed.tight, .fixed.tight, .fixed.dropped(1), .number, .fixed.dropped(3), .label,
        .fixed.tight.dropped(4),
    ]

    package var hidesDigits: Bool = false
    private let console: Console
    private let clock: any TimeSource
    private let now: Moment
    private let catalogue: Catalogue
    /// A sample of the widest cells, which sizes the columns for rows still to come.
    private let widestRow: [Styled]
    private let holdsUntil: Uptime
    private var held: [(cells: [Styled], pattern: Pattern?)] = []
    private var table: Table?
    private var explained: Set<String> = []

    /// Starts an empty list for GETs that fall within `span`.
    package init(
        entries: [Entry], patterns: [Pattern], span: Range<Moment>, catalogue: Catalogue, now: Moment, console: Console,
        clock: any TimeSource
    ) {
        self.console = console
        self.clock = clock
        self.now = now
        self.catalogue = catalogue
        holdsUntil = clock.uptime + .milliseconds(100)

        let isFar = [span.lowerBound, span.upperBound].contains { TimeText.needsYear($0, now: now) }
        let mostDigits = entries.map(\.generator.digits).max() ?? 0
        widestRow = [
            " A ", isFar ? "Wed 30 Sep 2027" : "Wed 30 Sep", "23:59:59", "119 minutes ago",
            console.display.code(String(repeating: "0", count: mostDigits)),
            .spaces(patterns.map(\.name.count).max() ?? 0), .spaces(entries.map(\.label.shown.width).max() ?? 0),
            "new",
        ]
    }

    static func cells(
        for find: Find, label: Label, isNew: Bool, catalogue: Catalogue, now: Moment, on display: Display,
        hidesDigits: Bool = false
    ) -> [Styled] {
        let code = find.code
        let pattern = catalogue[find.pattern]
        let isLive = code.start <= now && now < code.end

        return [
            display.badge(label), Styled(TimeText.date(code.start, now: now)), Styled(TimeText.clock(code.start)),
            isLive ? Styled("live now", .good) : Styled(TimeText.relative(code.start, now: now), .dim),
            hidesDigits ? display.blankCode : display.code(code.text, as: pattern), pattern.map(display.name) ?? "",
            Styled(label.shown),
            Styled(isNew ? "new" : "", .good),
        ]
    }

    package func add(_ find: Find, label: Label, isNew: Bool) {
        let cells = Self.cells(
            for: find, label: label, isNew: isNew, catalogue: catalogue, now: now, on: console.display,
            hidesDigits: hidesDigits)
        held.append((cells, catalogue[find.pattern]))
        if table != nil || held.count > 500 { release(expectingMore: true) }
    }

    /// Prints the rows that were held back, once their time is up. Call it as the search moves on.
    package func printHeldRowsIfDue() { if clock.uptime >= holdsUntil { release(expectingMore: true) } }

    package func finish() { release(expectingMore: false) }

    private func release(expectingMore: Bool) {
        let table =
            table
            ?? Table(Self.columns, fitting: expectingMore ? [widestRow] : held.map(\.cells), display: console.display)
        self.table = table

        for (cells, pattern) in held {
            console.print(table.line(cells))
            if !hidesDigits, let pattern, pattern.isConstant, explained.insert(pattern.name).inserted {
                console.print(prose: "That is \(console.display.meaning(pattern)).", indent: 5, .dim)
            }
        }
        held.removeAll(keepingCapacity: true)
    }
}
