import Drawing
import Failures
import Game
import Lookahead
import OneTimeCodes
import Patterns
import Platform
import Time
import VaultStore

extension Command {
    static let next: Command = Command(
        name: "next", topic: .gets, summary: "Find the coming GETs",
        details: """
            Lists GETs in time order, starting with the period that is running. With no pattern it looks for those \
            that are on; a type, a rarity or `all` can stand for a pattern. What it prints are future passwords, so do \
            not save or share it.
            """,
        arguments: [Argument("PATTERN", .any, suggesting: .pattern)],
        options: [
            .account, Option("count", "N", "Stop after this many (default: 10, or all with --within)"), .from,
            .within("Look this far ahead, up to 1000y"),
        ],
        examples: ["next", "next quads", "next sexts --count 2", "next maths physics --within 1y --account github"]
    ) { call in
        let within = try call.duration("within")
        let limit = try call.number("count", in: 1...Int.max) ?? (within == nil ? 10 : .max)
        let from = try call.time("from")
        let contents = try call.openVault().contents
        let patterns =
            call.arguments.isEmpty ? contents.catalogue.enabled : try call.namedPatterns(in: contents)
        let entries = try call.searchableEntries(in: contents)
        guard !entries.isEmpty else { return }
        guard !patterns.isEmpty else {
            return call.console.note(
                call.arguments.isEmpty
                    ? Advice.noPatterns : "You have no patterns of your own. See `checkem help settings add`.")
        }

        let span = Range(from: from ?? call.clock.now, lasting: within ?? DurationText.longest)
        // Columns are sized for where the search will very probably end.
        let likelySpan = Odds(entries).likelyPart(of: span, toFind: limit, of: patterns)
        let list = GetList(
            entries: entries, patterns: patterns, span: likelySpan, catalogue: contents.catalogue, now: call.enteredAt,
            console: call.console, clock: call.clock)
        var count = 0
        try call.search(entries, for: patterns, over: span, into: list) { find, entry in
            call.wantsJSON
                ? call.console.print(json: contents.catalogue.json(find)) : list.add(find, label: entry.label)
            count += 1
            return count < limit
        }
        if count == 0 { call.console.note("No such GET in \(DurationText.rough(span.duration)).") }
    }
}

extension Call {
    fileprivate func namedPatterns(in contents: Contents) throws(Failure) -> [Pattern] {
        do {
            return try contents.catalogue.patterns(named: arguments)
        } catch {
            guard let word = arguments.first(where: { (try? contents.catalogue.patterns(named: [$0])) == nil }),
                word.count > 2, let entry = try? contents.entries.account(word)
            else { throw error }
            throw .usage(
                error.problem,
                remedy: "for one account, write --account \(ShellWords.escaped(entry.label.shown, inside: nil))")
        }
    }
}
