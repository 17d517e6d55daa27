import Support
import TestSupport
import Testing

@testable import TestKit

/// What turning a GET over puts on a real terminal. Each GET lasts all day.
@Suite(.needs(.tmux))
struct RevealTests {
    /// Its code is 444444 all through the tests' day. Finding such a key takes too long to do each time.
    private static let sexts = uri("Fern:ada", key: "PVEG63IOQEFQZT4A", "&period=86400")
    private static let collect = "checkem --passphrase-file passphrase collect"

    private let home: Sandbox

    init() throws {
        home = try Sandbox(agent: true)
        try home.createVault()
        try home.turnOffGets(except: "sexts", "quads")
    }

    private func screen(after command: String, columns: Int = 80) throws -> Pane {
        let pane = try Pane.bash(in: home, columns: columns)
        try pane.type("clear; \(command); echo ended$?", "Enter")
        try pane.wait(for: "ended0")
        return pane
    }

    @Test(arguments: [("", 80, "██"), ("NO_COLOR=1", 80, "██"), ("", 40, "▀"), ("TERM=dumb LANG=C", 80, "##")])
    func anUltraRareGetIsFramedOnceWithItsOddsAndJoke(variables: String, columns: Int, digits: String) throws {
        try home.checkem("add", "-", input: Self.sexts)
        let pane = try screen(after: "\(variables) \(Self.collect)", columns: columns)

        for text in ["SEXTS GET", "1 in 100,000", "This vault waits", "Frame it.", "Collected 444444", "lesser"] {
            #expect(pane.screen.occurrences(of: text) == 1, "\(text):\n\(pane.screen)")
        }
        #expect(pane.screen.contains(text: digits))
        #expect(!pane.screen.contains(text: "░"))
        #expect(pane.screen.components(separatedBy: "\n").allSatisfy { $0.width <= columns })
        #expect(try pane.tmux("capture-pane", "-p", "-e").contains(text: "38;5") == variables.isEmpty)
    }

    @Test func aPipeGetsOnlyWords() throws {
        try home.checkem("add", "-", input: Self.sexts)
        let lines = try home.checkem("collect").lines
        #expect(lines.first == " Collected 444444: sexts, your first.")
        #expect(lines.contains(" Odds: 1 in 100,000. Six of a kind. Frame it."))
    }

    @Test func aNewCardIsDrawnAndARepeatIsOneLine() throws {
        // These keys give 277775 and 477772.
        try home.checkem("add", "-", input: uri("Moss:ada", key: "KIUYE5332SFFACFJ", "&period=86400"))
        #expect(try screen(after: Self.collect).screen.contains(text: "┃ 277 775 ┃"))
        try home.checkem("add", "-", input: uri("Oak:ada", key: "CPWQ5FXAOOK2KTYU", "&period=86400"))
        let repeated = try screen(after: Self.collect).screen
        #expect(repeated.hasPrefix("Collected 477772: quads. No new card.\n"))
        #expect(!repeated.contains(text: "┃"))
    }

    @Test func aCatchIsTurnedOverForTheNextPersonAndForNoScript() throws {
        try home.checkem("add", "-", input: Self.sexts)
        try eventually("the GET is flagged") { try !home.shell("checkem prompt").output.isEmpty }
        try home.shell("checkem collect")

        let script = try home.checkem("list")
        #expect(script.errors.contains(text: "while the vault was locked"))
        #expect(!script.errors.contains(text: "444444"))

        let list = "checkem --passphrase-file passphrase list"
        #expect(try screen(after: list).screen.contains(text: "SEXTS GET"))
        #expect(try !screen(after: list).screen.contains(text: "GET"))
    }

    @Test func watchCelebratesUntilAKeyIsPressed() throws {
        try home.checkem("add", "-", input: Self.sexts)
        let pane = try Pane("checkem --passphrase-file ~/passphrase watch", in: home, columns: 80, rows: 24)
        try pane.wait(for: "sexts GET on Fern:ada!  1 in 100,000. A new card. Press c.")
        #expect(pane.screen.contains(text: "0 of 461 cards"))

        try pane.type("c")
        try pane.wait(for: "SEXTS GET")
        try pane.type("", "Enter")
        try pane.wait(for: "Fern:ada")
        #expect(try pane.tmux("show-buffer") == "")
    }
}
