import Drawing
import Game
import JSONText
import Lookahead
import Patterns
import Platform
import Text
import Time
import VaultStore

extension Command {
    static let stats: Command = Command(
        name: "stats", topic: .gets, summary: "Count each pattern, against what the odds expect",
        details: "The mark in the middle of each bar is the expected count.",
        options: [.account, .from, .within("Count this far ahead (default: 1y)")],
        examples: ["stats", "stats --account github --within 10y"]
    ) { call in
        let from = try call.time("from")
        let within = try call.duration("within") ?? .years(1)
        let contents = try call.session.unlocked().contents
        let entries = try call.searchableEntries(in: contents)
        let span = Range(from: from ?? call.clock.now, lasting: within)
        let statistics = try call.scan(over: span) {
            try GetSearch(in: entries, for: contents.catalogue.all).count(over: span, control: $0)
        }
        let total = statistics.codeCount
        let counts = statistics.counts.map { ($0.pattern, $0.observed, $0.expected) }
        if call.wantsJSON {
            for (pattern, observed, expected) in counts {
                call.console.print(json: [
                    ("pattern", .string(pattern.name)), ("observed", .integer(observed)),
                    ("expected", .number(String(expected))),
                ])
            }
        } else if !entries.isEmpty {
            let start = TimeText.date(span.lowerBound, now: call.enteredAt)
            call.console.print(
                prose:
                    "\(total.counting("code")) from \(entries.count.counting("account")), in the \(DurationText.rough(span.duration)) from \(start)."
            )
            let heading = ["pattern", "observed", "expected", "unlucky     lucky"].map { Styled($0, .dim) }
            let rows = counts.map { pattern, observed, expected in
                let ratio = expected > 0 ? Double(observed) / expected : 0
                let style = Style.rarity(pattern.rarity)
                let chart =
                    call.display.bar(ratio, width: 8, style) + (call.display.isUnicode ? "│" : "|")
                    + call.display.bar(ratio < 1.06 ? 0 : ratio - 1, width: 8, style)
                return [call.display.name(pattern), Styled(observed.grouped), Styled(expected.brief), chart]
            }
            call.console.print(
                lines: Table.lines(
                    [.fixed, .number, .number, .fixed.dropped(1)], [heading] + rows, display: call.display))
        }
    }
}
