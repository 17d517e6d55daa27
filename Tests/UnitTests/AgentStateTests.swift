import AccountText
import Basics
import Game
import JSONText
import OneTimeCodes
import Patterns
import Platform
import Testing
import VaultStore

@testable import PromptAgent
@testable import TestKit

struct AgentStateTests {
    private static let start: Moment = 1_800_000_300
    private let clock = TestClock()
    private let vault: MemoryVault

    init() throws {
        vault = MemoryVault(clock: clock)
        try vault.add(uri("Fernwood:ada", key: key(withGet: "quints", at: Self.start)))
    }

    private func agent() throws -> AgentState {
        var state = AgentState(clock: clock, build: 1, busAddress: nil)
        let request = Request.renew(
            try Schedule(planning: vault.contents, revision: "r", now: clock.now), Names(vault.contents))
        _ = state.answer(try #require(Request(bytes: request.json.bytes)))
        return state
    }

    private func status(_ state: inout AgentState, revision: String = "r") -> AgentStatus {
        AgentStatus(json: state.answer(.status(revision: revision, bus: nil))) ?? AgentStatus()
    }

    @Test func aGetShowsOnlyWhileItIsLiveWhereverTheClockJumps() throws {
        let state = try agent()
        #expect(state.nextChange(after: clock.now) == Self.start)
        for offset in [-1, 0, 29, 30, 1_000_000, 5, -100_000] {
            #expect(state.liveGet(at: Self.start.plus(offset))?.pattern == ((0..<30).contains(offset) ? "quints" : nil))
        }
    }

    @Test func aScheduleGoesStaleByRevisionByHalfOrByAClockSetBack() throws {
        var state = try agent()
        let planned = clock.now
        #expect(status(&state).isFresh && !status(&state, revision: "other").isFresh)
        for (offset, isFresh) in [(-1, false), (302_400, true), (302_401, false)] {
            clock.set(planned.plus(offset))
            #expect(status(&state).isFresh == isFresh)
        }
    }

    @Test func noReplyTellsTheFuture() throws {
        var state = try agent()
        let code = try #require(try vault.contents.entries[0].generator.code(at: Self.start)).text
        for request in [Request.status(revision: nil, bus: nil), Request(.names), Request(.key), Request(.silence)] {
            let reply = state.answer(request).text
            #expect(
                !reply.contains(text: code) && !reply.contains(text: String(Self.start.unixSeconds))
                    && !reply.contains(text: "quints"))
        }
    }

