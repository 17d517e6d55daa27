import Accounts
import Game
import Support
import Testing
import Vault

@testable import Agent
@testable import TestKit

struct AgentStateTests {
    private static let start: Moment = 1_800_000_300
    private let clock = TestClock()
    private let vault: MemoryVault

    init() throws {
        vault = MemoryVault(clock: clock)
        try vault.add(uri("Fernwood:ada", key: key(withGet: "quints", at: Self.start)))
    }

    private func agent() throws -> TestAgent { try TestAgent(vault, clock: clock) }

    private var get: Find {
        get throws { try #require(vault.contents.game.uncollectedGets(liveAt: Self.start).first) }
    }

    private var ticket: Ticket { get throws { try Ticket(for: get, of: vault.contents.entries[0].generator) } }

    @Test func aNewCardWaitsThroughItsGraceUnlessItIsCaught() throws {
        let agent = try agent()
        let waiting = "quints GET, collect by " + TimeText.minute(Self.start.plus(330))
        let segments = [30, 329, 330].map { agent.state.liveGet(at: Self.start.plus($0))?.segment }
        #expect(segments == [waiting, waiting, nil])

        _ = try agent.catchGets(at: Self.start.plus(100))
        #expect(agent.state.liveGet(at: Self.start.plus(101)) == nil)
    }

    @Test func aGetWithNoNewCardShowsOnlyWhileItIsLive() throws {
        let earlier = try TimedCode(text: get.code.text, span: 0..<30)
        try vault.update { $0.collect([Find(accountID: "b", account: "b", code: earlier, pattern: "quints")]) }

        let state = try agent().state
        #expect([29, 30].map { state.liveGet(at: Self.start.plus($0))?.pattern } == ["quints", nil])
    }

    @Test func aGetShowsOnlyWhileItCanBeCollectedWhereverTheClockJumps() throws {
        let state = try agent().state
        #expect(state.nextChange(after: clock.now) == Self.start)
        for offset in [-1, 0, 329, 330, 1_000_000, 5, -100_000] {
            #expect(
                state.liveGet(at: Self.start.plus(offset))?.pattern == ((0..<330).contains(offset) ? "quints" : nil))
        }
    }

    @Test func aScheduleGoesStaleByRevisionByHalfOrByAClockSetBack() throws {
        let agent = try agent()
        let planned = clock.now
        #expect(try agent.status().isFresh)
        #expect(try !agent.status(revision: "other").isFresh)

        for (offset, isFresh) in [(-1, false), (302_400, true), (302_401, false)] {
            clock.set(planned.plus(offset))
            #expect(try agent.status().isFresh == isFresh)
        }
    }

