import Game
import Support
import TestSupport
import Testing
import Vault

@testable import Shell
@testable import TestKit

struct GameTests {
    private static let start: Moment = 1_800_000_300
    private let machine: Machine

    init() throws { machine = try Machine(accounts: [uri("Fern:ada", key: key(withGet: "quints", at: Self.start))]) }

    @Test(arguments: [(-1, false), (0, true), (29, true), (329, true), (330, false)])
    func aGetCanBeCollectedWhileLiveOrWithinGrace(offset: Int, succeeds: Bool) throws {
        machine.clock.set(Self.start.plus(offset))
        let outcome = try machine.run("collect")
        #expect(outcome.status == (succeeds ? 0 : 1))
        #expect(outcome.output.contains(text: "of 461 cards.") == succeeds)
        #expect(try machine.run("collect").status == 1)
        #expect(
            try machine.ok("collection", "--json").column("start") == (succeeds ? [TimeText.rfc3339(Self.start)] : []))
    }

    @Test func collectIsJudgedWhenItWasEntered() throws {
        let home = try Machine().home
        try home.checkem("settings", "set", "grace", "0s")
        let get = try ComingGet()
        try home.checkem("add", "-", input: get.uri)
        sleep(until: get.start)
        home.environment["CHECKEM_PASSPHRASE_COMMAND"] = "sleep \(ComingGet.period + 1); cat passphrase"
        #expect(try home.shell("checkem collect --json").column("code") == [get.code])
    }

    @Test func aCodeGoesUnderItsRarestEnabledOrNamedPattern() throws {
        machine.clock.set(Self.start)
        #expect(try machine.ok("now").output.contains(text: "quints GET!"))
        #expect(try machine.ok("next", "dubs", "trips", "--count", "1", "--json").column("pattern") == ["trips"])
        try machine.ok("settings", "off", "rare")
        let row = try machine.ok("collect", "--json").rows[0]
        #expect(row["pattern"] == "quads")
        #expect(row["patterns"].strings.first == "quints")
    }

    @Test func aSpanRunsFromThePeriodThatContainsItsStart() throws {
        let count = { (from: Int, within: String) in
            try machine.ok("next", "--from", "@\(Self.start.unixSeconds + from)", "--within", within).lines.count
        }
        #expect(try [count(29, "1s"), count(30, "1m"), count(-60, "60s"), count(-60, "61s")] == [1, 0, 0, 1])
        #expect(try machine.ok("next", "--json").rows.count == 10)
        #expect(try machine.run("next", "--within", "1001y").failed(2, saying: "1,000 years"))
        #expect(try machine.run("next", "fern").failed(2, saying: "--account Fern:ada"))
        #expect(try machine.run("next", "qauds").failed(2, saying: "did you mean `quads`?"))
    }

    @Test func missedListsWhatEndedUncollected() throws {
        let missed = { try machine.ok("missed", "--within", "6m", "--json").rows.count }
        machine.clock.set(Self.start.plus(329))
        #expect(try missed() == 0)
        #expect(try machine.ok("missed").errors.contains(text: "there is still time"))

        machine.clock.pass(1)
        #expect(try missed() == 1)

        machine.clock.set(Self.start)
        try machine.ok("collect")
        machine.clock.pass(330)
        #expect(try missed() == 0)
    }

    @Test(arguments: [(29, 1), (30, 0)])
    func nothingIsMissedFromBeforeAnAccountWasAdded(addedAfter: Int, count: Int) throws {
        let late = try Machine()
        late.clock.set(Self.start.plus(addedAfter))
        try late.ok("add", "-", input: uri("Fern:ada", key: key(withGet: "quints", at: Self.start)))
        late.clock.pass(360)
        try late.ok("move", "fern", "1")

        #expect(try late.ok("missed", "quints", "--json").rows.count == count)
    }

    @Test func nextMarksOrKeepsOnlyWhatFillsAnEmptyCard() throws {
        machine.clock.set(Self.start)
        try machine.ok("collect")
        let all = try machine.ok("next", "quads", "--within", "10d", "--json").rows
        let new = all.filter { $0["new"] == true }

        #expect(try machine.ok("next", "quads", "--within", "10d", "--missing", "--json").rows == new)
        #expect(try machine.ok("next", "quads", "--within", "10d").lines.count { $0.hasSuffix(" new") } == new.count)
        #expect((1..<all.count - 1).contains(new.count))
    }

    @Test func nextDoesNotSearchForWhatIsAlreadyHeld() throws {
        machine.clock.set(Self.start)
        let code = try machine.ok("collect", "--json").column("code")[0]
        try machine.ok("settings", "add", "mine", code)

        #expect(try machine.run("next", "mine", "--missing").failed(0, saying: "You hold every card"))
    }

    @Test func shareGivesTheScoreAndNothingPrivate() throws {
        machine.clock.set(Self.start)
        try machine.ok("settings", "add", "birthday", "??????")
        try machine.ok("settings", "set", "grace", "0s")
        try machine.ok("collect")
        machine.home.environment["LANG"] = "C"

        #expect(try machine.ok("share").lines == ["checkem: 5 of 461 cards", "# repetitions", "1 badge"])

        machine.clock.pass(90)
        #expect(try machine.ok("share").lines.contains("Rarest: quints, 1 in 5,263"))
    }

    @Test func theLatestCatchIsSharedOnlyOnceItsCodeIsSpent() throws {
        #expect(try machine.run("share", "--last").failed(1, saying: "not collected a GET yet"))
        machine.clock.set(Self.start)
        let code = try machine.ok("collect", "--json").column("code")[0]

        machine.clock.pass(89)
        let early = try machine.run("share", "--last")
        #expect(early.failed(1, saying: "share it in 1 second"))
        #expect(early.output.isEmpty)

        machine.clock.pass(1)
        let lines = try machine.ok("share", "--last").lines
        #expect(lines.first == "✨ \(code): quints GET, 1 in 5,263")
        #expect(!lines.joined().contains(text: "Fern"))
    }

    @Test func checkKnowsTodaysDate() throws {
        // The test's clock says 15 January.
        #expect(try machine.ok("check", "580115", "--json").rows[0]["patterns"] == ["calendar", "dubs"])
        #expect(try machine.ok("check", "580116", "--json").rows[0]["patterns"] == ["dubs"])
    }

    @Test func statsCountsWhatNextFinds() throws {
        let rows = try machine.ok("stats", "--within", "10d", "--json").rows
        #expect(rows.count == 29)
        #expect(rows[2]["pattern"] == "quads")
        #expect(rows[2]["expected"] == .number("80.64"))
        #expect(try rows[2]["observed"].integer == machine.ok("next", "quads", "--within", "10d", "--json").rows.count)
    }

    @Test func settingsAreCheckedAndKept() throws {
        try machine.ok(
            "shell",
            input: "settings off all\nsettings on maths trips\nsettings add leet 1337\nsettings set grace 60m\n")
        let enabled = try machine.ok("settings", "--json").rows.filter { $0["enabled"] == true }
        #expect(enabled.count == 8)
        #expect(
            enabled.last == [
                "pattern": "leet", "type": "custom", "rarity": "rare", "count": 300, "enabled": true,
            ])
        #expect(try machine.ok("check", "513370", "--json").rows[0]["patterns"] == ["leet", "dubs"])
        #expect(
            try machine.ok("settings", "--by", "type").lines.contains {
                $0.contains(text: "1 in 1,000,000") && $0.contains(text: "347 days")
            })
        for (words, status) in [
            ("set grace 61m", 2), ("set bell loud", 2), ("set gracee 1m", 2), ("add rare 12", 1), ("add leet 12", 1),
            ("remove pi", 1),
        ] {
            #expect(try machine.run(["settings"] + words.components(separatedBy: " ")).status == status, "\(words)")
        }
        try machine.ok("settings", "remove", "leet")
        #expect(try machine.ok("settings", "--json").rows.count == 29)
    }

    @Test func checkNeedsNoVaultAndExplainsPhysics() throws {
        let bare = try Machine(vault: false)
        #expect(try bare.ok("check", "661", "034").output.contains(text: "6.6 × 10⁻³⁴"))
        bare.home.environment["LANG"] = "C"
        #expect(try bare.ok("check", "661034").output.contains(text: "6.6 x 10^-34"))
        #expect(try bare.run("check", "12a456").status == 2)
    }

    @Test func theDemoHasAGetWithinAMinuteAndWritesNothing() throws {
        let bare = try Machine(vault: false)
        #expect(
            try bare.ok("shell", "--demo", input: "next --within 60s\nsettings on all\ncollect\n").output.contains(
                text: "GitHub:ada"))
        #expect(try bare.home.shell("find data run -mindepth 1").output.isEmpty)
    }

    @Test func theDemosFirstGetFinishesASet() throws {
        let vault = try Demo.vault(clock: machine.clock)
        let game = vault.contents.game
        let gain = Gain(of: game.uncollectedGets(liveAt: machine.clock.now.plus(35)), to: game.album)

        #expect(gain.finishedSets.map(\.pattern.name).contains("quads"))
        #expect(game.album.sets.heldCount > 60)
    }

    @Test func theShellAnnouncesOnceAndLocksWhenIdle() throws {
        var news: [[String]] = []
        try machine.inShell { [clock = machine.clock] session in
            _ = session.run("settings set bell on")
            for seconds in [299, 1, 1, 1498, 1] {
                clock.pass(seconds)
                news.append(session.news())
            }
            #expect(session.isLocked)
        }
        #expect(news.map(\.count).prefix(3) == [0, 1, 0])
        #expect(news[1][0].contains(text: "quints GET!"))
        #expect(news[1][0].hasSuffix("\u{7}"))
        #expect(news[4][0].contains(text: "Locked after 30 minutes"))
    }

    @Test(arguments: [
        ("314159 777777", ["314159", "777777"]), ("777 777", ["777777"]), ("94 287 082", ["94287082"]),
        ("777 777 314 159", ["777777", "314159"]),
    ])
    func checkTellsSeveralCodesFromOneInGroups(words: String, codes: [String]) throws {
        let outcome = try Machine(vault: false).run(["check", "--json"] + words.components(separatedBy: " "))

        #expect(outcome.column("code") == codes)
    }
}
