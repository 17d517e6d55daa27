import Support
import TestSupport
import Testing

@testable import TestKit

/// A locked shell has only the hidden prompt.
@Suite(.needs(.tmux))
struct LockedShellTests {
    private let home: Sandbox

    init() throws {
        home = try Sandbox(agent: true)
        try home.createVault()
        try home.turnOffGets(except: "quints")
    }

    private func openShell() throws -> Pane {
        let pane = try Pane.bash(in: home)
        try pane.enter("checkem", expecting: Pane.passphrasePrompt)
        try pane.enter(Sandbox.passphrase, expecting: "checkem>")
        return pane
    }

    @Test func nothingTypedIsShownAndThereIsNoLastTry() throws {
        let pane = try openShell()
        try pane.enter("lock", expecting: Pane.lockedPrompt)
        for count in 1...4 {
            try pane.type("wrong horse", "Enter")
            try eventually("it asked again") {
                pane.screen.occurrences(of: Pane.lockedPrompt) == count + 1
            }
        }
        try pane.enter(Sandbox.passphrase, expecting: "checkem>")
        try pane.enter("history", expecting: "checkem>")
        #expect(!pane.everything.contains(text: "horse"))
    }

    @Test func controlCStaysAndControlDLeaves() throws {
        let pane = try openShell()
        try pane.enter("lock", expecting: Pane.lockedPrompt)
        try pane.type("half", "C-c")
        try pane.wait(for: Pane.lockedPrompt + " \n" + Pane.lockedPrompt)
        try pane.type("", "C-d")
        try pane.wait(forLastLine: "[0]$")
    }

    @Test func enterOpensItOnceTheAgentHasTheKey() throws {
        let pane = try openShell()
        try pane.enter("lock", expecting: Pane.lockedPrompt)
        try home.checkem("unlock")
        try pane.enter("", expecting: "checkem>")
    }

    @Test func aGetShowsAsItStartsAndEnterCatchesIt() throws {
        let pane = try openShell()
        try pane.enter("lock", expecting: Pane.lockedPrompt)
        let lucky = try key(withGet: "quints", at: FakeClock.now, period: 86400)
        try home.checkem("add", "-", input: uri("Fern", key: lucky, "&period=86400"))

        try pane.wait(forLastLine: "[quints GET until 00:00:00, new card: Enter] " + Pane.lockedPrompt)
        try pane.enter("", expecting: Pane.lockedPrompt)
        #expect(pane.screen.contains(text: "Caught, face down"))
        #expect(try home.checkem("collection", "--json").column("pattern") == ["quints"])
    }

    @Test func aPassphraseTypedAtAnOpenShellDoesNotStayOnTheScreen() throws {
        let pane = try openShell()
        try pane.type(Sandbox.passphrase, "Enter")
        try pane.wait(for: "not a command or an account")
        #expect(!pane.everything.contains(text: "horse"))
    }

    @Test func aLineWithACodeInItIsNotSharedThroughTheAgent() throws {
        let pane = try openShell()
        for line in ["check 123 456", "list"] { try pane.enter(line, expecting: "checkem>") }

        let other = try openShell()
        try other.type("history", "Enter")
        try other.wait(for: "1  list")
    }
}
