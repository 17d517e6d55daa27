import Glibc
import Support
import TestSupport
import Testing

@testable import TestKit

/// `lock` reaches everything that holds the key, and says "Locked." only once that is so.
struct LockTests {
    /// As cron or a suspend hook would run it.
    private static let bare = "env -u XDG_RUNTIME_DIR checkem"
    private let home: Sandbox

    init() throws {
        home = try Sandbox(agent: true)
        try home.checkem("init", "--kdf-memory", "19")
        try home.turnOffGets()
        try home.checkem("add", "-", input: uri("Fern:ada"))
    }

    private func openShell() throws -> Pane {
        let pane = try Pane.bash(in: home)
        try pane.enter("checkem", expecting: Pane.passphrasePrompt)
        try pane.enter(Sandbox.passphrase, expecting: "checkem>")
        return pane
    }

    private func secondsLeft() throws -> Int {
        try home.checkem("agent", "status", "--json").rows[0]["locks_in"].integer ?? 0
    }

    @Test(.needs(.procps))
    func cronUsesAndLocksTheDesktopsAgent() throws {
        try home.checkem("unlock")

        #expect(try home.shell("\(Self.bare) code fern --at @59").output == "263420\n")
        #expect(try home.shell("\(Self.bare) agent status --json").rows[0]["unlocked"] == true)
        #expect(try home.shell("pgrep -cf '^checkem agent serve --vault \(home.vault)'").output == "1\n")
        #expect(try home.shell("\(Self.bare) lock").errors == "Locked.\n")
        #expect(try home.shell("checkem code fern").status == 3)
    }

    @Test func everyUnlockedAgentIsLocked() throws {
        let environments = ["one", "two"].map { "mkdir -p \($0); XDG_RUNTIME_DIR=~/\($0) checkem" }
        for checkem in environments { try home.shell(checkem + " --passphrase-file passphrase unlock") }
        try #require(try environments.allSatisfy { try home.shell($0 + " code fern").status == 0 })

        try home.checkem("lock")
        #expect(try environments.allSatisfy { try home.shell($0 + " code fern").status == 3 })
    }

    @Test(.needs(.tmux))
    func aShellIsReachedAfterTheRuntimeFolderHasGone() throws {
        let pane = try openShell()

        #expect(try home.shell("rm -r run; checkem lock").status == 0)
        try pane.wait(forLastLine: Pane.lockedPrompt)
    }

    @Test(
        .needs(.tmux), arguments: [("stats --within 1000y", "Ctrl-C stops"), ("add", "(hidden)"), ("watch", "q quit")])
    func aBusyShellStopsAndLocks(command: String, sign: String) throws {
        var random = SeededRandom(seed: 9)
        try home.checkem("add", "-", input: random.uris(50))
        let pane = try openShell()
        try pane.type(command, "Enter")
        try pane.wait(for: sign)

        try home.checkem("lock")
        try pane.wait(forLastLine: Pane.lockedPrompt)
    }

    @Test(.needs(.tmux))
    func aSuspendedShellIsReportedAndLocksAsItResumes() throws {
        let pane = try openShell()
        try pane.type("", "C-z")
        try pane.wait(for: "Stopped")

        for _ in 0..<2 {
            let outcome = try home.shell("checkem lock")
            #expect(outcome.failed(1, saying: "not everything is locked"))
            #expect(!outcome.errors.contains(text: "Locked."))
        }
        try pane.enter("fg", expecting: Pane.lockedPrompt)
        try home.checkem("lock")
    }

    @Test func aVaultThatIsNotThereIsNotCalledLocked() throws {
        #expect(try home.shell("XDG_DATA_HOME=~/elsewhere checkem lock").failed(1, saying: "no vault"))
    }

    @Test func theShellsOwnVaultMayBeNamed() throws {
        let outcome = try home.checkem("shell", input: "list --vault data/checkem/vault\nlock --vault \(home.vault)\n")

        #expect(outcome.output.contains(text: "Fern:ada"))
        #expect(
            outcome.errors
                == "Locked.\nwarning: this shell has --passphrase-file, so anyone at it can open the vault again\n")
    }

    @Test func aPlainUnlockNeverShortens() throws {
        try home.checkem("unlock", "--for", "8h")
        #expect(try home.checkem("unlock").errors.contains(text: "8 hours"))
        #expect(try secondsLeft() > 28_000)

        try home.checkem("unlock", "--for", "1h")
        #expect(try secondsLeft() <= 3600)
    }

    @Test func anUpgradeReplacesTheAgentAndSoLocks() throws {
        try home.shell("checkem agent stop; cp \(Sandbox.binary) old; touch -d 2020-01-01 old")
        try home.shell("./old --passphrase-file passphrase unlock --for 8h")
        let old = try home.settledAgent()

        try home.checkem("code", "fern")
        #expect(try home.settledAgent() != old)
        #expect(try home.shell("checkem code fern").status == 3)
    }

    @Test func stoppingAKilledAgentTakesItsSegmentAway() throws {
        try home.checkem("settings", "add", "anything", "??????")
        try eventually("a GET is live") { try !home.checkem("prompt").output.isEmpty }
        let agent = try home.settledAgent()
        kill(Int32(agent), SIGKILL)
        try eventually("the agent died") { processFigure("VmRSS", of: agent) == nil }

        try home.checkem("agent", "stop")
        #expect(try home.checkem("prompt").output.isEmpty)
    }

    @Test(.needs(.tmux))
    func movingTheVaultAwayLocksItsAgentAndShells() throws {
        let pane = try openShell()
        try home.checkem("unlock")
        try home.shell("mv data/checkem/vault moved")

        #expect(try home.shell("checkem agent status --json").rows[0]["unlocked"] == false)
        try pane.type("x")
        try pane.wait(for: "because the vault has been moved")
    }
}
