import Basics
import Drawing
import Game
import OneTimeCodes
import VaultStore

extension Call {
    /// A script may be waiting for this process to end, so another writer is hardly waited for.
    private static let wildPatience: Duration = .milliseconds(500)

    /// Collects a code that has just been handed out, if it is a GET. Returns the words for that, or nil.
    ///
    /// It never fails, since the code matters more than the game.
    func collectIfWild(_ answer: CodeRequest.Answer) -> String? {
        let game = answer.contents.game
        guard let code = answer.timed, let now = answer.usedAt,
            let find = game.wildFind(in: code, of: answer.entry, at: now)
        else { return nil }

        let isDiscreet = answer.contents.settings[.discreet]
        let headline = isDiscreet ? "A wild GET!" : "A wild \(find.pattern) GET!"

        do {
            let gain = try keep([find], in: answer.vault, patience: Self.wildPatience)
            return ([headline, "Collected."] + (isDiscreet ? [] : gain.news)).joined(separator: " ")
        } catch {
            return "\(headline) It was not collected: \(Failure(reporting: error).problem)."
        }
    }

    /// The same, with a line for a person at the terminal. A script's log is spared it.
    @discardableResult
    func celebrateIfWild(_ answer: CodeRequest.Answer) -> String? {
        let words = collectIfWild(answer)
        if let words, console.messageDisplay.terminal != nil { console.note(words, .prize) }
        return words
    }
}
