import Support
import TestSupport
import Testing

@testable import TestKit

/// `now` on a terminal.
@Suite(.needs(.tmux))
struct BoardTests {
    @Test(arguments: [(40, 60), (80, 30), (160, 15)])
    func everyCodeStandsBesideItsLabelUnderOneCountdown(columns: Int, rows: Int) throws {
        let desk = try Desk()
        let pane = try desk.shell(columns: columns, rows: 70)
        try pane.type("now", "Enter")
        try pane.wait(for: "s left")

        let lines = pane.screen.components(separatedBy: "\n")
        #expect(lines.count == rows + 3)
        #expect(lines.count { $0.contains(text: "░") || $0.contains(text: "█") } == 1)
        #expect(lines.allSatisfy { $0.width <= columns })

        let packed = pane.screen.filter { $0 != " " }
        for row in try desk.home.checkem("now", "site", "--json").rows {
            #expect(packed.contains(text: (row["account"].string ?? "") + (row["code"].string ?? "")))
        }
    }

    @Test func aGetAndAnOddPeriodAreStillPointedOut() throws {
        let desk = try Desk()
        try desk.home.checkem("settings", "on", "quints")
        let lucky = try key(withGet: "quints", at: 1_800_000_000, period: 60)
        try desk.home.checkem("add", "-", input: uri("Lucky", key: lucky, "&period=60"))
        let pane = try desk.shell(rows: 70)

        try pane.type("now --at @1800000007", "Enter")
        try pane.wait(for: "s left, unless marked")
        #expect(pane.screen.contains(text: "53s  quints GET!"))
    }
}
