import Drawing
import Game
import OneTimeCodes
import Patterns
import Time
import VaultStore

extension Command {
    static let missed: Command = Command(
        name: "missed", topic: .gets, summary: "List past GETs that you did not collect",
        options: [.within("Look this far back (default: 1d)")], examples: ["missed", "missed --within 1w"]
    ) { call in
        let within = try call.duration("within") ?? .days(1)
        let contents = try call.openVault().contents
        let entries = try call.searchableEntries(in: contents)
        let now = call.enteredAt
        let span = max(.epoch, now - within)..<now
        let patterns = contents.catalogue.enabled
        let list = GetList(
            entries: entries, patterns: patterns, span: span, catalogue: contents.catalogue, now: call.enteredAt,
            console: call.console, clock: call.clock)
        let game = contents.game
        var count = 0
        var canStillCollect = false
        try call.search(entries, for: patterns, over: span, into: list) { find, entry in
            guard game.wasMissed(find, at: now) else { return true }
            call.wantsJSON
                ? call.console.print(json: contents.catalogue.json(find)) : list.add(find, label: entry.label)
            count += 1
            canStillCollect = canStillCollect || game.isWithinGrace(find, at: now)
            return true
        }
        if count == 0, !entries.isEmpty {
            call.console.note("You missed nothing in the last \(DurationText.rough(within)).")
        }
        if canStillCollect { call.console.tip("There is still time for the latest: `checkem collect`.") }
    }
}
