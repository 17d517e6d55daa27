import Support
import TestSupport
import Testing

@testable import TestKit

/// What is pasted at a hidden prompt is taken whole, and goes nowhere else.
@Suite(.needs(.tmux))
struct HiddenPromptTests {
    private static let keyPrompt = "Key or otpauth:// URI (hidden):"
    private let machine: Machine
    private let pane: Pane

    init() throws {
        machine = try Machine()
        pane = try Pane.bash(in: machine.home)
    }

    /// Waits for the calling shell to have run whatever was left for it.
    private func expectNothingLeaked(status: Int) throws {
        try pane.wait(forLastLine: "[\(status)]$")
        try pane.enter("history >history; (exit 9)", expecting: "[9]$")

        #expect(machine.home.text("history").trimmed.components(separatedBy: "\n").count == 2)
        #expect(!pane.screen.contains(text: Samples.key))
    }

    @Test(arguments: [true, false], ["\n", ""])
    func severalLongLinesAreAllAdded(marked: Bool, ending: String) throws {
        let logo = "&image=" + String(repeating: "x", count: 9000)
        try pane.enter("checkem --passphrase-file passphrase add", expecting: Self.keyPrompt)

        try pane.paste(
            [uri("a"), uri("b", logo + "&digits=8"), uri("c")].joined(separator: "\n") + ending, marked: marked)
        if ending.isEmpty { try pane.type("", "Enter") }

        try expectNothingLeaked(status: 0)
        #expect(try machine.ok("list", "--json").column("digits") == ["6", "8", "6"])
    }

    @Test func aDashOnATerminalIsHiddenTooAndEndsWithControlD() throws {
        try pane.enter(
            "checkem --passphrase-file passphrase import -", expecting: "Paste it, then press Ctrl-D (hidden):")

        for label in ["a", "b"] { try pane.paste(uri(label) + "\n", marked: true) }
        try pane.type("", "C-d")

        try expectNothingLeaked(status: 0)
        #expect(try machine.labels() == ["a", "b"])
    }

    @Test(arguments: [true, false])
    func aPassphraseIsTheFirstLineOfAPaste(marked: Bool) throws {
        try pane.enter("checkem list", expecting: Pane.passphrasePrompt)
        try pane.paste("\(Sandbox.passphrase)\nkey: \(Samples.key)\n", marked: marked)

        try expectNothingLeaked(status: 0)
    }

    @Test(arguments: [true, false])
    func aPastePastTheLimitIsSwallowedAndRefused(marked: Bool) throws {
        try pane.enter("checkem list", expecting: Pane.passphrasePrompt)
        try pane.paste(String(repeating: Samples.key + "\n", count: 3000), marked: marked)

        try expectNothingLeaked(status: 1)
        #expect(pane.screen.contains(text: "limit of 8 KiB"))
    }

    @Test func theEditingKeysWork() throws {
        try pane.enter("checkem list", expecting: Pane.passphrasePrompt)
        try pane.type("wrong", "C-u")
        try pane.type("correct horse zebra ", "C-w")
        try pane.type("étéé", "BSpace", "Enter")

        try expectNothingLeaked(status: 0)
    }

    @Test func aNewPassphraseOfSeveralLinesIsAskedForAgain() throws {
        try pane.enter("checkem --passphrase-file passphrase passwd", expecting: "New " + Pane.passphrasePrompt)
        try pane.paste("one\n\(Samples.key)\n", marked: true)
        try pane.wait(for: "and that was several.\nNew checkem passphrase:")
        try pane.type("", "C-c")

        try expectNothingLeaked(status: 130)
    }

    @Test func aFourthTryReachesNothing() throws {
        try pane.enter("checkem list", expecting: Pane.passphrasePrompt)
        for count in 1...2 {
            try pane.type("wrong horse", "Enter")
            try eventually("it asked again") {
                pane.screen.occurrences(of: Pane.passphrasePrompt) == count + 1
            }
        }
        try pane.type("wrong horse", "Enter")
        try pane.wait(for: "did not open it either")
        try pane.type(Sandbox.passphrase, "Enter")

        try expectNothingLeaked(status: 3)
        #expect(!pane.everything.contains(text: "horse"))
    }

    @Test func whatIsTypedDuringAFailingCheckIsNeitherShownNorUsed() throws {
        try machine.ok("passwd", "--new-passphrase-file", machine.home.path + "/passphrase", "--kdf-memory", "768")
        try pane.enter("checkem list", expecting: Pane.passphrasePrompt)
        try pane.type("wrong horse", "Enter")
        try pane.wait(beforeCursor: "")
        try pane.type("correct hor")

        try pane.wait(for: "Try again.\n" + Pane.passphrasePrompt)
        try pane.type(Sandbox.passphrase, "Enter")
        try expectNothingLeaked(status: 0)
        #expect(!pane.everything.contains(text: "hor"))
    }

    @Test func controlCDuringTheCheckTurnsEchoOnAgain() throws {
        try machine.ok("passwd", "--new-passphrase-file", machine.home.path + "/passphrase", "--kdf-memory", "768")
        let dash = try Pane("env PS1='$ ' dash -i", in: machine.home)
        try dash.enter("checkem list", expecting: Pane.passphrasePrompt)
        try dash.type("wrong horse", "Enter")
        try dash.wait(beforeCursor: "")
        try dash.type("", "C-c")

        try dash.wait(forLastLine: "$")
        try dash.type("seen")
        try dash.wait(forLastLine: "$ seen")
    }
}
