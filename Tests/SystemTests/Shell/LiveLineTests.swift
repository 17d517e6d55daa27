import Support
import TestSupport
import Testing

@testable import TestKit

/// What counts down at the right of the shell's line.
@Suite(.needs(.tmux))
struct LiveLineTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    @Test func aCopiedCodeCountsDownUntilItEnds() throws {
        try desk.home.checkem("edit", "flare", "--period", "8")
        let pane = try desk.shell()
        try pane.type("copy flare", "Enter")
        try pane.wait(for: "Copied")
        let code = try pane.tmux("show-buffer")

        try pane.type("xx")
        try eventually("it counted:\n\(pane.screen)") {
            pane.lastLine.filter { $0 != " " }.hasPrefix("checkem>xx" + code) && pane.lastLine.hasSuffix("s")
        }
        #expect(pane.lastLine.width == 79)
        try pane.wait(forLastLine: "checkem> xx")
    }

    @Test func itGivesWayToTheLineAndStaysOutOfTheScrollback() throws {
        let pane = try desk.shell(columns: 40)
        try pane.type("flare", "Enter")
        try eventually("it showed") { pane.lastLine.width == 39 }

        try pane.type("list --group nowhere")
        try pane.wait(forLastLine: "checkem> list --group nowhere")
        try pane.type("", "C-u", "Enter")
        try pane.wait(for: "\ncheckem> \ncheckem>   ")

        try pane.enter("lock", expecting: Pane.lockedPrompt)
    }

    @Test(arguments: [("off", "quints GET, new card · "), ("on", " GET · ")])
    func aGetThatAnotherProcessBringsShowsUntilItIsCollected(discreet: String, text: String) throws {
        try desk.home.checkem("settings", "on", "quints")
        try desk.home.checkem("settings", "set", "discreet", discreet)
        let pane = try desk.shell()

        let lucky = try key(withGet: "quints", at: FakeClock.now, period: 86400)
        try desk.home.checkem("add", "-", input: uri("Lucky", key: lucky, "&period=86400"))
        try eventually("it was flagged:\n\(pane.screen)") { pane.lastLine.contains(text: " " + text) }

        try desk.home.checkem("collect")
        try pane.wait(forLastLine: "checkem>")
    }

    @Test(.needs(.strace))
    func withNothingToCountItWaitsWithNoTimeOut() throws {
        let pane = try desk.shell("strace -o calls -e trace=poll,ppoll")
        try pane.type("x")
        try pane.wait(forScreen: "checkem> x")

        try eventually("it slept:\n\(desk.home.text("calls").suffix(300))") {
            desk.home.text("calls").hasSuffix(", -1") || desk.home.text("calls").hasSuffix("NULL, NULL, 0")
        }
    }

    @Test func aCodeGoesWhenItsAccountIsCorrected() throws {
        let pane = try desk.shell(columns: 40)
        try pane.type("flare", "Enter")
        try eventually("it showed") { pane.lastLine.width == 39 }
        try desk.home.checkem("edit", "flare", "--digits", "8")
        try pane.wait(forLastLine: "checkem>")
    }
}
