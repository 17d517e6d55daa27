import Support
import TestSupport
import Testing

@testable import TestKit

/// Tab, suggestions and the history's keys.
@Suite(.needs(.tmux))
struct MenuTests {
    @Test func tabFindsTheMiddleOfALabelAndHeedsEarlierWords() throws {
        let pane = try Desk().shell()
        let cases = [
            ("copy prod", "copy 'Amazon Web Services:prod'"), ("copy work hu", "copy GitHub:work"),
            ("now cloud work", "now cloud GitHub:work"), ("next --account=flare", "next --account=Cloudflare:ada"),
            ("checkem show メト", "checkem show 東京メトロ:ada"),
        ]

        for (typed, completed) in cases {
            try pane.type(typed, "Tab")
            try pane.wait(forScreen: "checkem> " + completed)
            try pane.type("", "C-u")
        }
    }

    @Test func aMenuDescribesStepsAndGoesAway() throws {
        let desk = try Desk()
        try desk.home.checkem("edit", "GitHub:work", "--group", "Office")
        let pane = try desk.shell()

        try pane.type("copy git", "Tab")
        try pane.wait(
            forScreen: "checkem> copy GitHub:", " GitHub:ada   every 86400 s", " GitHub:work  Office  every 86400 s")
        for (key, label) in [("Tab", "ada"), ("Down", "work"), ("Tab", "ada"), ("BTab", "work")] {
            try pane.type("", key)
            try pane.wait(beforeCursor: "checkem> copy GitHub:" + label)
        }
        try pane.type(" --unus", "Tab")
        try pane.wait(forScreen: "checkem> copy GitHub:work --unused")
    }

    @Test func sixtyAccountsTakeHalfTheScreenAndEnterRunsTheChoice() throws {
        let desk = try Desk()
        let pane = try desk.shell()
        try pane.type("copy ", "Tab")
        try pane.wait(forLastLine: "and 50 more")
        #expect(pane.screen.components(separatedBy: "\n").count == 12)

        try pane.type("", "Up", "Up")
        try pane.wait(forLastLine: "59 of 60")
        try pane.type("", "Enter")
        try desk.waitForCopy(of: "Site52:bo", in: pane)
        #expect(!pane.screen.contains(text: "Site51"))
    }

    @Test func aLockInMidMenuTakesTheAccountsOffTheScreen() throws {
        let pane = try Desk().shell()
        try pane.type("copy ", "Tab", "Tab")
        try pane.wait(for: "Cloudflare")

        try pane.home.checkem("lock")
        try pane.wait(
            forScreen: "Locked from another terminal.", "Enter opens the vault again, and Ctrl-D leaves.",
            Pane.lockedPrompt)
    }

    @Test func theHistorySuggestsAndIsSearched() throws {
        let pane = try Desk().shell()
        for line in ["list web prod", "check 111111", "list cloud", "list --nonsense"] {
            try pane.enter(line, expecting: "checkem>")
        }

        try pane.type("li", "C-l")
        try pane.wait(forScreen: "checkem> list cloud")
        try pane.type("", "M-f")
        try pane.wait(beforeCursor: "checkem> list")
        try pane.type(" w", "Right")
        try pane.wait(beforeCursor: "checkem> list web prod")

        try pane.type("", "C-u", "l", "Up", "Up", "Up", "Down")
        try pane.wait(beforeCursor: "checkem> list cloud")

        try pane.type("", "C-u", "C-r", "s", "t", "C-r", "C-r", "Left", "X")
        try pane.wait(forScreen: "checkem> list web proXd")
        try pane.type("", "End", "C-u", "1", "C-r", "C-g")
        try pane.wait(forScreen: "checkem> 1")
    }

    @Test func withoutColourNothingIsSuggested() throws {
        let pane = try Desk().shell("NO_COLOR=1")
        try pane.enter("check 111111", expecting: "checkem>")
        try pane.type("check 1", "C-l", "Right", "2")
        try pane.wait(forScreen: "checkem> check 12")
    }

    @Test func tabTakesAWholeWordAndAnApostropheInAName() throws {
        let desk = try Desk()
        try desk.home.checkem("rename", "clearbit", "O'Neil")
        let pane = try desk.shell()

        try pane.type("copy cloudflare", "Left", "Left", "Tab")
        try pane.wait(forScreen: "checkem> copy Cloudflare:ada")
        try pane.type("", "C-u", "o", "'", "n", "Tab")
        try pane.wait(beforeCursor: #"checkem> 'O'\''Neil' "#)
    }
}
