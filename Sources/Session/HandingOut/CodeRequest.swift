import Accounts
import Support
import Terminal
import Vault

/// One account's code, as `code` and `copy` ask for it.
package struct CodeRequest {
    /// A code that has been handed out. For HOTP, the next counter has been saved.
    package struct Answer {
        package let entry: Entry
        package let text: String
        /// The code with the time for which it is valid, or nil for HOTP.
        let timed: TimedCode?
        package let vault: any UnlockedVault
        /// When the code was computed. Nil for HOTP, or if a time option chose the code, since that is no login.
        let usedAt: Moment?

        package var contents: Contents { vault.contents }

        /// Records in the session that this code was copied, for the shell's countdown.
        package func noteCopied(in session: Session) { session.copied = timed.map { ($0, entry.generator) } }
    }

    /// The least time that a script is left to use a code in.
    private static let scriptsMargin: Duration = .seconds(2)

    private let access: VaultAccess
    /// The time to make the code for, or nil for the present.
    package var time: GivenTime?
    package var periodsAhead: Int = 0
    package var waitsForFreshCode: Bool = false
    /// Whether a person will use the code, and so must not get one that expires before it can be typed.
    package var isForPerson: Bool
    private let waitsForUnusedCode: Bool
    /// The name of an option that was given, and that means nothing for HOTP.
    package var timeOption: String?

    package init(_ access: VaultAccess, unused: Bool = false) {
        self.access = access
        waitsForUnusedCode = unused
        isForPerson = access.host.isInteractive
    }

    /// When the next code starts, if the present one is too nearly spent to be handed out.
    package func endOfWait(for generator: Generator) -> Moment? {
        guard let span = generator.span(containing: clock.now) else { return nil }
        let margin = isForPerson || waitsForFreshCode ? CodeBoard.nearlySpent : Self.scriptsMargin
        guard span.upperBound.sinceEpoch - clock.sinceEpoch < margin else { return nil }
        // Where no code lasts long enough, the next would be no better.
        return waitsForFreshCode || (isForNow && span.duration > margin) ? span.upperBound : nil
    }

    private var isForNow: Bool { time == nil && periodsAhead == 0 }

    private var clock: any TimeSource { access.host.clock }

    package func answer(for entry: Entry, in vault: any UnlockedVault) throws -> Answer {
        switch entry.generator.pace {
        case .timed(let period):
            if time?.dependsOnClock ?? true { try access.checkClock() }
            let code =
                try waitsForUnusedCode ? unusedCode(of: entry, period: period) : anyCode(of: entry, period: period)
            let usedAt = min(clock.now, code.end - .seconds(1))
            return Answer(entry: entry, text: code.text, timed: code, vault: vault, usedAt: isForNow ? usedAt : nil)
        case .counted:
            try refuseTimeOptions(for: entry)
            let counter = try vault.update { try $0.takeCounter(of: entry.id) }
            _ = try? CodeLedger(for: access).claim(nil, of: entry.generator)
            return Answer(
                entry: entry, text: try entry.generator.code(forCounter: counter), timed: nil, vault: vault, usedAt: nil
            )
        }
    }

    private func refuseTimeOptions(for entry: Entry) throws(Failure) {
        guard let timeOption else { return }
        throw .usage(
            "\(entry.label.shown) is counter-based (HOTP), so --\(timeOption) means nothing for it",
            remedy: "leave it out")
    }

    /// The requested code, whether or not it was handed out before.
    ///
    /// A ledger that cannot be written costs nobody the code, unless they asked for an unused one.
    private func anyCode(of entry: Entry, period: Period) throws -> TimedCode {
        let code = try timedCode(of: entry, period: period)

        // Any other is of no use for logging in, and a script that asks for many would crowd these out.
        let now = clock.now
        if code.end > now, code.start <= now + period.duration {
            _ = try? CodeLedger(for: access).claim(code, of: entry.generator)
        }
        return code
    }

    private func unusedCode(of entry: Entry, period: Period) throws -> TimedCode {
        let ledger = try CodeLedger(for: access)

        while true {
            let code = try timedCode(of: entry, period: period)
            if try ledger.claim(code, of: entry.generator) { return code }
            try wait(until: code.end, for: "an unused code")
        }
    }

    private func timedCode(of entry: Entry, period: Period) throws -> TimedCode {
        if let end = endOfWait(for: entry.generator) { try wait(until: end, for: "a fresh code") }

        let moment = try (time?.moment(from: clock.now) ?? clock.now) + period.duration * periodsAhead
        guard moment + entry.generator.offset >= .epoch, let code = try entry.generator.code(at: moment) else {
            throw Failure.usage("there is no code before the first one of 1970", remedy: "choose a later time")
        }
        return code
    }

    /// Sleeps until `moment`. Setting the clock back meanwhile does not make the wait any longer.
    private func wait(until moment: Moment, for purpose: String) throws {
        let end = moment.sinceEpoch
        let left = end - clock.sinceEpoch

        access.console.tip("Waiting \(left.roundedUpToSeconds.wholeSeconds) s for \(purpose).")
        let giveUp = clock.uptime + left + .seconds(1)
        let sleep = {
            while clock.sinceEpoch < end, clock.uptime < giveUp {
                clock.sleep(for: min(end - clock.sinceEpoch, .milliseconds(200)))
                try access.session.stopIfAskedToLock()
                if Signals.isInterrupted { throw Failure.interrupted }
            }
        }

        // What is typed ahead would otherwise be echoed into the line of the result.
        let terminal = access.host.isInteractive ? access.console.display.terminal : nil
        try access.session.listeningForLock { try terminal?.withoutEcho(sleep) ?? sleep() }
    }
}
