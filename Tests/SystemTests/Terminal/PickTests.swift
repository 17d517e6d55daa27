import Support
import TestSupport
import Testing

@testable import TestKit

/// `pick`, and the search that `watch` shares with it.
struct PickTests {
    private let home: Sandbox

    /// Counted codes stand still, and show which account was taken and how often.
    init() throws {
        let labels = ["Fern:ada", "GitHub:ada", "Café Crème:zoë", "Zed$(touch ~/ran):x y", "My GitLab:bo", "GitLab:cy"]
        let keys = ["MFRGG", "MZXW6", "ONSWG", "NBSWY", "GEZDG", "KRUGS"]
        home = try Machine(accounts: zip(labels, keys).map { uri($0, key: $1, type: "hotp") }).home
        home.environment["CHECKEM_PASSPHRASE_COMMAND"] = "cat ~/passphrase"
    }

    private func used() throws -> [String] {
        try home.checkem("list", "--json").rows.filter { ($0["counter"].integer ?? 0) > 0 }.compactMap {
            $0["account"].string
        }
    }

    private func picking(_ command: String = #"echo "got:$(checkem pick --print):$?""#) throws -> Pane {
        let pane = try Pane.bash(in: home, columns: 80, rows: 24)
        try pane.type(command, "Enter")
        try pane.wait(for: "Esc cancel")
        return pane
    }

    @Test(
        .needs(.tmux),
        arguments: [
            ("zed", "Zed$(touch ~/ran):x y"), ("crème ZOE", "Café Crème:zoë"), ("gitlab", "GitLab:cy"),
            ("ghb", "GitHub:ada"),
        ])
    func typingFindsTheClosestAccount(query: String, label: String) throws {
        let pane = try picking()
        try pane.type(query, "Enter")
        try pane.wait(forLastLine: "[0]$")

        #expect(try used() == [label])
        #expect(FileSystem().status(home.path + "/ran") == nil)
        #expect(pane.screen.components(separatedBy: "\n").contains { $0.hasPrefix("got:") && $0.count == 12 })
    }

    @Test(.needs(.tmux))
    func keysMoveAndEditAndEnterNeedsAMatch() throws {
        let pane = try picking()
        try pane.type("qqq", "Enter")
        try pane.wait(for: "No account matches.")
        try pane.type("", "C-w")
        try pane.type("gitx", "BSpace")
        try pane.wait(for: "3 of 6")

        try pane.type("", "Down", "Down", "Down", "Up", "Enter")
        try pane.wait(forLastLine: "[0]$")
        #expect(try used() == ["GitLab:cy"])
    }

    @Test(.needs(.tmux), arguments: ["Escape", "C-c", "C-d"])
    func cancellingIsStatus1AndSpendsNothing(key: String) throws {
        let pane = try picking("checkem pick --print")
        try pane.type("", key)
        try pane.wait(forLastLine: "[1]$")
        #expect(try used().isEmpty)
        #expect(!pane.screen.contains(text: "Fern"))
    }

    @Test(.needs(.tmux), arguments: ["Escape", "C-z"])
    func itTakesAFewRowsAndLeavesTheScreenAsItWas(key: String) throws {
        let pane = try picking("seq 101 130; printf 'code: '; checkem pick --print; echo end")
        #expect(pane.screen.contains(text: "120\n"))

        try pane.type("", key)
        try pane.wait(for: "130\ncode: " + (key == "Escape" ? "end" : "\n[1]+  Stopped"))
        #expect(!pane.screen.contains(text: "Fern"))
    }

    @Test(.needs(.tmux), arguments: ["code gitlab", "copy gitlab", "show gitlab", "edit gitlab --digits 8"])
    func severalMatchesOpenItForAPersonOnly(command: String) throws {
        try home.checkem("rename", "GitLab:cy", "Our GitLab:cy")
        let pane = try picking("checkem " + command)
        #expect(!pane.screen.contains(text: "Fern"))
        try pane.type("bo", "Enter")
        try pane.wait(forLastLine: "[0]$")
        #expect(!pane.screen.contains(text: "GitLab:cy"))

        try pane.enter("clear; checkem \(command) >/dev/null", expecting: "[1]$")
        #expect(pane.screen.contains(text: "matches 2 accounts"))
    }

    @Test(.needs(.tmux))
    func lockEndsItInACommandThatWouldNotHaveWaited() throws {
        let pane = try picking("checkem code git")
        try home.checkem("lock")
        try pane.wait(forLastLine: "[3]$")
    }

