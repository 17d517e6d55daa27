import Accounts
import Game
import Support
import TestSupport
import Testing

@testable import TestKit

struct AlbumTests {
    /// A Monday, at midnight in UTC.
    private static let monday: Moment = 1_799_625_600

    private static func find(_ code: String, at seconds: Int = 0, lasting: Int = 30, account: String = "a") -> Find {
        let span = Range(from: monday.plus(seconds), lasting: .seconds(lasting))
        return Find(accountID: account, account: account, code: TimedCode(text: code, span: span), pattern: "any")
    }

    /// A minute apart.
    private static func finds(_ codes: [String]) -> [Find] { codes.enumerated().map { find($1, at: 60 * $0) } }

    private func album(_ finds: [Find], custom: [Pattern] = []) -> Album {
        Album(finds: finds, catalogue: Catalogue(custom: custom))
    }

    private func names(_ cards: [Card]) -> [String] { cards.map { "\($0.pattern.name) \($0.text)" } }

    @Test func thereAre461Cards() {
        #expect(album([]).sets.cardCount == 461)
        #expect(Pattern.builtIn.flatMap(\.cards).count == 461)
    }

    @Test(arguments: [
        ("123456", ["counting 123456", "near-counting 123456"]), ("112233", ["dubs 1"]),
        ("114447", ["trips 4", "dubs 4"]), ("91011111", ["quints 1", "near-sexts 1", "quads 1", "trips 1", "dubs 1"]),
        ("419914", ["palindrome 4", "dubs 9"]), ("481902", []), ("ABCDE", []),
    ])
    func aCodeFillsACardInEveryPatternThatItMatches(code: String, cards: [String]) {
        #expect(names(album([]).newCards(in: code)) == cards)
        #expect(album([Self.find(code)]).sets.heldCount == cards.count)
    }

    @Test(arguments: [("1337??", 100), ("13????", 1), ("1337", 10)])
    func aCustomPatternHasOnlyCardsThatCanBeFilled(mask: String, count: Int) throws {
        #expect(try Pattern(custom: "own", mask: mask).cards.count == count)
    }

    @Test func aSlotShowsTheRarestThenTheWildThenTheFirst() throws {
        var finds = Self.finds(["177772", "377774", "577776"])
        let quads = try #require(Catalogue()["quads"])
        #expect(album(finds)[quads].best == finds[0])

        finds[1].isWild = true
        #expect(album(finds)[quads].best == finds[1])

        let slot = album([Self.find("777771", at: -60)] + finds)[quads][quads.cards[7]]
        #expect(slot?.best.code.text == "777771")
        #expect(slot?.findCount == 4)
    }

    @Test func missingCodesAreThoseWithANewCard() {
        var random = SeededRandom(seed: 14)
        let dubs = (0...9).map { String(repeating: String($0), count: 2) + "1234" }
        let album = album(Self.finds(dubs + ["277770", "424242", "000042"]))
        let missing = album.missingCodes(of: Pattern.builtIn)

        for value in (0..<2000).map({ _ in random.number(0...999_999) }) + [177_772, 424_242, 434_343, 43] {
            #expect(missing.contains(value) == !album.newCards(in: value.padded(to: 6)).isEmpty)
        }
    }

    @Test func aSetIsFinishedOnce() {
        let finds = Self.finds((0...9).map { "5\($0)\($0)1" + ($0 == 1 ? "34" : "23") } + ["112345"])
        let before = album(Array(finds[..<9]))
        let gain = Gain(of: [finds[9]], to: before)

        #expect(gain.finishedSets.map(\.pattern.name) == ["dubs"])
        #expect(gain.newBadges.map(\.name) == ["Full set"])
        #expect(Gain(of: [finds[10]], to: gain.album).finishedSets.isEmpty)
    }

    private static let week = 7 * 86_400
    private static let feats: [(badge: String, enough: [Find], notQuite: [Find])] = [
        ("Check 'em", finds(["277770"]), []),
        ("Last gasp", [find("277770").collected(at: monday.plus(29))], [find("277770").collected(at: monday)]),
        (
            "Double up", [find("1", lasting: 600), find("2", at: 30), find("3", at: 570, account: "b")],
            [find("1"), find("2", at: 30, account: "b")]
        ),
        ("Regular", [-1, 0, week, 2 * week].map { find("1", at: $0) }, [0, 1, 2, 4].map { find("1", at: $0 * week) }),
        ("Evergreen", (0..<26).map { find("1", at: 2 * $0 * week) }, (0..<25).map { find("1", at: $0 * week) }),
        ("Full set", finds(["012345", "123456", "234567", "345678", "456789", "567890"]), finds(["314159"])),
        ("Centurion", finds((0..<100).map { $0.padded(to: 6) }), finds((10..<90).map { $0.padded(to: 6) })),
        ("Deja vu", finds(["277770", "10277770"]), [find("277770"), find("277770", account: "b")]),
        ("Mirror", finds(["277770", "077772"]), finds(["277772", "277772"])),
        ("Eureka", finds(["661034"]), finds(["661035"])), ("Jackpot", finds(["777777"]), finds(["666666"])),
    ]

    @Test(arguments: feats.indices)
    func aBadgeIsEarnedByItsFeatAndKept(index: Int) {
        let (badge, enough, notQuite) = Self.feats[index]
        let has = { (finds: [Find]) in album(finds).badges.map(\.name).contains(badge) }
        let others = Self.feats.flatMap(\.notQuite).enumerated().map { Self.find($1.code.text, at: 7 * $0 + 1) }

        #expect(has(enough))
        #expect(!has(notQuite))
        #expect(has(enough + others))
    }
}
