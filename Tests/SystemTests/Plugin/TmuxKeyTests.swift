import Support
import TestSupport
import Testing

@testable import TestKit

/// `hook tmux`. A popup belongs to a client, so the tmux under test runs in a pane of another.
@Suite(.needs(.tmux))
struct TmuxKeyTests {
    private static let loading = "run-shell 'checkem hook tmux --key alt-o --collect-key alt-g | tmux source-file -'"

    private let desk: Desk
    private var home: Sandbox { desk.home }

    init() throws {
        desk = try Desk(agent: true)
        // Neither tmux nor its shell may read anything into the path.
        let vault = try desk.home.write(
            "it's #{host} $(touch ran) 100%H;/vault", bytes: desk.home.bytes(desk.home.vault))
        desk.home.environment["CHECKEM_VAULT"] = vault
        try desk.home.checkem("unlock")
    }

    /// The pane asks for a code with no echo, as ssh does. The server ends with its client.
    private func start(columns: Int = 100, rows: Int = 24) throws -> Pane {
        try home.write(
            "tmux.conf", ["set -g exit-unattached on", Self.loading, Self.loading].joined(separator: "\n") + "\n")
        try home.write("ask", #"read -rsp '(ada@clearbit) Code: ' code; echo "$code" >given; echo done; read -r"#)

        let pane = try Pane(
            "env -u TMUX tmux -u -S inner -f tmux.conf new bash ask", in: home, columns: columns, rows: rows)
        try pane.wait(for: "Code:")
        return pane
    }

    private func inner(_ command: String) throws -> String { try home.shell("tmux -S inner " + command).output }

    /// An emptied popup still takes keys, so its frame has to go too, which leaves the question and the status line.
    private func waitForPopupToClose(in pane: Pane) throws {
        try eventually("the popup closed:\n\(pane.screen)") {
            pane.screen.components(separatedBy: "\n").count { !$0.trimmed.isEmpty } == 2
        }
    }

    @Test(arguments: [(100, 24), (44, 9)])
    func theKeyTypesTheMentionedAccountsCodeIntoAHiddenPrompt(columns: Int, rows: Int) throws {
        let pane = try start(columns: columns, rows: rows)
        try pane.type("", "M-o")
        try pane.wait(for: "Enter type")
        try pane.type("", "Enter")
        try waitForPopupToClose(in: pane)
        #expect(!pane.screen.contains(text: "done"))

        try pane.type("", "Enter")
        try pane.wait(for: "done")
        #expect(try home.text("given") == desk.code(of: "Clearbit:ada") + "\n")
        #expect(try inner("list-buffers").isEmpty)
        #expect(try home.shell("test -e ran").status == 1)
    }

    @Test func cancellingTypesNothing() throws {
        let pane = try start()
        try home.checkem("lock")
        try pane.type("", "M-o")
        try pane.wait(for: Pane.passphrasePrompt)
        try pane.type(Sandbox.passphrase, "Enter")
        try pane.wait(for: "Enter type")
        try pane.type("", "C-c")
        try waitForPopupToClose(in: pane)

        try pane.type("", "Enter")
        try pane.wait(for: "done")
        #expect(home.text("given") == "\n")
    }

    @Test func aPaneThatTakesNoInputIsRefusedBeforeACodeIsSpent() throws {
        let pane = try start()
        _ = try inner("select-pane -d")
        try pane.type("", "M-o")
        try pane.wait(for: "takes no input")
        #expect(!pane.screen.contains(text: "Account:"))
    }

    @Test func theSegmentShowsOnceAndTheOtherKeyCollects() throws {
        try home.checkem("settings", "add", "lucky", desk.code(of: "Clearbit:ada"))
        try home.checkem("settings", "set", "prompt", "all")
        let pane = try start(columns: 140)
        try pane.wait(for: "lucky GET")
        #expect(try inner("show -gv status-right").components(separatedBy: "@").count == 2)

        try pane.type("", "M-g")
        try pane.wait(for: "Press any key")
        try pane.type("x")
        try eventually("the popup and the segment went:\n\(pane.screen)") { !pane.screen.contains(text: "lucky") }
        #expect(try home.checkem("collection", "--json").column("account") == ["Clearbit:ada"])
    }
}