    @Test(.needs(.tmux))
    func onlyATimeBasedCodeIsGivenWithoutEnter() throws {
        try home.checkem("add", "-", input: uri("Timed:ada", "&period=86400"))
        let pane = try picking("checkem pick timed --print; checkem pick fern --print")

        #expect(pane.screen.contains(text: try home.checkem("code", "timed").output))
        #expect(try used().isEmpty)
    }

    @Test(.needs(.tmux))
    func bareCopyPicksAndOnlyOnATerminal() throws {
        let pane = try picking("checkem copy")
        try pane.type("fern", "Enter")
        try pane.wait(for: "Copied the code for Fern:ada")
        #expect(try home.shell("checkem copy").status == 2)
    }

    @Test(.needs(.tmux))
    func thePassphraseIsAskedForBeforeAnythingIsDrawnAndLockEndsIt() throws {
        home.environment["CHECKEM_PASSPHRASE_COMMAND"] = nil
        let pane = try Pane.bash(in: home)
        try pane.enter("checkem pick --print", expecting: Pane.passphrasePrompt)
        try pane.type(Sandbox.passphrase, "Enter")
        try pane.wait(for: "Esc cancel")

        try home.checkem("lock")
        try pane.wait(forLastLine: "[3]$")
    }

    @Test func aMenuGetsTheLabelsWithTheRecentlyUsedFirst() throws {
        try home.checkem("shell", input: "code zed\ncode my\nedit fern --group G\nedit zed --group G\n")
        try home.checkem("pick", "--print", "--menu", "tee offered | grep Zed")
        #expect(home.text("offered").hasPrefix("My GitLab:bo\nZed$(touch ~/ran):x y\nFern:ada\n"))

        try home.checkem("pick", "--print", "--group", "g", "--menu", "tee offered | head -1")
        #expect(home.text("offered") == "Zed$(touch ~/ran):x y\nFern:ada\n")
        #expect(FileSystem().status(home.path + "/ran") == nil)
    }

    @Test(arguments: [
        ("false", ""), ("true", ""), ("no-such-menu", "cannot be run"), ("echo git", "matches 2 accounts"),
    ])
    func aMenuThatChoosesNothingIsStatus1(menu: String, cause: String) throws {
        #expect(try home.shell(#"checkem pick --print --menu "$1""#, [menu]).failed(1, saying: cause))
        #expect(try used().isEmpty)
    }

    @Test func aMenuNeedNotReadMoreThanAPipeHolds() throws {
        let long = String(repeating: "x", count: 500)
        try home.checkem("import", "-", input: (1...200).map { uri("\($0)" + long) }.joined(separator: "\n"))

        #expect(try home.checkem("pick", "--print", "--menu", "echo fern").lines.count == 1)
        #expect(try home.checkem("pick", "--print", "--menu", "tail -1").lines.count == 1)
    }

    @Test func aHungMenuIsClosed() throws {
        let machine = try Machine(accounts: [uri("a")])
        let passing = WorkerThread { [clock = machine.clock, home = machine.home] in
            try? eventually("the menu started") { FileSystem().status(home.path + "/started") != nil }
            for _ in 0..<5 {
                SystemClock().sleep(for: .milliseconds(100))
                clock.pass(121)
            }
        }
        defer { passing?.join() }

        #expect(
            try machine.run("pick", "--print", "--menu", "touch ~/started; sleep 600").failed(
                1, saying: "no answer in time"))
    }

    @Test(.needs(.tmux))
    func inWatchASearchNeverCollectsAndEnterCopies() throws {
        try home.checkem("shell", input: "add '\(uri("timed"))'\nsettings add anything ??????\n")
        let pane = try Pane.bash(in: home)
        try pane.type("checkem watch", "Enter")
        try pane.wait(for: "/ search")

        try pane.type("/cafe crq", "BSpace")
        try eventually("one row is left") { pane.screen.contains(text: "Café") && !pane.screen.contains(text: "Fern") }
        try pane.type("", "Enter")
        try pane.wait(for: "Copied the code for Café Crème:zoë")
        try pane.type("", "Escape")
        try pane.wait(for: "Fern")
        try pane.type("q")
        try pane.wait(forLastLine: "[0]$")

        #expect(try used() == ["Café Crème:zoë"])
        #expect(try home.checkem("collection", "--json").rows.isEmpty)
        #expect(try pane.tmux("list-buffers", "-F", "#{buffer_size}") == "6\n")
    }
}
