import Support
import TestSupport
import Testing

@testable import TestKit

/// Bare `checkem` on a machine with no vault.
@Suite(.needs(.tmux))
struct FirstRunTests {
    /// Counter-based, so that its code is never a GET beside the prompt.
    private static let account = uri("Fern:ada", type: "hotp")

    private static let hookQuestion =
        "Add the hook to ~/.bashrc? It also makes Ctrl-O the login key, which types a code. [Y/n]"

    private let home: Sandbox
    private let pane: Pane

    init() throws {
        home = try Sandbox()
        home.environment["SHELL"] = "/bin/bash"
        pane = try Pane.bash(in: home)
        try pane.enter("checkem --passphrase-file passphrase", expecting: "Which one? [1]")
    }

    @Test(arguments: ["~/My Phone", "'My Phone' ", #"My\ Phone"#])
    func itImportsAndFollowsAFolder(path: String) throws {
        try home.write("My Phone/backup.txt", Self.account)
        try pane.type("2", "Enter")
        try pane.type("absent", "Enter")
        try pane.wait(for: "nothing at that path")
        try pane.enter(path, expecting: "Keep importing its new backups? [Y/n]")
        try pane.enter("", expecting: Self.hookQuestion)
        try pane.enter("n", expecting: "checkem>")
        #expect(home.text(".bashrc").isEmpty)

        #expect(try home.checkem("list", "--json").column("account") == ["Fern:ada"])
        #expect(try home.checkem("import", "--json").column("path") == [home.path + "/My Phone"])
    }

    @Test func aFailedImportStillOpensTheShell() throws {
        try home.write("notes.txt", "Buy milk.")
        try pane.type("2", "Enter")
        try pane.type("no", "Tab")
        try pane.wait(for: "backups: notes.txt")
        try pane.enter("", expecting: Self.hookQuestion)
        try pane.enter("n", expecting: "checkem>")
        #expect(pane.screen.contains(text: "error: notes.txt"))
    }

    @Test func itStartsFromASyncFolder() throws {
        let other = try Machine(accounts: [Self.account])
        try other.ok("sync", home.path + "/shared")

        try pane.enter("3", expecting: "The sync folder:")
        try pane.enter("shared", expecting: Self.hookQuestion)
        #expect(pane.screen.contains(text: "Fern:ada"))
        #expect(pane.screen.contains(text: "a code is a GET"))

        try pane.enter("", expecting: "checkem>")
        #expect(home.text(".bashrc") == #"eval "$(checkem hook bash --key ctrl-o)""# + "\n")
    }

    @Test func leavingCreatesNothing() throws {
        try pane.type("7", "Enter")
        try pane.wait(for: "Type 1, 2 or 3")
        try pane.enter("q", expecting: "[1]$")
        #expect(home.text(home.vault).isEmpty)
    }
}
