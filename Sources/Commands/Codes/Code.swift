import Failures
import JSONText
import OneTimeCodes
import Platform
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
        guard call.wantsJSON, let catalogue = call.session.vault?.contents.catalogue else {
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
        let vault = try session.unlocked()
        let entry = try vault.contents.entries.account(arguments[0])
        guard let period = entry.generator.period else {
            if let option = ["at", "next", "previous", "fresh"].first(where: has) {
                throw Failure.usage(
                    "\(entry.label.shown) counts its codes (HOTP), so --\(option) means nothing for it",
                    remedy: "leave it out")
            }
            return (entry, try entry.generator.code(forCounter: vault.update { try $0.takeCounter(of: entry.id) }), nil)
        }
        if has("fresh") { try waitForFreshCode(period: period) }
        let time = (at ?? clock.now) + (has("next") ? period : has("previous") ? -period : 0)
        guard time >= 0, let code = try entry.generator.code(at: time) else {
            throw Failure.usage("there is no code before the first one of 1970", remedy: "choose a later time")
        }
        return (entry, code.text, code)
    }

    private func waitForFreshCode(period: Int) throws {
        let left = period * 1000 - clock.milliseconds % (period * 1000)
        guard left < CodeBoard.nearlySpent * 1000 else { return }
        console.tip("Waiting \((left + 999) / 1000) s for a fresh code.")
        let end = clock.milliseconds + left
        let giveUp = clock.uptime + left + 1000
        while clock.milliseconds < end, clock.uptime < giveUp {
            clock.sleep(milliseconds: min(end - clock.milliseconds, left))
            if Signals.isInterrupted { throw Failure.interrupted }
        }
    }
}
