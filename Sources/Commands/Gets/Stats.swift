import Game
import Session
import Terminal

/// Compares how often each pattern comes up in a span of time with its odds.
struct Stats: Command {
    static let about: About = About(
        "stats", topic: .gets, summary: "Count how often each pattern comes up, against the odds",
        details: "The mark in the middle of each bar is the expected count.",
        examples: ["stats", "stats --account github --within 10y"])

    @Option(repeating: .account) private var accounts: [String]
    @Option(.from) private var start: GivenTime?
    @Option(.duration("within", "Count this far ahead"), default: .years(1)) private var within: Duration

    func run(_ call: Call) throws {
        let vault = try call.session.open()
        let contents = vault.contents
        let entries = try vault.searchableEntries(named: accounts, call: call)
        let span = Range(from: try start?.moment(from: call.host.clock.now) ?? call.host.clock.now, lasting: within)

        let search = GetSearch(in: entries, for: contents.catalogue.all)
        let statistics = try VisibleScan(call.session).run(over: span) { try search.count(over: span, control: $0) }

        if call.wantsJSON {
            for count in statistics.counts { call.console.print(json: count.json) }
        } else if !entries.isEmpty {
            let codes = "\(statistics.codeCount.counting("code")) from \(entries.count.counting("account"))"
            let date = TimeText.date(span.lowerBound, now: call.enteredAt)
            call.console.print(prose: "\(codes), in the \(DurationText.rough(span.duration)) from \(date).")
            call.console.print(chartOf: statistics)
        }
    }
}
