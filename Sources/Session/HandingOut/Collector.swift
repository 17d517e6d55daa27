import Accounts
import Agent
import Game
import Support
import Terminal
import Vault

/// Puts GETs in the collection: those that the user asks for, and those that are handed out as codes.
package struct Collector {
    private let access: VaultAccess

    package init(_ access: VaultAccess) { self.access = access }

    /// The GETs that are live at `time`, or within their grace.
    package func collectableGets(in vault: any UnlockedVault, at time: Moment) throws -> [Find] {
        let game = vault.contents.game
        return try VisibleScan(access).run(over: game.collectingSpan(at: time)) {
            try game.collectableGets(at: time, control: $0)
        }
    }

    package func collect(_ finds: [Find], in vault: any UnlockedVault) throws -> Gain {
        try keep(finds, in: vault, timeout: VaultFile.lockTimeout)
    }

    /// Collects a code that has just been handed out, if it is a GET.
    ///
    /// It never fails, since the code matters more than the game.
    package func collectIfWild(_ answer: CodeRequest.Answer) -> WildGet? {
        let game = answer.contents.game
        guard let code = answer.timed, let now = answer.usedAt,
            let find = game.wildFind(in: code, of: answer.entry, at: now), let pattern = game.catalogue[find.pattern]
        else { return nil }

        let outcome = Result { try keep([find], in: answer.vault, timeout: VaultFile.gameLockTimeout) }
        return WildGet(
            pattern: pattern, span: code.span, outcome: outcome.mapError(Failure.init(reporting:)),
            isDiscreet: answer.contents.settings[.discreet], display: access.console.display)
    }

    /// Calls `collectIfWild`, and prints its message for a person at the terminal, but not into a script's log.
    @discardableResult
    package func collectAndReportIfWild(_ answer: CodeRequest.Answer) -> WildGet? {
        let wild = collectIfWild(answer)
        if let wild, access.console.reachesPerson { access.console.note(wild.message(), .prize) }
        return wild
    }

    /// Stores collected GETs, and tells the agents at once, so that the very next prompt is quiet.
    private func keep(_ finds: [Find], in vault: any UnlockedVault, timeout: Duration) throws -> Gain {
        let before = vault.contents.album
        guard !finds.isEmpty else { return Gain(of: [], to: before) }

        let kept = try vault.update(timeout: timeout) { $0.collect(finds) }
        let entries = vault.contents.entries
        let tickets = finds.compactMap { find in
            entries.first { $0.id == find.accountID }.flatMap { try? Ticket(for: find, of: $0.generator) }
        }
        try? access.place.agent.silence(tickets)
        return Gain(of: kept, to: before)
    }
}
