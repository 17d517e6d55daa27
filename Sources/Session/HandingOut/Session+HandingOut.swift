import Game
import Terminal
import Vault

/// Which of an account's codes is wanted. By default it is the present one.
package struct CodeRequest: Sendable {
    /// The least time that a script is left to use a code in.
    private static let scriptsMargin: Duration = .seconds(2)

    package static let forPerson: CodeRequest = CodeRequest(isForPerson: true)

    /// The time to make the code for, or nil for the present.
    package var time: GivenTime?
    package var periodsAhead: Int = 0
    /// The name of an option that was given, and that means nothing for HOTP.
    package var timeOption: String?
    /// Whether a person will use the code, and so must not get one that expires before it can be typed.
    let isForPerson: Bool
    let isFresh: Bool
    let isUnused: Bool

    package init(isForPerson: Bool, isFresh: Bool = false, isUnused: Bool = false) {
        self.isForPerson = isForPerson
        self.isFresh = isFresh
        self.isUnused = isUnused
    }

    var isForNow: Bool { time == nil && periodsAhead == 0 }

    /// When the next code starts, if the present one is too nearly spent to be handed out.
    package func endOfWait(for generator: Generator, on clock: any TimeSource) -> Moment? {
        guard let span = generator.span(containing: clock.now) else { return nil }
        let margin = isForPerson || isFresh ? CodeBoard.nearlySpent : Self.scriptsMargin
        guard span.upperBound.sinceEpoch - clock.sinceEpoch < margin else { return nil }
        // Where no code lasts long enough, the next would be no better.
        return isFresh || (isForNow && span.duration > margin) ? span.upperBound : nil
    }
}

/// A code that is being handed out. For HOTP, the next counter has been saved.
package struct HandedCode {
    package let entry: Entry
    package let text: String
    /// The code with the time for which it is valid, or nil for HOTP.
    let timed: TimedCode?
    let contents: Contents
}

extension Session {
    private var clock: any TimeSource { host.clock }

    /// Hands out an account's code: it checks the clock, waits if need be, notes the code as used, delivers it, and
    /// collects it if it is a GET. With `quietly`, it is left to the caller to say what happened.
    @discardableResult
    package func handOut(_ entry: Entry, as request: CodeRequest, to delivery: Delivery, quietly: Bool = false) throws
        -> (receipt: Delivery.Receipt, wild: WildGet?)
    {
        guard let vault else { throw Self.lockedMeanwhile }
        let code = try code(of: entry, as: request, in: vault)
        let madeAt = clock.now
        let receipt = try delivery.deliver(code, in: self)
        if !quietly, !receipt.sentences.isEmpty { console.note(receipt.text) }

        // A code that a time option chose is no login.
        let wild = request.isForNow ? collectIfWild(code, at: madeAt, in: vault) : nil
        if let wild, !quietly, console.reachesPerson {
            console.note(wild.message(), .prize)
            if wild.pattern.rarity == .ultraRare, !wild.isDiscreet, let gain = try? wild.outcome.get() {
                reveal(gain, odds: code.contents.game.odds)
            }
        }
        return (receipt, wild)
    }

    private func code(of entry: Entry, as request: CodeRequest, in vault: any UnlockedVault) throws -> HandedCode {
        guard case .timed(let period) = entry.generator.pace else {
            try refuse(request.timeOption, for: entry)
            let counter = try vault.update { try $0.takeCounter(of: entry.id) }
            _ = try? CodeLedger(for: self).record(nil, of: entry.generator)
            return HandedCode(
                entry: entry, text: entry.generator.code(forCounter: counter), timed: nil, contents: vault.contents)
        }

        if request.time?.dependsOnClock ?? true { try checkClock() }
        let code =
            try request.isUnused
            ? unusedCode(of: entry, as: request, period: period) : anyCode(of: entry, as: request, period: period)
        return HandedCode(entry: entry, text: code.text, timed: code, contents: vault.contents)
    }

    private func refuse(_ timeOption: String?, for entry: Entry) throws(Failure) {
        guard let timeOption else { return }
        throw .usage(
            "\(entry.label.shown) is counter-based (HOTP), so --\(timeOption) means nothing for it",
            remedy: "leave it out")
    }

    /// The requested code, whether or not it was handed out before.
    ///
    /// A ledger that cannot be written costs nobody the code, unless they asked for an unused one.
    private func anyCode(of entry: Entry, as request: CodeRequest, period: Period) throws -> TimedCode {
        let code = try timedCode(of: entry, as: request, period: period)

        // Any other is of no use for logging in, and a script that asks for many would crowd these out.
        let now = clock.now
        if code.end > now, code.start <= now + period.duration {
            _ = try? CodeLedger(for: self).record(code, of: entry.generator)
        }
        return code
    }

    private func unusedCode(of entry: Entry, as request: CodeRequest, period: Period) throws -> TimedCode {
        let ledger = try CodeLedger(for: self)

        while true {
            let code = try timedCode(of: entry, as: request, period: period)
            if try ledger.record(code, of: entry.generator) { return code }
            try wait(until: code.end, for: "an unused code")
        }
    }

    private func timedCode(of entry: Entry, as request: CodeRequest, period: Period) throws -> TimedCode {
        if let end = request.endOfWait(for: entry.generator, on: clock) { try wait(until: end, for: "a fresh code") }

        let moment = try (request.time?.moment(from: clock.now) ?? clock.now) + period.duration * request.periodsAhead
        guard moment + entry.generator.offset >= .epoch, let code = entry.generator.code(at: moment) else {
            throw Failure.usage("there is no code before the first one of 1970", remedy: "choose a later time")
        }
        return code
    }

    /// Sleeps until `moment`. Setting the clock back meanwhile does not make the wait any longer.
    private func wait(until moment: Moment, for purpose: String) throws {
        let end = moment.sinceEpoch
        let left = end - clock.sinceEpoch

        console.tip("Waiting \(left.roundedUpToSeconds.wholeSeconds) s for \(purpose).")
        let giveUp = clock.uptime + left + .seconds(1)
        let sleep = { [self] in
            while clock.sinceEpoch < end, clock.uptime < giveUp {
                clock.sleep(for: min(end - clock.sinceEpoch, .milliseconds(200)))
                try stopIfAskedToLock()
                if Signals.isInterrupted { throw Failure.interrupted }
            }
        }

        // What is typed ahead would otherwise be echoed into the line of the result.
        let terminal = host.isInteractive ? console.display.terminal : nil
        try listeningForLock { try terminal?.withoutEcho(sleep) ?? sleep() }
    }
}
