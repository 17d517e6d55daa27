import Support
import TestSupport
import Testing

@testable import TestKit

/// Lines that are not commands.
@Suite(.needs(.tmux))
struct NameTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    /// What the shell prints for a line, on a cleared screen.
    private func answer(to line: String, in pane: Pane) throws -> String {
        try pane.type("", "C-l")
        try pane.type(line, "Enter")
        try eventually("\(line) was answered:\n\(pane.screen)") {
            pane.beforeCursor == "checkem> " && pane.screen.components(separatedBy: "\n").count > 2
        }
        return pane.screen.cut(at: "\n")?.after ?? ""
    }

    @Test func aNameShowsAndCopiesItsCode() throws {
        try desk.home.checkem("edit", "GitHub:work", "--alias", "w")
        let pane = try desk.shell()

        for (typed, label) in [
            ("flare", "Cloudflare:ada"), ("web PROD", "Amazon Web Services:prod"), ("w", "GitHub:work"),
        ] {
            try pane.type(typed)
            try pane.wait(for: "checkem> \(typed)  → \(label)")
            try pane.type("", "Enter")
            try desk.waitForCopy(of: label, in: pane)

            let code = try desk.code(of: label)
            try pane.wait(for: "\(label)  \(code.prefix(3)) \(code.suffix(3))  copied")
        }
        #expect(!pane.screen.contains(text: "→"))
    }

    @Test func withNoClipboardHelperItGoesToTheTerminal() throws {
        let pane = try desk.shell("env -u TMUX")
        let text = try answer(to: "flare", in: pane).filter { $0 != " " }
        #expect(text.hasPrefix("CCloudflare:ada" + (try desk.code(of: "flare")) + "senttoterminal\n"))
    }

    @Test func severalAccountsOrACounterOpenThePicker() throws {
        let pane = try desk.shell()
        try pane.type("tok", "Enter")
        try pane.wait(for: "Esc cancel")
        try pane.type("", "Escape")
        try pane.wait(forScreen: "checkem> tok", "checkem>")
        #expect(try desk.home.checkem("list", "tok", "--json").column("counter") == ["0"])

        try pane.type("github", "Enter")
        try pane.wait(for: "2 of 2")
        try pane.type("", "Down", "Enter")
        try desk.waitForCopy(of: "GitHub:work", in: pane)
    }

    @Test func eachOtherLineGetsItsOwnAnswer() throws {
        let pane = try desk.shell()
        let cases = [
            ("314 159", "is pi"), ("q", "`exit` does"), (":q", "`exit` does"), ("g", "at least two letters"),
            ("history flare", "write it alone"), ("exit now", "write `exit`\n"),
            ("cpy flare", "\"cpy\" is not a command\nhint: did you mean `copy`?"), ("ls flare", "Cloudflare:ada"),
            ("cloudflrae", "\"cloudflrae\"\nhint: did you mean Cloudflare?"), ("amazon prdo", "did you mean prod?"),
            ("list | grep git", "no pipes (|)\nhint: run \"checkem list | ...\""), ("flare >f", "no redirection (>)"),
            ("list '|'", "No account matches"), ("? exit", "Leave the shell"), ("history", "cpy flare"),
        ]

        for (line, expected) in cases { #expect(try answer(to: line, in: pane).contains(text: expected), "\(line)") }
        try pane.type("clear", "Enter")
        try pane.wait(forScreen: "checkem>")
        #expect(try pane.tmux("show-buffer") == "")
    }

    @Test func whatMayBeSecretIsNeitherRepeatedNorKept() throws {
        let pane = try desk.shell()
        let lines = ["lost zebra", "zebra|battery", "Cloudflare9", "o'zebra", "zebra", "--zebra"]

        for line in lines {
            let text = try answer(to: line, in: pane)
            #expect(text.hasPrefix("error: that is not a command or an account"), "\(line)")
            #expect(!text.contains(text: "zebra"))
        }
        for line in ["note flare zebra", "copy zebra battery staple", "902175", "list flare"] {
            _ = try answer(to: line, in: pane)
        }
        #expect(try answer(to: "history", in: pane) == " 1  list flare\ncheckem>")

        _ = try answer(to: "history --clear", in: pane)
        try pane.type("", "C-l", "Up", "x", "x")
        try pane.wait(forScreen: "checkem> xx")
    }

    @Test func wildcardsExpandOnlyInAFileArgument() throws {
        for name in ["one", "two"] { try desk.home.write("in/\(name).txt", uri(name, key: "MFRGG")) }
        let pane = try desk.shell()

        _ = try answer(to: "import in/*.t?t", in: pane)
        #expect(try desk.home.checkem("list", "--json").column("account").suffix(2) == ["one", "two"])
        #expect(try answer(to: "show in/*", in: pane).contains(text: "\"in/*\""))
    }

    @Test func tabCompletesANameWithNoCommand() throws {
        let pane = try desk.shell()
        try pane.type("amazon st", "Tab")
        try pane.wait(beforeCursor: "checkem> 'Amazon Web Services:staging' ")
        try pane.type("", "Enter")
        try desk.waitForCopy(of: "staging", in: pane)
    }

    @Test(arguments: ["flare", "314159", "?", "history"])
    func aPipeHasOnlyCommands(line: String) throws {
        let outcome = try desk.home.shell("checkem --passphrase-file passphrase shell", input: line)
        #expect(outcome.failed(2, saying: "that is not a command"))
    }

    @Test func aPasteInThePickerOnlySearches() throws {
        let pane = try desk.shell()
        try pane.type("github", "Enter")
        try pane.wait(for: "2 of 2")
        try pane.paste("work\nlock\n", marked: true)
        try pane.wait(for: "1 of 2")

        try pane.type("", "Escape")
        try pane.wait(forScreen: "checkem> github", "checkem>")
    }

    @Test(arguments: [("flare", "Cloudflare:ada"), ("Site1:bo", "Site1:bo")])
    func typingInThePickerCanReachAnyAccount(typed: String, label: String) throws {
        try desk.home.checkem("rename", "GitHub:work", "GitHub Site1:bo")
        let pane = try desk.shell()
        try pane.type("github", "Enter")
        try pane.wait(for: "2 of 2")
        try pane.type(typed, "Enter")
        try desk.waitForCopy(of: label, in: pane)
    }

    @Test func anEarlierNameIsNotSuggestedWhereEnterWouldAsk() throws {
        let pane = try desk.shell()
        try pane.type("GitHub:work", "Enter")
        try pane.wait(for: "copied")
        try pane.type("Git")
        try pane.wait(for: "checkem> Git  → 2 accounts")
    }
}
