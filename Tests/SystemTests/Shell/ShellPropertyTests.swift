import Support
import Terminal
import TestSupport
import Testing

@testable import Shell
@testable import TestKit

/// Seeded, random uses of the line editor.
struct ShellPropertyTests {
    @Test func aCompletedLabelIsReadBackAsItself() {
        var random = SeededRandom(seed: 23)
        let alphabet = Array("ab -'\"\\$`!#~*|é東")

        for _ in 0..<2000 {
            let label = String((0..<random.number(1...8)).map { _ in random.pick(alphabet) })
            let typed = "show " + random.pick(["", "a", "'a", "\"a", "x 'y z"])
            let words = ShellWords(typed)
            let tab = TabCompletion([Completion.Choice(label)], in: EditedLine(typed), words: words, replacing: ["x"])

            let read = ShellWords(tab.filledIn.text)
            #expect(read.finished == ["show"] + (label.hasPrefix("-") ? ["--"] : []) + [label])
            #expect(read.firstRedirection == nil)
        }
    }

    /// Whatever was drawn on the way, the screen ends with the line alone, and the cursor where it belongs.
    @Test(.needs(.tmux), arguments: [1, 2, 3])
    func randomEditingLeavesNoDebris(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let columns = 16 + 7 * seed
        let pane = try Desk().shell(columns: columns)
        var before: [Character] = Array("check ")
        var after: [Character] = []
        try pane.type(String(before))

        for _ in 0..<120 {
            switch random.number(0...7) {
            case 0:
                try pane.type("", "Left")
                if before.count > 6 { after.insert(before.removeLast(), at: 0) } else { try pane.type("", "Right") }
            case 1 where before.count > 6:
                try pane.type("", "BSpace")
                before.removeLast()
            case 2:
                try pane.type("", "C-r", "z", "C-g")
            default:
                let character = random.pick(Array("12東é"))
                try pane.type(String(character))
                before.append(character)
            }
        }

        try pane.type("!")
        let expected = "checkem>" + String(before + "!" + after).filter { $0 != " " }
        try eventually("the screen was \(expected):\n\(pane.screen)") {
            pane.screen.filter { !$0.isWhitespace } == expected
        }
    }
}
