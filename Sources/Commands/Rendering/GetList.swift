import Game
import OneTimeCodes
import Patterns
import Platform
import Text
import Time
import VaultStore

/// Prints GETs as they are found.
///
/// The first are held back for a moment. Most searches end within it, and their columns can then fit exactly.
final class GetList {
    private static let columns: [Table.Column] = [
        .fixed.dropped(2), .fixed.tight, .fixed.tight, .fixed.dropped(1), .number, .fixed.dropped(3), .label,
    ]

    private let call: Call
    private let catalogue: Catalogue
    /// Stands for the rows still to come.
    private let widestRow: [Styled]
    private let holdsUntil: Uptime
    private var held: [(cells: [Styled], pattern: Pattern?)] = []
    private var table: Table?
    private var explained: Set<String> = []

    /// `span` is when the GETs can fall.
    init(entries: [Entry], patterns: [Pattern], span: Range<Moment>, contents: Contents, call: Call) {
        self.call = call
        catalogue = contents.catalogue
        holdsUntil = call.clock.uptime + .milliseconds(100)
        let isFar = [span.lowerBound, span.upperBound].contains { TimeText.needsYear($0, now: call.enteredAt) }
        widestRow = [
            3, isFar ? 15 : 10, 8, 15,
            entries.map { $0.generator.digits + ($0.generator.digits > 6 ? 2 : 1) }.max() ?? 0,
            patterns.map(\.name.count).max() ?? 0, entries.map(\.label.shown.width).max() ?? 0,
        ].map(Styled.spaces)
    }

    func add(_ find: Find, label: Label) {
        guard !call.wantsJSON else { return call.console.print(json: catalogue.json(find)) }
        let display = call.display
        let now = call.enteredAt
        let code = find.code
        let pattern = catalogue[find.pattern]
        let isLive = code.start <= now && now < code.end
        let cells = [
            display.badge(label), Styled(TimeText.date(code.start, now: now)), Styled(TimeText.clock(code.start)),
            isLive ? Styled("live now", .good) : Styled(TimeText.relative(code.start, now: now), .dim),
            display.code(code.text, as: pattern), pattern.map(display.name) ?? "", Styled(label.shown),
        ]
        held.append((cells, pattern))
        if table != nil || held.count > 500 { release(expectingMore: true) }
    }

    /// Call as the search moves on.
    func printHeldRowsIfDue() { if call.clock.uptime >= holdsUntil { release(expectingMore: true) } }

    func finish() { release(expectingMore: false) }

    private func release(expectingMore: Bool) {
        let table =
            table
            ?? Table(Self.columns, fitting: expectingMore ? [widestRow] : held.map(\.cells), display: call.display)
        self.table = table
        for (cells, pattern) in held {
            call.console.print(table.line(cells))
            if let pattern, pattern.isConstant, explained.insert(pattern.name).inserted {
                call.console.print(prose: "That is \(call.display.meaning(pattern)).", indent: 5, .dim)
            }
        }
        held.removeAll(keepingCapacity: true)
    }
}
