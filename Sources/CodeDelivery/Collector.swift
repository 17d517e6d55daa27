import Basics
import Drawing
import Game
import OneTimeCodes
import Patterns
import Platform
import PromptAgent
import VaultAccess
import VaultStore

/// Puts GETs in the collection: those that the user asks for, and those that are handed out as codes.
package struct Collector {
    /// How long to wait for the vault's lock to collect a wild GET. It is short, since a script may be waiting for us.
    private static let wildLockTimeout: Duration = .milliseconds(500)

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

    /// Collects a code that has just been handed out, if it is a GET. Returns the message to show, or nil.
    ///
    /// It never fails, since the code matters more than the game.
    package func collectIfWild(_ answer: CodeRequest.Answer) -> String? {
        let game = answer.contents.game
        guard let code = answer.timed, let now = answer.usedAt,
            let find = game.wildFind(in: code, of: answer.entry, at: now)
        else { return nil }

        let isDiscreet = answer.contents.settings[.discreet]
        let fact = game.catalogue[find.pattern].flatMap(access.console.display.explanation).map { " " + $0 } ?? ""
        let headline = isDiscreet ? "A wild GET!" : "A wild \(find.pattern) GET!" + fact

        do {
            let gain = try keep([find], in: answer.vault, timeout: Self.wildLockTimeout)
            return ([headline, "Collected."] + (isDiscreet ? [] : gain.news)).joined(separator: " ")
        } catch {
            return "\(headline) It was not collected: \(Failure(reporting: error).problem)."
        }
    }

    /// Calls `collectIfWild`, and prints its message for a person at the terminal, but not into a script's log.
    @discardableResult
    package func collectAndReportIfWild(_ answer: CodeRequest.Answer) -> String? {
        let words = collectIfWild(answer)
        if let words, access.console.reachesPerson { access.console.note(words, .prize) }
        return words
    }

    /// Stores collected GETs, and tells the agents at once, so that the very next prompt is quiet.
    private func keep(_ finds: [Find], in vault: any UnlockedVault, timeout: Duration) throws -> Gain {
        let before = vault.contents.album
        guard !finds.isEmpty else { return Gain(of: [], to: before) }

        let kept = try vault.update(timeout: timeout) { $0.collect(finds) }
        if let own = try? access.place.agent {
            let claims = finds.suffix(100).compactMap(Claim.init)
            for agent in [own] + own.others { _ = try? agent.send(Request(.silence, claims: claims)) }
        }
        return Gain(of: kept, to: before)
    }
}
