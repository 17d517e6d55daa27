import Support
import Terminal
import TestSupport
import Testing

@testable import Commands
@testable import TestKit

struct HelpTests {
    @Test(.needs(.tmux))
    func everyPageFitsTheScreen() throws {
        let home = try Sandbox()
        let subjects =
            CommandTable.commands.listed.map(\.about.name) + ["", "gets", "patterns", "keys", "all", "idle-lock"]
        try home.write("subjects", subjects.map { $0 + "\n" }.joined())
        let pane = try Pane.bash(in: home, columns: 80, rows: 24)

        // A page that scrolls takes its first line off the screen.
        let check = #"tmux capture-pane -p | head -1 | grep -q ^top || echo "$s" >>long"#
        try pane.type(
            "while read -r s; do clear; echo top; checkem help $s; \(check); done <subjects; touch done", "Enter")
        try eventually("every page was shown", seconds: 120) { try home.shell("test -e done").status == 0 }
        #expect(home.text("long") == "")
    }

    @Test(.needs(.tmux))
    func theShellsHelpLeavesOutWhatMakesNoSenseThere() throws {
        let pane = try Desk().shell()
        try pane.type("help", "Enter")
        try pane.wait(for: "describes every command")
        #expect(pane.screen.hasPrefix("checkem> help\n"))
        #expect(pane.screen.contains(text: "exit history clear"))
        #expect(pane.screen.contains(text: "hook"))
        #expect(!pane.screen.contains(text: "prompt "))

        try pane.type("help edit", "Enter")
        try pane.wait(for: "`help edit --all` has the rest")
        try pane.type("help edit --all", "Enter")
        try pane.wait(for: "edit token --counter 12")
    }

    @Test(arguments: [
        ("quads", "2,800 of the million codes, or 1 in 357"), ("APERY", "120 206"), ("rare", "quints"),
        ("gets", "A GET is"), ("patterns", "light-speed"), ("keys", "Ctrl-R"), ("grace", "5m by default"),
        ("prompt", "The setting prompt"), ("settings bell", "on or off"), ("leet", "1337, anywhere"),
        ("history", "--clear"),
    ])
    func itExplainsMoreThanCommands(subject: String, expected: String) throws {
        let machine = try Machine()
        try machine.ok("settings", "add", "leet", "1337")
        #expect(try machine.run(["help"] + subject.components(separatedBy: " ")).output.contains(text: expected))
    }

    @Test(arguments: [
        ("qauds", "`checkem help quads`"), ("settings of", "`checkem settings on`"), ("quads pi", "one subject"),
    ])
    func anUnknownSubjectGetsAWayForward(subject: String, hint: String) throws {
        #expect(try Machine(vault: false).run(["help"] + subject.components(separatedBy: " ")).failed(2, saying: hint))
    }
}
