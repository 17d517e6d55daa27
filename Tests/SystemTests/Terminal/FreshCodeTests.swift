import Support
import TestSupport
import Testing

@testable import TestKit

/// Nobody at a terminal is handed a code that is about to end.
struct FreshCodeTests {
    /// The code then ends in four seconds, and the next lasts all day.
    private func makeCodeNearlySpent(to home: Sandbox) throws {
        let secondsLeft = 86400 - FakeClock.now.sinceEpoch.wholeSeconds % 86400
        try home.checkem("edit", "fern", "--offset", "+\((secondsLeft + 86400 - 4) % 86400)s")
    }

    @Test(.needs(.tmux), arguments: ["copy fern", "pick fern", "watch"])
    func aPersonWaitsForTheNextCode(command: String) throws {
        let home = try Machine(accounts: [uri("Fern:ada", "&period=86400")]).home
        try home.turnOffGets()
        let start = "checkem --passphrase-file passphrase"
        let pane = try Pane(start, in: home)
        try pane.wait(forLastLine: "checkem>")

        try makeCodeNearlySpent(to: home)
        try pane.type(command, "Enter", command == "watch" ? "Enter" : "C-e")
        try pane.wait(for: "for a fresh code")
        try pane.wait(for: "Copied")
        #expect(try pane.tmux("show-buffer") == home.checkem("code", "fern").output.trimmed)
    }

    @Test(arguments: [("code fern", 0), ("code fern --fresh", 2), ("pick --menu cat --print", 2)])
    func withTwoSecondsLeftAScriptWaitsOnlyIfItAsks(line: String, seconds: Int) throws {
        let machine = try Machine(accounts: [uri("Fern:ada")])
        machine.clock.pass(28)
        let start = machine.clock.now

        #expect(try machine.run(line.components(separatedBy: " ")).status == 0)
        #expect(machine.clock.now - start == .seconds(seconds))
    }
}
