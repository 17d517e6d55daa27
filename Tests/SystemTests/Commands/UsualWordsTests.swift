import Support
import Terminal
import TestSupport
import Testing

@testable import Commands
@testable import TestKit

/// What a newcomer types without reading the help.
struct UsualWordsTests {
    private let machine: Machine

    init() throws {
        let labels = ["Tailscale:ada", "Amazon Web Services:prod", "Amazon Web Services:test", "Awsome:other"]
        machine = try Machine(accounts: labels.map { uri($0, key: BinaryText.base32.text(($0 + " key").utf8)) })
    }

    @Test func eachWordMeansACommandAndHidesNone() throws {
        for (word, meaning) in UsualWords.meanings {
            #expect(CommandTable.commands.row(named: [word]) == nil, "\(word)")
            #expect(
                try machine.ok(word, "--help").output
                    == machine.run(meaning.components(separatedBy: " ") + ["--help"]).output)
        }
    }

    @Test(arguments: [
        ("ls", "list"), ("LS tail", "list tail"), ("album", "collection"), ("badges", "collection --badges"),
        ("config", "settings"), ("-v", "--version"),
    ])
    func aUsualWordRunsWhatItMeans(line: String, meaning: String) throws {
        let expected = try machine.run(meaning.components(separatedBy: " ")).output
        #expect(!expected.isEmpty)
        #expect(try machine.run(line.components(separatedBy: " ")).output == expected)
        #expect(
            try machine.ok("shell", input: line + "\n").output.occurrences(of: "\n") == expected.occurrences(of: "\n"))
    }

    @Test func initialsFindAnAccountOnlyWhenNothingElseDoes() throws {
        #expect(try machine.ok("code", "aws", "prod", "--json").column("account") == ["Amazon Web Services:prod"])
        #expect(try machine.ok("code", "aws", "--json").column("account") == ["Awsome:other"])
        #expect(try machine.ok("list", "aws", "test", "--json").column("account") == ["Amazon Web Services:test"])
    }

    @Test(.needs(.tmux))
    func aNameGivesItsCodeToAPersonAndToNoScript() throws {
        let desk = try Desk()
        let pane = try Pane.bash(in: desk.home)
        try pane.type("checkem --passphrase-file passphrase flare", "Enter")
        try desk.waitForCopy(of: "Cloudflare:ada", in: pane)

        try pane.enter("checkem --passphrase-file passphrase zebra", expecting: "[2]$")
        #expect(try desk.home.shell("checkem --passphrase-file passphrase flare").status == 2)
    }

    @Test(.needs(.tmux))
    func aNameThatLooksLikeACommandWorksWithNoAgentToAsk() throws {
        let desk = try Desk()
        let pane = try Pane.bash(in: desk.home)
        try pane.enter("checkem flare", expecting: Pane.passphrasePrompt)
        #expect(pane.screen.contains(text: "If you meant `checkem share`"))
        try pane.type(Sandbox.passphrase, "Enter")
        try desk.waitForCopy(of: "Cloudflare:ada", in: pane)
    }

    @Test(.needs(.tmux))
    func aLockedAgentTellsAnAliasFromAMistypedCommand() throws {
        let desk = try Desk(agent: true)
        try desk.home.checkem("edit", "cloudflare", "--alias", "cow")
        _ = try desk.home.settledAgent()
        let pane = try Pane.bash(in: desk.home)
        try pane.enter("checkem nxet", expecting: "[2]$")
        #expect(pane.screen.contains(text: "did you mean `checkem next`?"))
        #expect(!pane.screen.contains(text: "passphrase"))

        try pane.enter("checkem cow", expecting: Pane.passphrasePrompt)
        try pane.type(Sandbox.passphrase, "Enter")
        try desk.waitForCopy(of: "Cloudflare:ada", in: pane)
    }

    @Test func pickNeedsNoTerminalWhenOneAccountMatches() throws {
        #expect(try machine.ok("pick", "tail", "--print").output.trimmed == machine.ok("code", "tail").output.trimmed)
        #expect(try machine.run("pick", "amazon", "--print").status != 0)
    }
}
