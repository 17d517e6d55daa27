import Support
import TestSupport
import Testing

@testable import TestKit

/// Words that people put after `next` and `collect` without reading the help.
struct GameWordsTests {
    private let machine: Machine

    init() throws {
        machine = try Machine()
        for pattern in ["quints", "tens"] {
            try machine.ok("add", "-", input: uri(pattern, key: key(withGet: pattern, at: machine.clock.now)))
        }
        try machine.ok("settings", "set", "grace", "0s")
    }

    @Test func aSmallNumberIsTheCount() throws {
        #expect(try machine.ok("next", "3").lines.count == 3)
        #expect(try machine.ok("next", "2", "quints").output == machine.ok("next", "quints", "--count", "2").output)
    }

    @Test(arguments: [
        ("314159", "`checkem next pi`"), ("1337", "settings add"), ("0", "at least 1"), ("2 3", "one count"),
        ("2 --count 3", "one count"),
    ])
    func anyOtherNumberIsExplained(words: String, advice: String) throws {
        #expect(try machine.run(["next"] + words.components(separatedBy: " ")).failed(2, saying: advice))
    }

    @Test func collectTakesOnlyWhatIsNamedAndTellsOfTheRest() throws {
        #expect(try machine.run("collect", "pi").failed(1, saying: "alone takes 2 other GETs"))
        #expect(try machine.run("collect", "tnes").failed(2, saying: "did you mean `tens`?"))
        #expect(try machine.ok("collect", "tens", "--json").column("account") == ["tens"])
        #expect(try machine.ok("collect", "quads", "--json").column("account") == ["quints"])
        #expect(try machine.run("collect", "quads").failed(1, saying: "`checkem next quads`"))
    }
}
