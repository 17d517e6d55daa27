import Accounts
import Support
import TestSupport
import Testing

@testable import Agent
@testable import Game
@testable import TestKit
@testable import Vault

/// Nothing that a locked agent says or writes gives an unspent code away.
struct FaceDownTests {
    /// Each pattern's codes, in order.
    private static let codes: [String: [Int]] = Catalogue().enabled.reduce(into: [:]) { codes, pattern in
        Bitmap([pattern]).forEachValue { codes[pattern.name, default: []].append($0) }
    }

    /// A vault that announces everything, and its schedule. Planning takes longer than all else in a seed.
    private static let emptyVault = Result {
        let clock = TestClock()
        let vault = MemoryVault(clock: clock)
        try vault.update { try $0.set(Setting.notify.form, toText: "common") }
        try vault.update { try $0.set(Setting.prompt.form, toText: "all") }
        return (vault.contents, try Schedule(planning: vault.contents, revision: "r", now: clock.now))
    }

    @Test(arguments: [
        (1, 0, false, Disclosure.rareOnly), (150, 89, false, .rareOnly), (151, 0, false, .nameOnly),
        (151, 89, false, .nameOnly), (1, 90, false, .faceUp), (1, 0, true, .faceUp), (1, -500, false, .rareOnly),
    ])
    func theRule(codeCount: Int, age: Int, isUnlocked: Bool, expected: Disclosure) {
        let start: Moment = 1_800_000_000
        let span = start..<start.plus(30)
        #expect(Disclosure(codeCount: codeCount, span: span, at: start.plus(age), isUnlocked: isUnlocked) == expected)
    }

    /// One GET of a random pattern and period, visited at random moments by someone who asks, clicks and looks.
    @Test(arguments: 0..<300)
    func aLockedAgentNamesNoUnspentCodeAndNoTellingPattern(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let patterns = Catalogue().inPlay
        let pattern = patterns[seed % patterns.count]
        let period = [10, 30, 60].randomElement(using: &random) ?? 30
        let digits = try code(of: pattern, using: &random)
        let start: Moment = 1_800_000_300
        let spent = start.plus(3 * period)

        let clock = TestClock()
        let agent = try agent(expecting: digits, of: pattern, during: start..<start.plus(period), clock: clock)
        let secrets = [digits] + (pattern.count <= 150 ? [pattern.name] : [])
        let offsets = [0] + (0..<12).map { _ in Int.random(in: -period..<3 * period, using: &random) }

        for (step, offset) in offsets.enumerated() {
            let now = start.plus(offset)
            if Bool.random(using: &random) {
                try agent.unlock()
                _ = agent.notices(at: now)
                agent.state.lock()
            }

            let said = try everythingSaid(by: agent, at: now, catching: step > 0 && step == seed % 13)
            if step == 0 { #expect(said.contains(text: " get until"), "the prompt still flags it") }
            for secret in secrets { #expect(!said.contains(text: " \(secret) "), "at \(offset) s: \(said)") }
        }

        // The same look does find the digits, once they are harmless.
        #expect(try everythingSaid(by: agent, at: spent, catching: true).contains(text: digits))
    }

    private func code(of pattern: Pattern, using random: inout SeededRandom) throws -> String {
        let from = Int.random(in: 0..<1_000_000, using: &random)
        if pattern.isCalendar { return (from % 100).padded(to: 2) + "0115" }
        let codes = Self.codes[pattern.name, default: []]
        return try #require(codes.first { $0 >= from } ?? codes.first).padded(to: 6)
    }

    /// An agent whose schedule is that one GET. A key that gave a chosen code would take a million tries to find.
    private func agent(expecting digits: String, of pattern: Pattern, during span: Range<Moment>, clock: TestClock)
        throws
        -> TestAgent
    {
        let (contents, empty) = try Self.emptyVault.get()
        var schedule = empty
        let index = try #require(schedule.patterns.firstIndex { $0.name == pattern.name })
        let cards =
            pattern.isCalendar
            ? [Card(DayOfYear(of: span.lowerBound, in: .utc))] : contents.album.newCards(in: digits)
        let get = Schedule.Get(
            start: span.lowerBound, end: span.upperBound, digits: try #require(Int(digits)), patternIndex: Int32(index),
            emptyCards: EmptyCards(cards), ticket: Ticket(tag: 0xABCD_EFAB_CDEF_ABCD))
        schedule.packed = withUnsafeBytes(of: get) { SecretBytes($0) }
        return try TestAgent(schedule, names: Names(), clock: clock)
    }

    /// The prompt, its file, the notifications, every reply and the stored catches, in lower case and with no times.
    private func everythingSaid(by agent: TestAgent, at now: Moment, catching: Bool) throws -> String {
        var said = agent.notices(at: now).flatMap { [$0.title, $0.body] }
        if let live = agent.state.liveGet(at: now) { said += [live.line, live.segment] }

        let requests: [Request] =
            [.status(revision: nil, bus: nil), .key(revision: nil, bus: nil), .history] + (catching ? [.catchGets] : [])
        said += try requests.map { try agent.send($0).text }
        said += agent.notices(at: now).flatMap { [$0.title, $0.body] }
        said += agent.stored.map(\.json.text)

        // A time or a process id could hold any six digits by chance.
        let words = said.joined(separator: " ").lowercased().split {
            !$0.isLetter && !$0.isNumber && !"-'".contains($0)
        }
        return " "
            + words.filter { Int($0) == nil || ($0.count <= 6 && Int($0) != ThisProcess.id) }.joined(separator: " ")
            + " "
    }
}
