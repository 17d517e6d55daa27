import Game

/// Prints GETs as they are found.
///
/// The first are held back for a moment. Most searches end within it, and their columns can then fit exactly.
package final class GetList {
    /// How the list is shown. A GET to come is a future password, so its digits must not stay on a terminal.
    package enum Showing {
        case faceUp
        case faceDown
        /// Face up until the shell's next line, if the list fits the screen. Otherwise face down.
        case passing
        /// Not printed, but kept for `lines`.
        case withheld
    }

    private struct Row {
        let find: Find
        let label: Label
        let isNew: Bool
    }

    static let columns: [Table.Column] = [
        .fixed.dropped(1), .fixed.tight, .fixed.tight, .fixed.dropped(2), .number, .fixed.dropped(3),
        .label.shrinking(to: 10),
        .fixed.tight.dropped(4),
    ]

    private var showing: Showing
    private let console: Console
    private let clock: any TimeSource
    private let now: Moment
    private let catalogue: Catalogue
    /// A sample of the widest cells, which sizes the columns for rows still to come.
    private let widestRow: [Styled]
    private let holdsUntil: Uptime
    private var held: [Row] = []
    private var table: Table?
    private var explained: Set<String> = []

    /// Starts an empty list for GETs that fall within `span`.
    package init(
        entries: [Entry], patterns: [Pattern], span: Range<Moment>, showing: Showing, catalogue: Catalogue, now: Moment,
        console: Console,
        clock: any TimeSource
    ) {
        self.showing = showing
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
        disclosure: Disclosure = .faceUp
    ) -> [Styled] {
        let code = find.code
        let pattern = catalogue[find.pattern]
        let isLive = code.start <= now && now < code.end

        let wait = isLive ? Styled("live now", .good) : Styled(TimeText.relative(code.start, now: now), .dim)

        // With so few codes to choose from, the pattern and the time would be the password.
        let hasTime = disclosure != .rareOnly
        return [
            display.badge(label), Styled(TimeText.date(code.start, now: now)),
            Styled(hasTime ? TimeText.clock(code.start) : ""),
            hasTime ? wait : "", disclosure == .faceUp ? display.code(code.text, as: pattern) : display.blankCode,
            pattern.map(display.name) ?? "", Styled(label.shown), Styled(isNew ? "new" : "", .good),
        ]
    }

    /// The rows that have not been printed, face up.
    package var lines: [Styled] { lines(of: held, isFaceUp: true, in: nil) }

    /// How many lines fit on the screen with the shell's prompt.
    private var room: Int { (console.display.terminal?.size.rows ?? 0) - 1 }

    package func add(_ find: Find, label: Label, isNew: Bool) {

        held.append(Row(find: find, label: label, isNew: isNew))
        if showing == .passing, held.count > room { showing = .faceDown }
        if table != nil || held.count > 500 { release(expectingMore: true) }
    }

    /// Prints the rows that were held back, once their time is up. Call it as the search moves on.
    package func printHeldRowsIfDue() { if clock.uptime >= holdsUntil { release(expectingMore: true) } }

    package func finish() {
        guard showing == .passing else { return release(expectingMore: false) }
        console.passingLines = PassingLines(faceUp: lines, faceDown: lines(of: held, isFaceUp: false, in: nil))
    }

    private func release(expectingMore: Bool) {
        guard showing == .faceUp || showing == .faceDown else { return }
        if expectingMore { table = table ?? Table(Self.columns, fitting: [widestRow], display: console.display) }

        // A row with no time waits for the end of its day, or its neighbours would tell when it comes.
        let today = held.last.map(day)
        let isWaiting = { (row: Row) in
            expectingMore && self.showing == .faceDown && self.hasNoTime(row) && self.day(of: row) == today
        }
        let ready = held.filter { !isWaiting($0) }
        held = held.filter(isWaiting)
        console.print(lines: lines(of: ready, isFaceUp: showing == .faceUp, in: table))
    }

    private func lines(of rows: [Row], isFaceUp: Bool, in table: Table?) -> [Styled] {
        let ordered =
            isFaceUp
            ? rows : rows.sorted { (day(of: $0), hasNoTime($0) ? 1 : 0) < (day(of: $1), hasNoTime($1) ? 1 : 0) }
        let cells = ordered.map { row in
            Self.cells(
                for: row.find, label: row.label, isNew: row.isNew, catalogue: catalogue, now: now, on: console.display,
                disclosure: isFaceUp ? .faceUp : disclosure(of: row))
        }

        // Only a list that is printed in pieces has to remember what it has explained.
        if table == nil { explained = [] }
        let table = table ?? Table(Self.columns, fitting: cells, display: console.display)
        return zip(ordered, cells).flatMap { row, cells in
            guard isFaceUp, let pattern = catalogue[row.find.pattern], pattern.isConstant,
                explained.insert(pattern.name).inserted
            else { return [table.line(cells)] }
            return [table.line(cells)]
                + console.display.prose("That is \(console.display.meaning(pattern)).", indent: 5, .dim)
        }
    }

    private func disclosure(of row: Row) -> Disclosure {
        Disclosure(
            codeCount: catalogue[row.find.pattern]?.count ?? 0, span: row.find.code.span, at: now, isUnlocked: false)
    }

    private func hasNoTime(_ row: Row) -> Bool { disclosure(of: row) == .rareOnly }

    /// The local date of the row, as a number that sorts.
    private func day(of row: Row) -> String {
        CalendarTime(row.find.code.start, in: .local).text("%F")
    }
}
