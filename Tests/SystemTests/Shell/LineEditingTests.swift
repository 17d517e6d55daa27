import Support
import TestSupport
import Testing

@testable import TestKit

/// The shell's keys, and what they leave on the screen.
@Suite(.needs(.tmux))
struct LineEditingTests {
    static let editrcs = ["", "bind -v\n"]

    @Test(arguments: editrcs)
    func theUsualKeysDoTheirUsualJobs(editrc: String) throws {
        let pane = try Desk(editrc: editrc).shell()
        let steps = [
            ("Home", ""), ("C-e", "one two three"), ("C-Left", "one two "), ("Left", "one two"), ("BSpace", "one tw"),
            ("DC", "one tw"), ("C-a", ""), ("Right", "o"), ("End", "one twthree"), ("C-w", "one "),
            ("C-y", "one twthree"), ("Left", "one twthre"), ("DC", "one twthre"), ("Q", "one twthreQ"),
        ]

        try pane.type("one two three")
        for (key, expected) in steps {
            try pane.type("", key)
            try pane.wait(beforeCursor: "checkem> " + expected)
        }
    }

    @Test(arguments: editrcs, [[], ["C-r"], ["Tab"]])
    func noKeyTypesItsEscapeSequence(editrc: String, opening: [String]) throws {
        let pane = try Desk(editrc: editrc).shell()
        let keys = ["F1", "F5", "F12", "IC", "PPage", "NPage", "S-Up", "C-Down", "M-F2", "Left", "C-g", "C-o", "C-^"]

        for key in keys {
            for first in opening { try pane.type("", first) }
            try pane.type("", key, "End", "C-u")
        }
        // The Linux console's F1, and rxvt's Shift-Insert.
        try pane.type("\u{1B}[[A\u{1B}[2$qz")
        try pane.wait(forScreen: "checkem> qz")

        try pane.type("", "F7", "S-Right", "C-PPage", "!")
        try pane.wait(forScreen: "checkem> qz!")
    }

    @Test(arguments: editrcs)
    func undoTakesBackOneEditAtATime(editrc: String) throws {
        let pane = try Desk(editrc: editrc).shell()
        try pane.type("list bank", "C-w")
        try pane.paste("fern", marked: true)
        try pane.wait(beforeCursor: "checkem> list fern")

        for expected in ["list ", "list bank", "", ""] {
            try pane.type("", "C-_")
            try pane.wait(beforeCursor: "checkem> " + expected)
        }
    }

    @Test func viCommandsKeepTheirCountsAndMotions() throws {
        let pane = try Desk(editrc: "bind -v\n").shell("EDITOR='touch edited'")
        try pane.enter("check 111111", expecting: "checkem>")

        try pane.type("", "C-l", "Escape", "$", "k", "0", "2", "l", "d", "2", "l", "v", "i", "X")
        try pane.wait(forScreen: "checkem> chXk 111111")
        #expect(try !pane.home.shell("ls").lines.contains("edited"))
    }

    @Test func editrcRebindsTheShellsOwnJobsToo() throws {
        let editrc = "bind ^T ed-prev-history\nbind -s ^O 'now'\nbind '\\e[A' ed-move-to-beg\n"
        let pane = try Desk(editrc: editrc).shell()
        for line in ["check 111111", "list cloud"] { try pane.enter(line, expecting: "checkem>") }

        try pane.type("ch", "C-l", "C-t", "Up", "C-o")
        try pane.wait(forScreen: "checkem> nowcheck 111111")
    }

    @Test func withEditingOffTheTerminalEditsTheLine() throws {
        let pane = try Desk(editrc: "edit off\n").shell()
        try pane.type("", "C-u")
        try pane.type("check 3141599", "BSpace", "Enter")
        try pane.wait(for: "314 159 is pi.")
    }

    @Test func wideCharactersWrapAndUnwrap() throws {
        let pane = try Desk().shell(columns: 20)
        try pane.type("東京メトロ東京メトロ", "Left", "Left", "x")
        try pane.wait(forScreen: "checkem> 東京メトロ 東京メxトロ")

        try pane.type("", "Home", "a")
        try pane.wait(forScreen: "checkem> a東京メトロ東京メxトロ")
        try pane.type("", "C-k")
        try pane.wait(forScreen: "checkem> a")
        #expect(try pane.tmux("display", "-p", "-t", pane.name, "#{cursor_y}").trimmed == "0")
    }

    @Test func aLineTallerThanTheScreenIsEditedAndRunWhole() throws {
        let pane = try Desk().shell(columns: 30, rows: 6)
        try pane.type("heck" + String(repeating: " ", count: 400) + "314159", "Home", "c")
        try pane.wait(beforeCursor: "checkem> c")
        try pane.type("", "Enter")
        try eventually("it ran") {
            try pane.tmux("capture-pane", "-p", "-S", "-", "-t", pane.name).contains(text: "is pi")
        }
    }

    @Test func resizingLeavesOneCopyOfTheLine() throws {
        let pane = try Desk().shell()
        let line = "copy --fresh --unused --json --fresh amazon"
        try pane.enter("list cloud", expecting: "checkem>")
        try pane.type(line + " ", "Tab")
        try pane.wait(for: "Services:staging")

        for columns in [30, 100, 45] {
            try pane.tmux("resize-window", "-t", pane.name, "-x", String(columns))
            try eventually("the menu was redrawn") {
                pane.lastLine.hasPrefix("Amazon") && pane.lastLine.count < columns
            }
        }
        try pane.type("", "Escape")
        try pane.wait(forLastLine: "checkem> " + line)
        #expect(pane.screen.components(separatedBy: "\n").count { $0.contains(text: "copy --fresh") } == 1)
    }

    @Test func suspendingTakesTheMenuAwayAndResumingBringsItBack() throws {
        let pane = try Desk().shell()
        try pane.type("copy ", "Tab")
        try pane.wait(for: "Cloudflare")
        try pane.type("", "C-z")
        try pane.wait(for: "Stopped")
        #expect(!pane.screen.contains(text: "Cloudflare"))

        try pane.type("fg", "Enter")
        try pane.wait(for: "Cloudflare")
        try pane.type("", "Tab")
        try pane.wait(beforeCursor: "checkem> copy GitHub:ada")
    }

    @Test(arguments: ["TERM=dumb", "TERM=no-such-terminal", "NO_COLOR=1"])
    func plainTerminalsEditAndComplete(variable: String) throws {
        let pane = try Desk().shell(variable, columns: 40)
        try pane.type("how cloud", "Home", "s", "End", "Tab")
        try pane.wait(forLastLine: "checkem> show Cloudflare:ada")
        try pane.enter("", expecting: "checkem>")
        #expect(pane.screen.contains(text: "86400 s"))
        #expect(!pane.screen.contains(text: "termcap"))
    }
}
