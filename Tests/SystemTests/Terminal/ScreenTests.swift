import Support
import TestSupport
import Testing

@testable import TestKit

struct ScreenTests {
    private let home: Sandbox

    init() throws {
        var random = SeededRandom(seed: 8)
        home = try Machine(accounts: [
            uri("A very long issuer indeed, 東京:with.a.long.name@example.test", "&digits=10"), random.uris(29),
        ]).home
        home.environment["CHECKEM_PASSPHRASE_COMMAND"] = "cat ~/passphrase"
    }

    @Test(.needs(.tmux), arguments: [40, 80])
    func tablesFitTheTerminal(columns: Int) throws {
        let pane = try Pane.bash(in: home, columns: columns, rows: 1000)
        try home.write(
            "all",
            "for c in now list next collection 'collection quads tens pi' 'collection --badges' missed share settings 'stats --within 1d' 'check 661034' backups help doctor 'help add' 'help hook' 'help next' 'help export' 'help settings'; do checkem $c; done; exit 7"
        )
        try pane.enter("bash all", expecting: "[7]$")
        #expect(pane.screen.components(separatedBy: "\n").filter { $0.trimmed.width > columns } == [])
        #expect(pane.screen.contains(text: "A very"))
        #expect(pane.screen.contains(text: "le.test"))
        #expect(pane.screen.contains(text: "permittivity"))
    }

    @Test(arguments: [
        ("", true, true), ("NO_COLOR=1", false, true), ("TERM=dumb", false, true), ("LC_ALL=C", true, false),
    ])
    func colourAndUnicodeFollowTheEnvironment(setting: String, isColoured: Bool, isUnicode: Bool) throws {
        let shown = try home.shell(
            "env TERM=xterm \(setting) script -qec 'checkem now site1; checkem settings; checkem collection; checkem collection quads tens; checkem share' /dev/null"
        ).output
        #expect(shown.contains(text: "Site1:ada"))
        #expect(shown.contains(text: "\u{1B}") == isColoured)
        #expect(shown.unicodeScalars.allSatisfy(\.isASCII) != isUnicode)
    }

    @Test(
        .needs(.tmux),
        arguments: [("collection", 24), ("collection near-counting", 24), ("collection quads", 24), ("settings", 48)])
    func aPageFitsItsScreens(command: String, rows: Int) throws {
        let own = (10...20).map { "settings add own\($0) \($0)\n" }.joined()
        if command == "collection" { try home.checkem("shell", input: own) }
        try home.checkem("shell", input: "settings set grace 1h\ncollect\n")

        let pane = try Pane.bash(in: home, columns: 80, rows: 100)
        try pane.enter("checkem \(command); (exit 7)", expecting: "[7]$")
        let lines = pane.screen.components(separatedBy: "\n").dropFirst()

        #expect((10...rows).contains(lines.count))
        #expect(lines.allSatisfy { $0.trimmed.width < 80 })
    }

    @Test(.needs(.tmux))
    func theRecordsKeepToOneLineWithoutThePatternsName() throws {
        try home.checkem("shell", input: "settings add anything ??????\nsettings set grace 1h\ncollect\n")

        let pane = try Pane.bash(in: home, columns: 74, rows: 100)
        try pane.enter("checkem collection; (exit 7)", expecting: "[7]$")
        let records = try #require(pane.screen.components(separatedBy: "\n").first { $0.contains(text: "Rarest") })
        #expect(records.contains(text: "Wild 0"))
    }

    @Test(.needs(.tmux))
    func watchScrollsResizesAndCollects() throws {
        try home.checkem("settings", "add", "anything", "??????")
        let pane = try Pane.bash(in: home, rows: 14)
        try pane.type("checkem watch", "Enter")
        try pane.wait(for: "1-10 of 30")
        #expect(pane.screen.contains(text: "next "))
        #expect(pane.screen.contains(text: "GET!"))
        try pane.type("", "Down", "NPage")
        try pane.wait(for: "11-20 of 30")
        #expect(pane.screen.components(separatedBy: "\n")[3].hasPrefix("▶"))
        try pane.tmux("resize-window", "-t", pane.name, "-x", "70", "-y", "24")
        try pane.wait(for: "11-30 of 30")
        try pane.type("c")
        try pane.wait(for: "Collected")
        try pane.type("q")
        try pane.wait(forLastLine: "[0]$")
        #expect(!pane.screen.contains(text: "Site"))
        #expect(try home.checkem("collection", "--json").rows.count >= 30)
    }

    @Test(.needs(.tmux))
    func googleCodesAreShownOneAfterAnother() throws {
        let pane = try Pane.bash(in: home, columns: 120, rows: 70)
        try pane.type("checkem export --format google --plaintext", "Enter")
        for number in 1...3 {
            try pane.wait(for: "\(number) of 3. Enter")
            #expect(pane.screen.contains(text: "█"))
            try pane.type("", "Enter")
        }
        try pane.wait(forLastLine: "[1]$")
        #expect(!pane.screen.contains(text: "█"))
        #expect(pane.screen.contains(text: "Exported 29 accounts"))
        #expect(pane.screen.contains(text: "only 6 or 8 digits"))
    }

    @Test(.needs(.tmux))
    func watchKeepsItsColumnsFromPageToPage() throws {
        let pane = try Pane("checkem watch", in: home, columns: 80, rows: 14)
        let columnsOfNext = {
            Set(pane.screen.components(separatedBy: "\n").compactMap { $0.cut(at: "next ")?.before.width })
        }
        try pane.wait(for: "1-10 of 30")
        let first = columnsOfNext()

        try pane.type("", "NPage")
        try pane.wait(for: "11-20 of 30")
        #expect(first.count == 1)
        #expect(columnsOfNext() == first)
    }

    @Test func aPipedListLinesUpBesideOneLongLabel() throws {
        try home.checkem("rename", "site1:ada", String(repeating: "long", count: 30))

        for label in [String(repeating: "long", count: 30), "site2:ada"] {
            try home.checkem("edit", label, "--group", "Work")
        }

        let starts = try home.checkem("list").lines.compactMap { $0.cut(at: "Work")?.before.width }
        #expect(starts.count == 2)
        #expect(starts[0] == starts[1])
    }

    @Test(.needs(.tmux))
    func typingDuringAScanIsNotEchoed() throws {
        let pane = try Pane.bash(in: home)
        try pane.type("checkem stats --within 1000y", "Enter")
        try pane.wait(for: "Ctrl-C stops")

        try pane.type("zebra", "Enter")
        let progress = pane.lastLine
        try eventually("the progress moved") { pane.lastLine != progress }
        #expect(!pane.screen.contains(text: "zebra"))
        #expect(pane.screen.components(separatedBy: "\n").count == 2)
        try pane.type("", "C-c")
    }
}
