import Basics
import CommandSyntax
import Drawing
import Game
import OneTimeCodes
import PromptAgent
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
        let gain = try call.collect(from: call.openVault(), at: call.enteredAt)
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

extension Call {
    /// Collects what can be had at `time`.
    func collect(from vault: any UnlockedVault, at time: Moment) throws -> Gain {
        let game = vault.contents.game
        let finds = try scan(over: game.collectingSpan(at: time)) { try game.collectableGets(at: time, control: $0) }
        return try keep(finds, in: vault)
    }

    /// Stores finds, and tells the agents at once, so that the very next prompt is quiet.
    func keep(_ finds: [Find], in vault: any UnlockedVault, patience: Duration = VaultFile.usualPatience) throws -> Gain
    {
        let before = vault.contents.album
        guard !finds.isEmpty else { return Gain(of: [], to: before) }

        let kept = try vault.update(patience: patience) { $0.collect(finds) }
        if case .open = session.state, let own = try? place().agent {
            let live = finds.filter { clock.now < $0.code.end }.compactMap(Claim.init)
            for agent in [own] + own.others { _ = try? agent.send(Request(.silence, claims: live)) }
        }
        return Gain(of: kept, to: before)
    }
}
