import Support
import TestSupport
import Testing

@testable import TestKit

struct AccountCommandTests {
    @Test func lookUpTriesEachStepAndNeverGuesses() throws {
        let machine = try Machine(
            accounts: ["Git", "GitHub:ada", "GitLab:ada", "Café Bank:zoë", "Digit:bo"].map { uri($0) })
        for (query, label) in [
            ("git", "Git"), ("GITHUB", "GitHub:ada"), ("gitl", "GitLab:ada"), ("zoe", "Café Bank:zoë"),
            ("e ba", "Café Bank:zoë"),
        ] {
            #expect(try machine.ok("code", query, "--json").column("account") == [label])
        }
        #expect(try machine.run("code", "ada").failed(1, saying: "GitHub:ada, GitLab:ada"))
        #expect(try machine.run("code", "gihtub").failed(1, saying: "did you mean GitHub?"))
    }

    @Test func duplicatesAreSkippedAndClashesNumbered() throws {
        let machine = try Machine(accounts: [uri("Fern:ada")])
        try machine.ok("rename", "fern", "Moss:bo")
        for label in ["FERN:ada", "Moss:bo"] {
            #expect(try machine.ok("add", "-", input: uri(label)).errors.contains(text: "already present"))
        }
        for _ in 0..<2 { try machine.ok("add", "-", input: uri("Móss:bo", key: "MFRGG")) }
        #expect(try machine.labels() == ["Moss:bo", "Móss:bo (2)"])
    }

