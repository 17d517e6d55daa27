import Accounts
import Support
import TestSupport
import Testing
import Vault

@testable import Agent
@testable import Game
@testable import TestKit

struct CalendarTests {
    /// 08:05 UTC on 15 January 2027.
    private static let start: Moment = 1_800_000_300

    private func album(days: [Int]) -> Album {
        let finds = days.enumerated().map { index, day in
            let code = TimedCode(
                text: (120_000 + day).padded(to: 6), span: Range(from: Self.start + .days(index), lasting: .seconds(30))
            )
            var find = Find(accountID: "a", account: "a", code: code, pattern: "calendar")
            find.isDayCard = true
            return find
        }
        return Album(finds: finds, catalogue: Catalogue())
    }

    @Test func thereAre366DaysAndEachIsItsOwnDateAllDayInAnyCentury() {
        #expect(DayOfYear.all.count == 366)
        #expect([230, 431, 1301, 100, 31].compactMap(DayOfYear.init(endOf:)).isEmpty)

        var random = SeededRandom(seed: 1)
        for _ in 0..<20_000 {
            let moment = Moment(unixSeconds: random.number(0...1100 * 31_556_952))
            #expect(DayOfYear(of: moment, in: .utc).isDate(of: moment, in: .utc))
        }
    }

    static let streaks: [(days: [Int], longest: Int)] = [
        ([], 0), ([101, 103], 1), ([1230, 1231, 101], 3), ([228, 301], 2), ([228, 229, 301], 3),
        ([502, 504, 503, 503], 3),
        (DayOfYear.all.map(\.number), 366),
    ]

    @Test(arguments: streaks)
    func aStreakRunsThroughNewYearAndAnEmptyLeapDay(days: [Int], longest: Int) {
        #expect(Records(album(days: days)).longestStreak == longest)
    }

    @Test(arguments: [(102, 2), (103, 2), (104, 0)])
    func aStreakLivesUntilADayHasBeenMissed(today: Int, length: Int) throws {
        #expect(try album(days: [101, 102]).currentStreak(on: #require(DayOfYear(endOf: today))) == length)
    }

    @Test func theRecordsComeFromTheFinds() {
        var album = album(days: [115, 116, 117, 118])
        var wild = Find(accountID: "b", account: "b", code: TimedCode(text: "777777", span: 0..<30), pattern: "sexts")
        wild.isWild = true
        album.add(wild)
        let records = Records(album)

        #expect(records.rarest?.find == wild)
        // The first three are a Friday, Saturday and Sunday.
        #expect(records.bestWeek == 3)
        #expect(records.wildCount == 1)
    }

    @Test func aMilestoneIsToldOnce() {
        let finds = album(days: Array(101...108)).finds
        let gains = [6, 7].map { Gain(of: [finds[$0]], to: Album(finds: Array(finds[..<$0]), catalogue: Catalogue())) }
        #expect(gains.map(\.milestones.count) == [1, 0])
    }

    /// Two accounts end in the date, a minute apart.
    private func agent(clock: TestClock) throws -> (TestAgent, MemoryVault) {
        let vault = MemoryVault(clock: clock)
        let date = DayOfYear(of: Self.start, in: .local).number.padded(to: 4)
        for (name, time) in [("Fern", Self.start), ("Moss", Self.start.plus(60))] {
            try vault.add(uri(name, key: key(endingIn: date, at: time)))
        }
        try vault.update { $0.turn(Pattern.builtIn, on: false) }

        return (try TestAgent(vault, clock: clock), vault)
    }

    @Test func aDayIsFlaggedUntilItIsCaughtAndNeverBeforeItIsLive() throws {
        let (agent, vault) = try agent(clock: TestClock())
        let flags = [-1, 0, 60].map { agent.state.liveGet(at: Self.start.plus($0))?.pattern }
        #expect(flags == [nil, "rare", "rare"])

        try agent.unlock()
        #expect(agent.state.liveGet(at: Self.start)?.pattern == "calendar")
        #expect(try agent.catchGets(at: Self.start.plus(-1)).caught.isEmpty)
        #expect(try agent.catchGets(at: Self.start.plus(45)).caught.map(\.isNew) == [true])
        #expect(try agent.catchGets(at: Self.start.plus(45)).caught.isEmpty)
        #expect(agent.state.liveGet(at: Self.start.plus(60)) == nil)
        #expect(agent.finds(in: vault).map(\.day) == [DayOfYear(of: Self.start, in: .local)])
    }

    @Test func theDesktopHearsOfADayOnceInEightHours() throws {
        let (agent, _) = try agent(clock: TestClock())
        let first = agent.notices(at: Self.start)
        #expect(first.count == 1)
        #expect(agent.notices(at: Self.start.plus(60)) == first)
    }
}
