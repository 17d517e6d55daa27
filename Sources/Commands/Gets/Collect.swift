import CommandSyntax
import Drawing
import Failures
import Game
import OneTimeCodes
import Time
import VaultStore

/// Takes the GETs that can be had at the moment of entry.
struct Collect: Command {
    static let about: About = About(
        "collect", topic: .gets, summary: "Put the live GETs in your collection",
        details: """
            Takes each GET that is live, or ended within the `grace` setting, at the moment that you entered the \
            command. The status is 1 when there is none.
            """,
        examples: ["collect"])

    func run(_ call: Call) throws {
        let vault = try call.openVault()
        var album = vault.contents.album

        let finds = try call.collect(from: vault, at: call.enteredAt)
        guard !finds.isEmpty else {
            call.console.note("Nothing to collect. `checkem next` shows when the next GET comes.")
            throw QuietExit(status: .failure)
        }

        for find in finds {
            album.add(find)
            if call.wantsJSON {
                call.console.print(json: album.catalogue.json(find))
            } else {
                call.console.print(collected: find, into: album)
            }
        }
    }
}

extension Call {
    /// Collects what can be had at `time`, and returns what is new.
    func collect(from vault: any UnlockedVault, at time: Moment) throws -> [Find] {
        let game = vault.contents.game
        let finds = try scan(over: game.collectingSpan(at: time)) { try game.collectableGets(at: time, control: $0) }

        return finds.isEmpty ? [] : try vault.update { $0.collect(finds) }
    }
}
