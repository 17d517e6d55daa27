import Game
import Vault

/// Puts GETs in the collection: those that the user asks for, and those that are handed out as codes.
extension Session {
    /// The GETs that are live at `time`, or within their grace.
    package func collectableGets(in vault: any UnlockedVault, at time: Moment) throws -> [Find] {
        let game = vault.contents.game
        return try VisibleScan(self).run(over: game.collectingSpan(at: time)) {
            try game.collectableGets(at: time, control: $0)
        }
    }

    package func collect(_ finds: [Find], in vault: any UnlockedVault) throws -> Gain {
        try keep(finds, in: vault, timeout: VaultFile.lockTimeout)
    }

    /// Collects a code that has just been handed out, if it is a GET.
    ///
    /// It never fails, since the code matters more than the game.
    func collectIfWild(_ handed: HandedCode, at now: Moment, in vault: any UnlockedVault) -> WildGet? {
        let game = handed.contents.game
        guard let code = handed.timed,
            let find = game.wildFind(in: code, of: handed.entry, at: min(now, code.end - .seconds(1))),
            let pattern = game.catalogue[find.pattern]
        else { return nil }

        let outcome = Result { try keep([find], in: vault, timeout: VaultFile.gameLockTimeout) }
        return WildGet(
            pattern: pattern, span: code.span, outcome: outcome.mapError(Failure.init(reporting:)),
            isDiscreet: handed.contents.settings[.discreet], display: console.display)
    }

    /// Stores collected GETs, and tells the agents at once, so that the very next prompt is quiet.
    private func keep(_ finds: [Find], in vault: any UnlockedVault, timeout: Duration) throws -> Gain {
        let before = vault.contents.album
        guard !finds.isEmpty else { return Gain(of: [], to: before) }

        let kept = try vault.update(timeout: timeout) { $0.collect(finds) }
        silence(finds, in: vault.contents)
        return Gain(of: kept, to: before)
    }

    /// Tells the agent that the player has seen these GETs.
    func silence(_ finds: [Find], in contents: Contents) {
        let tickets = finds.compactMap { find in
            contents.entries.first { $0.id == find.accountID }.map { Ticket(for: find, of: $0.generator) }
        }
        try? agent.silence(tickets)
    }
}
