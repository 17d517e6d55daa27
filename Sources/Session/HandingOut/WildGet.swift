import Game
import Terminal

/// A GET that was handed out for a login, and what came of collecting it.
package struct WildGet {
    let pattern: Pattern
    let span: Range<Moment>
    let outcome: Result<Gain, Failure>
    let isDiscreet: Bool
    let display: Display

    /// What to tell the player.
    package func message() -> String { message(.faceUp) }

    /// What a desktop notification may say. `isUnlocked` is whether the agent has the key.
    package func notification(at now: Moment, isUnlocked: Bool) -> String {
        message(Disclosure(codeCount: pattern.count, span: span, at: now, isUnlocked: isUnlocked))
    }

    private func message(_ disclosure: Disclosure) -> String {
        let isFaceUp = disclosure == .faceUp && !isDiscreet
        let headline = isDiscreet ? "A wild GET!" : "A wild \(disclosure.word(for: pattern.name)) GET!"
        let fact = isFaceUp ? display.explanation(pattern) : nil

        let rest =
            switch outcome {
            case .success(let gain): ["Collected."] + (isFaceUp ? gain.news : [])
            case .failure(let failure): ["It was not collected: \(failure.problem)."]
            }
        return ([headline, fact].compactMap { $0 } + rest).joined(separator: " ")
    }
}
