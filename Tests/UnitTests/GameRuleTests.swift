import AccountText
import Game
import OneTimeCodes
import Patterns
import Testing
import Time

@testable import TestKit

/// The rules by themselves, with no vault and no clock.
struct GameRuleTests {
    private static let start: Moment = 1_800_000_300
    private let entry: Entry

    init() throws {
        entry = Entry(id: "a", account: try Account(uri: uri("Fern", key: key(withGet: "quads", at: Self.start))))
    }

    private func game(collected: [Find] = []) -> Game {
        Game(entries: [entry], catalogue: Catalogue(), grace: .minutes(1)) {
            Album(finds: collected, catalogue: Catalogue())
        }
    }

    @Test(arguments: [(-1, 0), (0, 1), (89, 1), (90, 0)])
    func aGetIsCollectableFromItsStartUntilGraceEnds(offset: Int, count: Int) throws {
        #expect(try game().collectableGets(at: Self.start.plus(offset)).count == count)
    }

    @Test func aCollectedGetIsNeitherLiveNorMissed() throws {
        let find = try #require(game().uncollectedGets(liveAt: Self.start).first)
        let later = game(collected: [find])

        #expect(game().wasMissed(find, at: find.code.end) && !later.wasMissed(find, at: find.code.end))
        #expect(later.uncollectedGets(liveAt: Self.start).isEmpty)
    }

    @Test func theLookoutReportsAGetOnce() {
        var lookout = Lookout(from: Self.start.plus(-2))

        #expect([-1, 0, 1].map { lookout.newGets(in: game(), at: Self.start.plus($0)).count } == [0, 1, 0])
    }

    @Test func theMeanWaitShrinksWithMoreAccounts() throws {
        let sexts = try #require(Catalogue()["sexts"])
        let waits = [[], [entry], [entry, entry]].map { Odds($0).meanWait(for: sexts).map(DurationText.rough) }

        #expect(waits == [nil, "35 days", "17 days"])
    }

    @Test(arguments: [(28, false), (29, true), (30, false)])
    func onlyTheLastLiveSecondIsALastSecondCatch(offset: Int, counts: Bool) throws {
        #expect(try game().collectableGets(at: Self.start.plus(offset)).map(\.wasLastSecond) == [counts])
    }
}
