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
        let contents = try call.openVault().contents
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
            call.console.print(chartOf: statistics)
        }
    }
}