    @Test func aScheduleOutlivesOnlyChangesThatItDoesNotDependOn() throws {
        let agent = try agent()
        let id = vault.contents.entries[0].id
        let isKept = { (change: (inout VaultEditor) throws -> Void) in
            try vault.update(change)
            let basis = AgentClient.scheduleVersion(for: vault.contents.gameFingerprint)
            let request = Request.revise(revision: vault.revision, basis: basis, Names(vault.contents))
            return try AgentStatus(json: agent.send(request))?.isFresh == true
        }
        let isSeen = { (change: (inout VaultEditor) throws -> Void) in
            let before = vault.contents.gameFingerprint
            try vault.update(change)
            return vault.contents.gameFingerprint != before
        }

        #expect(try isKept { _ = try $0.add([Account(uri: uri("Token", type: "hotp"))]) })
        #expect(try isKept { _ = try $0.rename(id, to: Label(parsing: "Oak:ada")) })
        #expect(try Names(json: agent.send(.names))?.accounts == ["Oak:ada", "Token"])
        #expect(try !isKept { _ = try $0.add([Account(uri: uri("Moss"))]) })

        #expect(try isSeen { _ = try $0.collect([get]) })
        #expect(try isSeen { try $0.set(.discreet, to: true) })
        #expect(
            try isSeen { _ = try $0.replaceKey(of: id, withThatOf: Account(uri: uri("x", key: "ONSWG4TFORZWK3DG"))) })
        #expect(try isSeen { $0.remove(vault.contents.entries[0].id) })
    }

    @Test func noReplyTellsTheFuture() throws {
        let agent = try agent()
        let requests = [
            Request.status(revision: nil, bus: nil), .names, .key(revision: nil, bus: nil), .silence([]), .catchGets,
        ]
        for request in requests {
            let reply = try agent.send(request).text
            for secret in [try get.code.text, String(Self.start.unixSeconds), "quints"] {
                #expect(!reply.contains(text: secret))
            }
        }
    }

    @Test func aGuessAtALiveGetChangesNothing() throws {
        let agent = try agent()
        clock.set(Self.start)
        let guess = try Ticket(tag: #require(UInt64(get.code.text)))
        #expect(try agent.send(.silence([guess])) == Reply().json)
        #expect(agent.state.liveGet(at: Self.start) != nil)
    }

    @Test func aNoticeStandsWhileItsGetCanBeCollectedAndTurnsOverWhenTheCodeIsSpent() throws {
        let agent = try agent()
        let faceDown = "Face down. Collect it by \(TimeText.clock(Self.start.plus(330)))."
        #expect(agent.notices(at: Self.start.plus(-1)).isEmpty)
        #expect(agent.notices(at: Self.start).map(\.title) == ["Quints GET!! A new card"])
        #expect(agent.notices(at: Self.start.plus(89)).map(\.body) == [faceDown])
        #expect(agent.state.nextChange(after: Self.start.plus(30)) == Self.start.plus(90))

        let spent = try #require(agent.notices(at: Self.start.plus(90)).first)
        #expect(try spent.body.hasPrefix(get.code.text + ": Five equal digits"))
        #expect(spent.expiry == Self.start.plus(330))
        #expect(agent.notices(at: Self.start.plus(329)) == [spent])
        #expect(agent.notices(at: Self.start.plus(330)).isEmpty)
    }

    @Test func aGetThatCameAndWentDuringASuspendHasNoNotice() throws {
        #expect(try agent().notices(at: Self.start.plus(30)).isEmpty)
    }

    @Test func anUnlockedAgentsNoticeHasTheDigitsUntilItOrTheScreenLocks() throws {
        let agent = try agent()
        let code = try get.code.text
        try agent.unlock()
        #expect(agent.notices(at: Self.start).map { $0.body.hasPrefix(code) } == [true])
        #expect(agent.notices(at: Self.start, isScreenLocked: true).map { $0.body.hasPrefix("Face down") } == [true])

        agent.state.lock()
        #expect(agent.notices(at: Self.start).map { $0.body.hasPrefix("Face down") } == [true])
    }

    @Test func theReminderComesADayBeforeTheScheduleRunsOut() throws {
        let agent = try agent()
        let due = clock.now.plus(6 * 86_400)
        #expect(!agent.notices(at: due.plus(-1)).contains(.reminder))
        #expect(agent.notices(at: due).contains(.reminder))
    }

    @Test func discreetSaysOnlyGet() throws {
        try vault.update { try $0.set(.discreet, to: true) }
        let agent = try agent()
        #expect(agent.state.liveGet(at: Self.start)?.segment == "GET until " + TimeText.clock(Self.start.plus(30)))
        #expect(agent.notices(at: Self.start).map { $0.title + $0.body } == ["GET"])
        #expect(try agent.catchGets(at: Self.start.plus(100)).caught.map(\.digits) == [nil])
    }

    @Test(arguments: [(329, 1), (330, 0)])
    func aClickCountsOnlyWithinGrace(offset: Int, count: Int) throws {
        let agent = try agent()
        let notice = try #require(agent.notices(at: Self.start).first)
        clock.set(Self.start.plus(offset))
        for _ in 0..<2 { try agent.state.clicked(notice.subject) }
        #expect(agent.finds(in: vault).count == count)
    }

    @Test func aCatchIsTurnedOverOnceWhenItsCodeIsSpent() throws {
        let agent = try agent()
        #expect(try agent.catchGets(at: Self.start).caught.map(\.digits) == [nil])
        #expect(try agent.catchGets(at: Self.start.plus(89)).turnedOver.isEmpty)
        #expect(agent.notices(at: Self.start.plus(90)).map(\.title) == ["You caught quints! A new card"])
        #expect(try agent.catchGets(at: Self.start.plus(90)).turnedOver.map(\.digits) == [get.code.text])
        #expect(try agent.catchGets(at: Self.start.plus(91)).turnedOver.isEmpty)
    }

    @Test func aCatchThatCannotBeStoredIsRefusedAndCanBeTriedAgain() throws {
        let agent = try agent()
        agent.isDiskFull = true
        #expect(try agent.catchGets(at: Self.start).refusal == "the disk is full")

        agent.isDiskFull = false
        #expect(try agent.catchGets(at: Self.start).caught.count == 1)
    }

    @Test func aScheduleMadeDuringAGetsGraceStillHasIt() throws {
        clock.set(Self.start.plus(200))
        #expect(try agent().catchGets(at: clock.now).caught.map(\.word) == ["quints"])
    }

    @Test func aForgedCatchIsNoFind() throws {
        let forged = Catch(ticket: Ticket(tag: 777_777), span: try get.code.span, caughtAt: Self.start)
        #expect(forged.finds(among: vault.contents.entries, orElse: [], catalogue: Catalogue()).isEmpty)
    }

    @Test func theKeyLeavesOnTimeWhateverTheWallClockSays() throws {
        let agent = try agent()
        let key = try VaultKey.cheap()
        try agent.send(.unlock(key, for: .seconds(60)))
        clock.set(0)
        clock.pass(59)
        #expect(try Reply(json: agent.send(.key(revision: nil, bus: nil)))?.key == key)

        clock.pass(1)
        #expect(try agent.send(.key(revision: nil, bus: nil))["key"] == .null)
    }

    /// Six accounts have more than 48 GETs a day, so quads are too common for `auto`.
    @Test(arguments: [
        ("auto", true, ", new card"), ("auto", false, nil), ("all", false, ""), ("rare", true, nil), ("off", true, nil),
    ])
    func thePromptFlagsWhatIsRareOrNew(level: String, isNew: Bool, ending: String?) throws {
        let start = Self.start.plus(360)
        let key = try key(withGet: "quads", at: start)
        try vault.update { try $0.add((1...5).map { try Account(uri: uri("a\($0)", key: key)) }) }
        try vault.update { try $0.set(Setting.prompt.form, toText: level) }

        let gets = vault.contents.game.uncollectedGets(liveAt: start)
        let earlier = TimedCode(text: gets[0].code.text, span: 0..<30)
        if !isNew {
            try vault.update { $0.collect([Find(accountID: "b", account: "b", code: earlier, pattern: "quads")]) }
        }

        let segment = ending.map { "quads GET until " + TimeText.clock(start.plus(30)) + $0 }
        #expect(try agent().state.liveGet(at: start)?.segment == segment)
        #expect(try vault.contents.flaggedGets(at: start).live(at: start).isEmpty == (segment == nil))
    }

    @Test func aGetGoesQuietOnceItIsCollectedOrClicked() throws {
        let told = try agent()
        try told.send(.silence([ticket]))

        let clicked = try agent()
        for notice in clicked.notices(at: Self.start) { try clicked.state.clicked(notice.subject) }

        let find = try get
        try vault.update { $0.collect([find]) }
        #expect(try [told, clicked, agent()].map { $0.state.liveGet(at: Self.start) } == [nil, nil, nil])
    }

    @Test(arguments: [(277_770, true), (177_772, true), (188_882, false), (777_123, false)])
    func aClickFillsTheCardsThatTwoGetsShare(clicked: Int, leavesNothingNew: Bool) {
        let cards = EmptyCards(Album(finds: [], catalogue: Catalogue()).newCards(in: "277770"))
        let other = Schedule.Get(
            start: 0, end: 30, digits: clicked, patternIndex: 0, emptyCards: EmptyCards([]), ticket: Ticket(tag: 0))
        #expect(cards.remaining(for: 277_770, after: other).isEmpty == leavesNothingNew)
    }

    @Test func aScheduleStopsAtTenThousandGets() throws {
        try vault.update { try $0.addPattern(named: "any", mask: "??????") }
        let schedule = try Schedule(planning: vault.contents, revision: "r", now: clock.now)
        #expect(schedule.count == 10_000)
        // Ten of them have ended, and are within their grace.
        #expect(schedule.span.duration == .seconds(300_000 - 300))
    }

    @Test func everyBuiltInPatternHasABitOfItsOwn() {
        #expect(Pattern.builtIn.count <= EmptyCards.calendarBit, "make the bits of EmptyCards wider")
    }
}
