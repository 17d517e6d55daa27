import Support
import TestSupport
import Testing

@testable import TestKit

/// How words find an account, whichever command is given them.
struct LookupTests {
    private let machine: Machine

    init() throws {
        let labels = ["Amazon Web Services:prod", "Amazon Web Services:staging", "Vercel:ada", "Hosting Inc:bo"]
        machine = try Machine(accounts: labels.map { uri($0) })
        try machine.ok("edit", "vercel", "--group", "Hosting", "--group", "Frontend", "--alias", "triangle")
    }

    @Test(arguments: [
        ("frontend", "Vercel:ada"), ("trian", "Vercel:ada"), ("ada hosting", "Vercel:ada"),
        ("hosting", "Hosting Inc:bo"), ("prod amazon", "Amazon Web Services:prod"),
    ])
    func aliasesAndGroupsCountOnceNoLabelMatches(words: String, label: String) throws {
        #expect(try machine.run(["show", "--json"] + words.components(separatedBy: " ")).column("account") == [label])
    }

    @Test func everyCommandTakesAnAccountAsSeveralWords() throws {
        try machine.ok("edit", "amazon", "stag", "--alias", "s")
        try machine.ok("note", "amazon", "stag", "--set", input: "text")
        try machine.ok("qr", "amazon", "stag")
        try machine.ok("move", "amazon", "stag", "1")
        #expect(try machine.ok("note", "s").lines == ["text"])
        #expect(try machine.labels().first == "Amazon Web Services:staging")

        #expect(try machine.run("remove", "amazon", "stag", "--yes").failed(1, saying: "whole label"))
        try machine.ok("remove", "Amazon", "Web", "Services:staging", "--yes")
        try machine.ok("restore", "stag", "amazon")
        #expect(try machine.labels().count == 4)
    }

    @Test func whereMoreWordsWouldBeUnclearTheyAreNotTakenAsOne() throws {
        #expect(try machine.run("rename", "amazon", "prod", "x").failed(2, saying: "one word too many"))
        #expect(try machine.run("move", "vercel").failed(2, saying: "needs POSITION"))
        #expect(try machine.ok("now", "vercel", "prod", "--json").rows.count == 2)
    }

    @Test func aScriptIsToldOfEveryMatch() throws {
        #expect(try machine.run("code", "amazon").failed(1, saying: "matches 2 accounts"))
    }
}