    @Test func aRightGuessAtAComingGetIsAnsweredLikeAWrongOne() throws {
        var state = try agent()
        let guesses = [try #require(Claim(get)), Claim(start: Self.start, digits: 0, pattern: "sexts")]

        #expect(guesses.map { state.answer(Request(.silence, claims: [$0])) } == [Reply().json, Reply().json])
        #expect(status(&state).claims.isEmpty && state.liveGet(at: clock.now) == nil)
    }

    @Test func aGetIsAnnouncedOnceAndNotAfterASuspend() throws {
        var state = try agent()
        var sleeper = try agent()
        #expect(state.takeNotices(at: Self.start.plus(-1)).isEmpty)
        let notices = state.takeNotices(at: Self.start)
        #expect(
            notices.map(\.title) == ["Quints GET!! A new card"] && notices[0].body.contains(text: "Five in a row")
                && !notices[0].body.contains(text: "Fernwood"))
        #expect(
            state.takeNotices(at: Self.start.plus(1)).isEmpty && sleeper.takeNotices(at: Self.start.plus(30)).isEmpty)
    }

    @Test func oneReminderComesBeforeTheScheduleRunsOut() throws {
        var state = try agent()
        let reminders = stride(from: 0, to: 8 * 86_400, by: 20_000).map(clock.now.plus).filter {
            state.takeNotices(at: $0).contains(.reminder)
        }
        #expect(reminders.count == 1 && reminders[0] < clock.now.plus(7 * 86_400))
    }

    @Test func discreetSaysOnlyGet() throws {
        try vault.update { try $0.set(.discreet, to: true) }
        var state = try agent()
        #expect(state.liveGet(at: Self.start)?.segment == "GET until " + TimeText.clock(Self.start.plus(30)))
        #expect(state.takeNotices(at: Self.start).map { $0.title + $0.body } == ["GET"])
    }

    @Test(arguments: [(329, 1), (330, 0)])
    func aClickCountsOnlyWithinGrace(offset: Int, count: Int) throws {
        var state = try agent()
        let notice = try #require(state.takeNotices(at: Self.start).first)
        clock.set(Self.start.plus(offset))
        for _ in 0..<2 { state.clicked(notice) }
        let claims = status(&state).claims
        #expect(vault.contents.game.confirmedFinds(for: claims, now: clock.now.plus(86_400)).count == count)
        _ = state.answer(Request(.forgetClaims, claims: claims))
        #expect(status(&state).claims.isEmpty)
    }

    @Test func aFalseOrEarlyClaimIsNotConfirmed() throws {
        let digits = try #require(try vault.contents.entries[0].generator.code(at: Self.start).flatMap { Int($0.text) })
        let claims = [
            Claim(start: Self.start, digits: 777_777, pattern: "sexts"),
            Claim(start: Self.start, digits: digits, pattern: "pi"),
        ]
        #expect(vault.contents.game.confirmedFinds(for: claims, now: Self.start).isEmpty)
        #expect(
            vault.contents.game.confirmedFinds(
                for: [Claim(start: Self.start, digits: digits, pattern: "quints")], now: Self.start.plus(-1)
            ).isEmpty)
    }

    @Test func theKeyLeavesOnTimeWhateverTheWallClockSays() throws {
        var state = try agent()
        let key = try VaultKey.cheap()
        _ = state.answer(.unlock(key, for: .seconds(60)))
        clock.set(0)
        clock.pass(59)
        #expect(state.answer(Request(.key)) == Reply(key: key).json)
        clock.pass(1)
        #expect(state.answer(Request(.key)) == Reply().json)
    }

    private var get: Find {
        get throws { try #require(vault.contents.game.uncollectedGets(liveAt: Self.start).first) }
    }

    /// Six accounts have more than 48 GETs a day, so quads are too common for `auto`.
    @Test(arguments: [
        ("auto", true, ", new card"), ("auto", false, nil), ("all", false, ""), ("rare", true, nil), ("off", true, nil),
    ])
    func thePromptFlagsWhatIsRareOrNew(level: String, isNew: Bool, ending: String?) throws {
        let start = Self.start.plus(60)
        let key = try key(withGet: "quads", at: start)
        try vault.update { try $0.add((1...5).map { try Account(uri: uri("a\($0)", key: key)) }) }
        try vault.update { try $0.set(Setting.prompt.form, toText: level) }

        let gets = vault.contents.game.uncollectedGets(liveAt: start)
        let earlier = TimedCode(text: gets[0].code.text, span: 0..<30)
        if !isNew {
            try vault.update { $0.collect([Find(accountID: "b", account: "b", code: earlier, pattern: "quads")]) }
        }

        let segment = ending.map { "quads GET until " + TimeText.clock(start.plus(30)) + $0 }
        #expect(try agent().liveGet(at: start)?.segment == segment)
        #expect(try vault.contents.flaggedGets(at: start).live(at: start).isEmpty == (segment == nil))
    }

    @Test func aGetGoesQuietOnceItIsCollectedOrClicked() throws {
        var told = try agent()
        let request = Request(.silence, claims: [try #require(Claim(get))])
        _ = told.answer(try #require(Request(bytes: request.json.bytes)))

        var clicked = try agent()
        clock.set(Self.start)
        for notice in clicked.takeNotices(at: Self.start) { clicked.clicked(notice) }

        let find = try get
        try vault.update { $0.collect([find]) }
        #expect(try [told, clicked, agent()].map { $0.liveGet(at: Self.start) } == [nil, nil, nil])
    }

    @Test(arguments: [(277_770, true), (177_772, true), (188_882, false), (777_123, false)])
    func aClickFillsTheCardsThatTwoGetsShare(clicked: Int, leavesNothingNew: Bool) {
        let cards = EmptyCards(Album(finds: [], catalogue: Catalogue()).newCards(in: "277770"))

        #expect(
            cards.remaining(for: 277_770, after: Claim(start: .epoch, digits: clicked, pattern: "any")).isEmpty
                == leavesNothingNew)
    }

    @Test func aScheduleStopsAtTenThousandGets() throws {
        try vault.update { try $0.addPattern(named: "any", mask: "??????") }
        let schedule = try Schedule(planning: vault.contents, revision: "r", now: clock.now)
        #expect(schedule.count == 10_000 && schedule.span.duration == .seconds(300_000))
    }

    @Test func everyBuiltInPatternHasABitOfItsOwn() {
        #expect(Pattern.builtIn.count <= EmptyCards.calendarBit, "make the bits of EmptyCards wider")
    }
}
