import Drawing
import Failures
import JSONText
import OneTimeCodes
import Platform
import Time
import VaultStore

extension Command {
    static let code: Command = Command(
        name: "code", topic: .codes, summary: "Print one account's code, and nothing else",
        details: "For an HOTP account it uses the stored counter, and saves the next one before printing.",
        arguments: [Argument("ACCOUNT", suggesting: .account)],
        options: [
            .at, Option("next", "The code after that one"), Option("previous", "The code before that one"), .fresh,
        ],
        examples: ["code github", "code github --fresh", "code github --at @1799470290 --next"]
    ) { call in
        try call.refuseTogether("next", "previous", "fresh")
        try call.refuseTogether("at", "fresh")
        let (entry, text, timed) = try call.takeCode()
        guard call.wantsJSON, let catalogue = call.session.contents?.catalogue else {
            return call.console.print(Styled(text))
        }
        call.console.print(
            json: catalogue.json(account: entry.label.text, code: timed).map {
                $0 == "code" ? ($0, .string(text)) : ($0, $1)
            })
    }
}

extension Option {
    static let fresh: Option = Option("fresh", "If under 5 seconds are left, wait for the next code")
}

extension Call {
    /// The code that the argument and options ask for. An HOTP counter has been saved by the time this returns.
    func takeCode() throws -> (entry: Entry, text: String, timed: TimedCode?) {
        let at = try time("at")
        let vault = try openVault()
        let entry = try vault.contents.entries.account(arguments[0])
        guard case .timed(let period) = entry.generator.pace else {
            if let option = ["at", "next", "previous", "fresh"].first(where: has) {
                throw Failure.usage(
                    "\(entry.label.shown) counts its codes (HOTP), so --\(option) means nothing for it",
                    remedy: "leave it out")
            }
            return (entry, try entry.generator.code(forCounter: vault.update { try $0.takeCounter(of: entry.id) }), nil)
        }
        if has("fresh") { try waitForFreshCode(period: period) }
        let time =
            (at ?? clock.now) + (has("next") ? period.duration : has("previous") ? .zero - period.duration : .zero)
        guard time >= .epoch, let code = try entry.generator.code(at: time) else {
            throw Failure.usage("there is no code before the first one of 1970", remedy: "choose a later time")
        }
        return (entry, code.text, code)
    }

    private func waitForFreshCode(period: Period) throws {
        let end = period.span(containing: clock.now).upperBound.sinceEpoch
        let left = end - clock.sinceEpoch
        guard left < CodeBoard.nearlySpent else { return }

        console.tip("Waiting \(left.roundedUpToSeconds.wholeSeconds) s for a fresh code.")
        let giveUp = clock.uptime + left + .seconds(1)
        while clock.sinceEpoch < end, clock.uptime < giveUp {
            clock.sleep(for: min(end - clock.sinceEpoch, left))
            if Signals.isInterrupted { throw Failure.interrupted }
        }
    }
}
