import CommandSyntax
import Drawing
import Game
import OneTimeCodes
import Patterns
import Time
import VaultStore

/// Searches the past for GETs that were not collected.
struct Missed: Command {
    static let about: About = About(
        "missed", topic: .gets, summary: "List past GETs that you did not collect",
        examples: ["missed", "missed --within 1w"])

    @Option(.duration("within", "Look this far back"), default: .days(1)) private var within: Duration

    func run(_ call: Call) throws {
        let contents = try call.openVault().contents
        let game = contents.game
        let entries = try call.searchableEntries(in: contents)
        let now = call.enteredAt

        var canStillCollect = false
        let span = max(.epoch, now - within)..<now
        let count = try call.printGets(
            of: entries, matching: game.catalogue.enabled, over: span, catalogue: game.catalogue
        ) { find in
            guard game.wasMissed(find, at: now) else { return false }

            if game.isWithinGrace(find, at: now) { canStillCollect = true }
            return true
        }

        if count == 0, !entries.isEmpty {
            call.console.note("You missed nothing in the last \(DurationText.rough(within)).")
        }
        if canStillCollect { call.console.tip("There is still time for the latest: `checkem collect`.") }
    }
}
