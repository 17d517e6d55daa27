import Support
import TestSupport
import Testing

@testable import TestKit

/// `next` leaves no future code on a terminal.
@Suite(.needs(.tmux))
struct NextTests {
    private static let search = "next quints --from 2040-01-01 --count 4"
    private let home: Sandbox
    private let codes: [String]

    init() throws {
        home = try Machine(accounts: [uri("Fern:ada")]).home
        try home.turnOffGets()
        codes = try home.shell("checkem --passphrase-file passphrase \(Self.search) --json").column("code")
        try #require(codes.count == 4)
    }

    private func codesShown(in pane: Pane) -> Int { codes.count(where: pane.everything.contains(text:)) }

    private func shell(rows: Int = 24) throws -> Pane {
        let pane = try Pane.bash(in: home, rows: rows)
        try pane.enter("sh -c 'echo $$ >pid; exec checkem --passphrase-file passphrase'", expecting: "checkem>")
        return pane
    }

    @Test(arguments: ["Enter", "C-c", "C-d", "C-z", "lock", "kill", "shrink"])
    func theShellShowsTheDigitsUntilItMovesOn(ending: String) throws {
        let pane = try shell()
        try pane.type(Self.search, "Enter")
        try eventually("the digits showed:\n\(pane.screen)") { codesShown(in: pane) == 4 }
        try pane.type("x", "BSpace", "C-l")
        try pane.wait(beforeCursor: "checkem> ")
        try eventually("they showed once") { pane.everything.occurrences(of: codes[0]) == 1 }

        switch ending {
        case "lock": try home.checkem("lock")
        case "kill": try home.shell("kill $(cat pid)")
        case "shrink": try pane.tmux("resize-window", "-t", pane.name, "-y", "3")
        default: try pane.type("", ending)
        }
        try eventually("the list was face down:\n\(pane.screen)") {
            pane.everything.occurrences(of: "······") == 4
        }
        #expect(codesShown(in: pane) == 0)
    }

    @Test func aListThatDoesNotFitTheShellsScreenIsFaceDown() throws {
        let pane = try shell(rows: 4)
        try pane.type(Self.search, "Enter")
        try pane.wait(for: "Add --show")
        #expect(codesShown(in: pane) == 0)
    }

    @Test func outsideTheShellItIsFaceDownAndShowOpensIt() throws {
        let pane = try Pane.bash(in: home)
        try pane.type("checkem --passphrase-file passphrase " + Self.search, "Enter")
        try pane.wait(for: "Add --show")
        #expect(codesShown(in: pane) == 0)

        try pane.type("checkem --passphrase-file passphrase \(Self.search) --show", "Enter")
        try pane.wait(for: "Enter closes")
        #expect(codesShown(in: pane) == 4)
        try pane.enter("", expecting: "[0]$")
        #expect(codesShown(in: pane) == 0)
    }

    @Test func aFaceDownRowOfATellingPatternHasOnlyItsDayAndComesLastInIt() throws {
        let sexts = try home.checkem("next", "sexts", "--from", "2040-01-01", "--count", "1", "--json")
        let day = try #require(sexts.column("start").first).prefix(10)
        let pane = try Pane.bash(in: home)
        try pane.type("checkem --passphrase-file passphrase next quads sexts --from \(day) --within 1d", "Enter")
        try pane.wait(for: "Add --show")

        let rows = pane.screen.components(separatedBy: "\n").filter { $0.contains(text: "Fern:ada") }
        #expect(rows.count > 2)
        #expect(rows.last?.contains(text: "sexts") == true)
        // Only the label has a colon in that row.
        #expect(rows.map { $0.occurrences(of: ":") } == Array(repeating: 3, count: rows.count - 1) + [1])
    }
}
