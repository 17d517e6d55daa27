import Basics
import CodeDelivery
import CommandSyntax
import Drawing
import Game
import VaultAccess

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
        let gain = try Collector(call.vault).collect(from: call.vault.open(), at: call.enteredAt)
        guard !gain.steps.isEmpty else {
            call.console.note("Nothing to collect. `checkem next` shows when the next GET comes.")
            throw QuietExit(status: .failure)
        }

        guard call.wantsJSON else { return call.console.print(gain: gain) }
        for step in gain.steps {
            call.console.print(json: gain.album.catalogue.json(step.find, isNew: !step.newCards.isEmpty))
        }
    }
}
