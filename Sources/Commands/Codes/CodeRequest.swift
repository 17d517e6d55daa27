import CommandSyntax
import Drawing
import Failures
import OneTimeCodes
import Platform
import Time
import VaultStore

/// One account's code, as `code` and `copy` ask for it.
struct CodeRequest {
    /// A code that has been handed out. For HOTP, the next counter has been saved.
    struct Answer {
        let entry: Entry
        let text: String
        /// Nil for HOTP.
        let timed: TimedCode?
        /// The vault as it was left.
        let contents: Contents
    }

    let call: Call
    /// Nil for the present.
    var time: GivenTime?
    var periodsAhead: Int = 0
    let waitsForFreshCode: Bool
    /// The options that mean nothing for HOTP, whether or not they were given.
    let timeOptions: [AnyOption]

    func answer(for words: [String]) throws -> Answer {
        let vault = try call.openVault()
        return try answer(for: vault.contents.entries.account(words), in: vault)
    }

    func answer(for entry: Entry, in vault: any UnlockedVault) throws -> Answer {
        switch entry.generator.pace {
        case .timed(let period):
            let code = try timedCode(of: entry, period: period)
            return Answer(entry: entry, text: code.text, timed: code, contents: vault.contents)
        case .counted:
            try refuseTimeOptions(for: entry)
            let counter = try vault.update { try $0.takeCounter(of: entry.id) }
            return Answer(
                entry: entry, text: try entry.generator.code(forCounter: counter), timed: nil, contents: vault.contents)
        }
    }

    private func refuseTimeOptions(for entry: Entry) throws(Failure) {
        guard let option = timeOptions.first(where: \.wasGiven) else { return }
        throw .usage(
            "\(entry.label.shown) counts its codes (HOTP), so --\(option.name) means nothing for it",
            remedy: "leave it out")
    }

    private func timedCode(of entry: Entry, period: Period) throws -> TimedCode {
        if waitsForFreshCode { try waitForFreshCode(from: entry.generator) }

        let moment = try (time?.moment(from: call.clock.now) ?? call.clock.now) + period.duration * periodsAhead
        guard moment + entry.generator.offset >= .epoch, let code = try entry.generator.code(at: moment) else {
            throw Failure.usage("there is no code before the first one of 1970", remedy: "choose a later time")
        }
        return code
    }

    private func waitForFreshCode(from generator: Generator) throws {
        guard let end = generator.span(containing: call.clock.now)?.upperBound.sinceEpoch else { return }

        let left = end - call.clock.sinceEpoch
        guard left < CodeBoard.nearlySpent else { return }

        call.console.tip("Waiting \(left.roundedUpToSeconds.wholeSeconds) s for a fresh code.")
        let giveUp = call.clock.uptime + left + .seconds(1)
        while call.clock.sinceEpoch < end, call.clock.uptime < giveUp {
            call.clock.sleep(for: min(end - call.clock.sinceEpoch, left))
            if Signals.isInterrupted { throw Failure.interrupted }
        }
    }
}
