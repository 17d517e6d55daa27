import CommandSyntax
import Drawing
import Game
import Lookahead
import OneTimeCodes
import VaultStore

/// Shows the album of finds.
struct ShowCollection: Command {
    static let about: About = About(
        "collection", topic: .gets, summary: "Show your finds, and the slots still empty",
        details: "Each slot shows its latest find. With --json, every find is listed, oldest first.",
        examples: ["collection"])

    func run(_ call: Call) throws {
        let contents = try call.openVault().contents
        guard !call.wantsJSON else {
            for find in contents.finds { call.console.print(json: contents.catalogue.json(find)) }
            return
        }

        let album = contents.album
        call.console.print(album: album, in: contents.game, now: call.enteredAt)
        if album.findCount == 0 {
            call.console.tip("`checkem next` says when the first can be had; `checkem collect` takes it.")
        }
    }
}