    @Test func addShowsTheFirstCodeAndTakesOptions() throws {
        let machine = try Machine()
        machine.clock.set(2_000_000_000)
        let key = BinaryText.base32.text("12345678901234567890".utf8)
        #expect(
            try machine.ok("add", "-", "--issuer", "Fern", "--name", "ada", "--digits", "8", input: key + "\n").output
                .contains(text: "69 279 037"))
        #expect(try machine.ok("add", uri("b")).errors.contains(text: "shell's history"))
        let mixed = try machine.run("add", "-", input: uri("c", key: "0189") + "\n" + uri("d"))
        #expect(mixed.failed(1, saying: "c (line 1): character 1"))
        #expect(try machine.run("add", "-", input: "not a key at all!").status == 1)
        #expect(try machine.labels() == ["Fern:ada", "b", "d"])
    }

    @Test func removalCanBeUndoneUntilPurged() throws {
        let machine = try Machine(accounts: [uri("Fern:ada", type: "hotp"), uri("Moss:bo")])
        try machine.ok("code", "fern")
        #expect(try machine.run("remove", "fern", "--yes").failed(1, saying: "whole label"))
        #expect(try machine.run("remove", "Fern:ada").failed(1, saying: "no terminal"))
        try machine.ok("remove", "fern:ADA", "--yes")
        #expect(try machine.ok("restore", "--json").column("account") == ["Fern:ada"])
        #expect(try machine.ok("add", "-", input: uri("Fern:ada", type: "hotp")).errors.contains(text: "Restored"))
        #expect(try machine.ok("list", "--json").column("counter") == ["1", "null"])
        try machine.ok(
            "shell",
            input:
                "remove Moss:bo --yes\nrestore moss\nmove moss 1\nremove Fern:ada --yes\nremove Fern:ada --yes --purge\n"
        )
        #expect(try machine.labels() == ["Moss:bo"])
        #expect(try machine.ok("restore").output.isEmpty)
    }

    @Test func onlyCodeAdvancesAnHOTPCounter() throws {
        let machine = try Machine(accounts: [
            uri("a", key: BinaryText.base32.text("12345678901234567890".utf8), type: "hotp")
        ])
        #expect(
            try machine.ok("now", "--json").output
                == #"{"account":"a","code":null,"start":null,"end":null,"patterns":[],"offset":0}"# + "\n")
        for option in ["--next", "--previous", "--fresh", "--at=@0"] {
            #expect(try machine.run("code", "a", option).status == 2)
        }
        #expect(try machine.run("copy", "a").failed(1, saying: "no clipboard"))
        #expect(try machine.ok("shell", input: "code a\ncode a\n").lines == ["755224", "287082"])
    }

    @Test func timeOptionsPickThePeriod() throws {
        let machine = try Machine(accounts: [uri("a", key: BinaryText.base32.text("12345678901234567890".utf8))])
        // RFC 6238 has the code for 2,000,000,000, whose period starts twenty seconds before.
        machine.clock.set(1_999_999_976)
        #expect(try machine.ok("now").output.contains(text: "next 279 037"))
        let around = try ["@1999999920", "@1999999950"].flatMap { try machine.ok("code", "a", "--at", $0).lines }
        #expect(
            try machine.ok("shell", input: "code a --previous\ncode a\ncode a --next\ncode a --fresh\n").lines
                == around + ["279037", "279037"])
        #expect(machine.clock.now == 1_999_999_980)
        #expect(try machine.ok("code", "a", "--fresh").lines == ["279037"])
        #expect(machine.clock.now == 1_999_999_980)
        #expect(try machine.run("code", "a", "--at", "@0", "--previous").status == 2)
    }

    @Test func aClockThatWentBackIsMentionedOnce() throws {
        let machine = try Machine(accounts: [uri("a")])
        #expect(try machine.ok("now").errors.isEmpty)
        machine.clock.set(machine.clock.now.plus(-7200))
        #expect(
            try machine.ok("shell", input: "now\nnow\n").errors.components(separatedBy: "\n").count {
                $0.contains(text: "2 hours earlier")
            } == 1)
    }

    @Test func hostileLabelsAreShownHarmlessly() throws {
        let label = "a\u{1B}]0;x\u{7}\u{202E}:b\nc\u{9B}"
        let machine = try Machine(accounts: [uri(label)])
        let lines =
            "list\nnow\nnext\nmissed --within 1w\nlist --json\ncode nothing\nmove a 1\nadd '\(uri(label))'\nremove a --yes\n"
        let outcome = try machine.run("shell", input: lines)
        #expect(
            !(outcome.output + outcome.errors).unicodeScalars.contains(
                where: "\u{1B}\u{7}\u{202E}\u{9B}".unicodeScalars.contains))
        #expect(try machine.labels() == [label])
    }

    @Test func aBareKeyTakesItsKindFromTheOptions() throws {
        let machine = try Machine()
        let hex = BinaryText.hex.text("12345678901234567890".utf8)

        #expect(try machine.run("add", "-", "--name", "a", input: hex).failed(1, saying: "--hex"))
        try machine.ok("add", "-", "--name", "a", "--hex", "--type", "hotp", "--counter", "1", input: hex)
        #expect(try machine.ok("code", "a").lines == ["287082"])
        try machine.ok("add", "-", "--name", "b", "--hex", "--counter", "3", input: hex)
        try machine.ok("add", "-", "--name", "c", "--type", "steam", input: "STEAMKEY")
        try machine.ok("add", "-", "--issuer", "Steam", "--name", "d", input: "STEAMKEY")

        let lines = "code b\ncode c --at @1742298317\ncode d --at @1742298317"
        #expect(try machine.ok("shell", input: lines).lines == ["969429", "VKFDN", "VKFDN"])
    }

    @Test(arguments: [("steam", "--digits=8"), ("totp", "--counter=1"), ("hotp", "--period=60")])
    func anOptionThatWouldBeIgnoredIsRefused(type: String, option: String) throws {
        let machine = try Machine()

        #expect(try machine.run("add", "-", option, input: uri("a", type: type)).failed(1, saying: "does not apply"))
        #expect(try machine.labels().isEmpty)
    }

    @Test(arguments: ["\u{301}", "\u{200D}\u{AD}", "\u{B4}:\u{3164}"])
    func aLabelThatCannotBeTypedCountsAsNone(label: String) throws {
        let machine = try Machine(accounts: [uri(label)])

        #expect(try machine.run("rename", "unnamed", label).status == 2)
        try machine.ok("remove", "unnamed", "--yes")
    }
}
