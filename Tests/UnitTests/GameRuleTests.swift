import Accounts
import Game
import Support
import Testing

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

        #expect(game().wasMissed(find, of: entry, at: find.code.end))
        #expect(!later.wasMissed(find, of: entry, at: find.code.end))
        #expect(later.uncollectedGets(liveAt: Self.start).isEmpty)
    }

    private func game(accounts: Int, holding codes: [Int] = [], playsCalendar: Bool = false) -> Game {
        let finds = codes.map { value in
            let code = TimedCode(text: value.padded(to: 6), span: 0..<30)
            return Find(accountID: code.text, account: "a", code: code, pattern: "any")
        }
        let catalogue = Catalogue(switches: ["calendar": playsCalendar])
        let album = Album(finds: finds, catalogue: catalogue)
        return Game(entries: Array(repeating: entry, count: accounts), catalogue: catalogue, grace: .zero) { album }
    }

    @Test(arguments: [(3, Rarity.common), (15, .rare), (60, .ultraRare), (400, nil)])
    func thePromptAlwaysFlagsWhatKeepsTo48ADay(accounts: Int, rarity: Rarity?) {
        #expect(game(accounts: accounts).automaticPromptRarity == rarity)
    }

    @Test(arguments: [1, 7, 40, 100, 1000])
    func notificationsKeepToTwelveADay(accounts: Int) {
        let (rules, expected) = game(accounts: accounts).automaticNotifications

        #expect(expected <= 12)
        #expect(expected > 5)
        #expect(rules["sexts"] == (accounts < 1000 ? .always : .never))
        #expect(rules["quads"] == (accounts == 1 ? .always : .never))
    }

    @Test(arguments: [1, 60, 1000])
    func theCalendarComesFirstWithinThatBudget(accounts: Int) {
        let (rules, expected) = game(accounts: accounts, playsCalendar: true).automaticNotifications

        #expect(expected <= 12)
        #expect(rules["calendar"] == .whenNew)
    }

    @Test func notificationsGoToNewCardsBeforeRarerRepeats() {
        var held: [Int] = []
        Bitmap(Pattern.builtIn.filter { $0.rarity == .ultraRare }).forEachValue { held.append($0) }
        let rules = game(accounts: 40, holding: held).automaticNotifications.rules

        #expect(rules["repeated-twos"] != .never)
        #expect(rules["sexts"] == .whenNew)
    }

    @Test func theOneThatGotAwayIsNewThenRareThenLate() {
        var missed = MissedGets(album: game(accounts: 1, holding: [777_777]).album)
        let misses = ["777777": "sexts", "188882": "quads", "424242": "repeated-twos", "199992": "quads"]

        for (index, (digits, pattern)) in misses.sorted(by: <).enumerated() {
            let code = TimedCode(text: digits, span: Range(from: Self.start.plus(30 * index), lasting: .seconds(30)))
            missed.add(Find(entry: entry, code: code, pattern: pattern), label: entry.label)
        }

        #expect(missed.best.map(\.find.code.text) == ["424242", "199992", "188882", "777777"])
        #expect(missed.newCardCount == 7)
        #expect(missed.rareRepeatCount == 1)
    }

    @Test func aGetIsFlaggedOnlyWhileItIsLiveAndWanted() throws {
        let flagged = { (level: AlertLevel, offset: Int) in
            try FlaggedGets(in: game(), rules: game().promptRules(at: level), at: Self.start.plus(offset))
        }

        #expect(try flagged(.automatic, -1).live(at: Self.start.plus(-1)).isEmpty)
        #expect(try flagged(.automatic, -1).span.upperBound == Self.start)
        #expect(try flagged(.automatic, 0).live(at: Self.start.plus(29)).count == 1)
        #expect(try flagged(.automatic, 0).live(at: Self.start.plus(30)).isEmpty)
        #expect(try flagged(.off, 0).live(at: Self.start).isEmpty)
    }

    @Test func nothingIsSearchedForWhenEveryAlertIsOff() throws {
        let game = game()
        let off = game.promptRules(at: .off)

        #expect(game.search(forAnyOf: [off, off]).chance == 0)
        #expect(game.search(forAnyOf: [off, game.notificationRules(at: .automatic)]).chance > 0)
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
