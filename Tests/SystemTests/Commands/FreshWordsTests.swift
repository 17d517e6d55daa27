import Support
import TestSupport
import Testing

@testable import TestKit

/// The game says what is news, and stops saying what is not.
struct FreshWordsTests {
    private static let start: Moment = 1_800_000_300

    @Test func aQuipComesOnceAndAnExplanationEveryTime() throws {
        let times = [Self.start, Self.start.plus(3000)]
        let machine = try Machine(
            accounts: times.map { try uri("Site\($0.unixSeconds)", key: key(withGet: "tens", at: $0)) })

        let outputs = try times.map { time in
            machine.clock.set(time)
            return try machine.ok("collect", "tens").output
        }
        #expect(outputs.map { $0.contains(text: "Barely any miles") } == [true, false])
        #expect(outputs.map { $0.contains(text: "four zeros, then two digits") } == [true, true])
        #expect(outputs[1].contains(text: "(2 of 100)"))
    }

    @Test(.needs(.tmux))
    func aTipGoesOnceItHasBeenFollowed() throws {
        let pane = try Desk().shell(rows: 70)
        try pane.type("settings", "Enter")
        try pane.wait(for: "Change them with")
        try pane.type("settings off quads", "Enter")
        try pane.wait(for: "Turned off")

        try pane.type("clear", "Enter")
        try pane.wait(forScreen: "checkem>")
        try pane.type("settings", "Enter")
        try pane.wait(for: "idle-lock")
        try pane.wait(forLastLine: "checkem>")
        #expect(!pane.screen.contains(text: "Change them with"))
    }

    @Test(.needs(.tmux))
    func discreetHidesTheDigitsOfNextOnATerminalOnly() throws {
        let machine = try Machine(accounts: [uri("Fern")])
        try machine.ok("settings", "set", "discreet", "on")
        let line = "checkem --passphrase-file passphrase next sexts 1 --from @4000000000"
        let digits = String(try machine.home.shell(line + " --json").column("code")[0].prefix(3))
        #expect(try machine.home.shell(line).output.contains(text: "\(digits) \(digits)"))

        let pane = try Pane.bash(in: machine.home)
        try pane.type(line, "Enter")
        try pane.wait(for: "Fern")
        #expect(!pane.screen.contains(text: "\(digits) \(digits)"))
    }
}
