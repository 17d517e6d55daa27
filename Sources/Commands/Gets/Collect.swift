import Drawing
import Failures
import Game
import OneTimeCodes
import Time
import VaultStore

extension Command {
    static let collect: Command = Command(
        name: "collect", topic: .gets, summary: "Put the live GETs in your collection",
        details: """
            Takes each GET that is live, or ended within the `grace` setting, at the moment that you entered the \
            command. The status is 1 when there is none.
            """,
        examples: ["collect"]
    ) { call in
        let vault = try call.openVault()
        let before = vault.contents.finds
        let finds = try call.collect(from: vault, at: call.enteredAt)
        guard !finds.isEmpty else {
            call.console.note("Nothing to collect. `checkem next` shows when the next GET comes.")
            throw QuietExit(status: .failure)
        }
        let catalogue = vault.contents.catalogue
        var album = Album(finds: before, catalogue: catalogue)
        for find in finds {
            album.add(find)
            call.wantsJSON
                ? call.console.print(json: catalogue.json(find)) : call.console.print(collected: find, into: album)
        }
    }
}

extension Call {
    /// Collects what can be had at `time`, and returns what is new.
    func collect(from vault: any UnlockedVault, at time: Moment) throws -> [Find] {
        let span = time - vault.contents.game.grace..<time + .seconds(1)
        let finds = try scan(over: span) { try vault.contents.game.collectableGets(at: time, control: $0) }
        return finds.isEmpty ? [] : try vault.update { $0.collect(finds) }
    }
}
