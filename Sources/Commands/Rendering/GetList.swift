import OneTimeCodes
import Patterns
import Text
import VaultStore

/// Prints GETs one by one as they are found, in columns sized beforehand.
struct GetList {
    private let console: Console
    private let catalogue: Catalogue
    private let now: Int
    /// Nil for JSON.
    private let table: Table?

    /// `span` is when the GETs can fall.
    init(entries: [Entry], patterns: [Pattern], span: Range<Int>, contents: Contents, call: Call) {
        (console, catalogue, now) = (call.console, contents.catalogue, call.enteredAt)
        let isFar = [span.lowerBound, span.upperBound].contains { abs($0 - call.enteredAt) > TimeText.yearlessSpan }
        let widest = [
            3, isFar ? 15 : 10, 8, span.lowerBound < call.enteredAt - 86_400 / 2 ? 15 : 14,
            entries.map { $0.generator.digits + ($0.generator.digits > 6 ? 2 : 1) }.max() ?? 0,
            patterns.map(\.name.count).max() ?? 0, entries.map(\.label.shown.width).max() ?? 0,
        ]
        let columns: [Table.Column] = [
            .fixed.dropped(2), .fixed.tight, .fixed.tight, .fixed.dropped(1), .number, .fixed.dropped(3), .label,
        ]
        table = call.wantsJSON ? nil : Table(columns, fitting: [widest.map(Styled.spaces)], look: console.look)
    }

    func print(_ find: Find, label: Label) {
        guard let table else { return console.print(json: catalogue.json(find)) }
        let (look, code, pattern) = (console.look, find.code, catalogue[find.pattern])
        let isLive = code.start <= now && now < code.end
        console.print(
            table.line([
                look.badge(label), Styled(TimeText.date(code.start, now: now)), Styled(TimeText.clock(code.start)),
                isLive ? Styled("live now", .good) : Styled(TimeText.relative(code.start, now: now), .dim),
                look.code(code.text, as: pattern), pattern.map(look.name) ?? "", Styled(label.shown),
            ]))
        if let pattern, pattern.isConstant {
            console.print(prose: "That is \(look.meaning(pattern)).", indent: 5, .dim)
        }
    }
}
