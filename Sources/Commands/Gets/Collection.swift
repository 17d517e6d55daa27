import Drawing
import Lookahead
import OneTimeCodes
import VaultStore

extension Command {
    static let collection: Command = Command(
        name: "collection", topic: .gets, summary: "Show your finds, and the slots still empty",
        details: "Each slot shows its latest find. With --json, every find is listed, oldest first.",
        examples: ["collection"]
    ) { call in
        let contents = try call.openVault().contents
        let finds = contents.finds
        let catalogue = contents.catalogue
        guard !call.wantsJSON else { return finds.map(catalogue.json).forEach(call.console.print(json:)) }

        call.console.print(album: contents.album, in: contents.game, now: call.enteredAt)
        if finds.isEmpty {
            call.console.tip("`checkem next` says when the first can be had; `checkem collect` takes it.")
        }
    }
}
