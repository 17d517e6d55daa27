import Support
import TestSupport
import Testing

@testable import TestKit

/// A lasting secret is on the terminal only until Enter.
@Suite(.needs(.tmux))
struct SecretViewTests {
    private static let checkem = "checkem --passphrase-file passphrase"
    private static let secrets = [
        ("note fern", "rescue-1111"), ("note fern --earlier", "rescue-0000"), ("qr fern", "█▀▀▀▀▀█"),
        ("export --format uri --plaintext", Samples.key), ("export --format aegis --plaintext", "\"version\""),
        ("export --format google --plaintext", "█▀▀▀▀▀█"),
    ]
    private let machine: Machine

    init() throws {
        machine = try Machine(accounts: [uri("Fern:ada")])
        for text in ["rescue-0000", "rescue-1111"] { try machine.ok("note", "fern", "--set", input: text) }
    }

    private func show(_ command: String, until secret: String, before: String = "") throws -> Pane {
        let pane = try Pane.bash(in: machine.home, columns: 80, rows: 24)
        try pane.type("\(before) \(Self.checkem) \(command)", "Enter")
        try pane.wait(for: "Enter closes")
        #expect(pane.everything.contains(text: secret))
        return pane
    }

    @Test(arguments: secrets, ["on", "off"])
    func enterLeavesNothing(secret: (String, String), alternateScreen: String) throws {
        let pane = try show(
            secret.0, until: secret.1,
            before: "tmux set-option -p alternate-screen \(alternateScreen); echo earlier-$((6 * 7));")
        try pane.enter("", expecting: "[0]$")
        #expect(!pane.everything.contains(text: secret.1))
        #expect(pane.everything.contains(text: "earlier-42"))
    }

    @Test(arguments: ["checkem lock", "kill -TERM $(cat pid)", "kill -TSTP $(cat pid)", "kill -INT $(cat pid)"])
    func aLockOrASignalLeavesNothing(ending: String) throws {
        let pane = try show(
            "note fern", until: "rescue-1111",
            before: #"tmux set-option -p alternate-screen off; sh -c 'echo $$ >pid; exec "$@"' sh"#)
        try machine.home.shell(ending)
        try eventually("bash was back:\n\(pane.screen)") { pane.lastLine.hasSuffix("]$") }
        #expect(!pane.everything.contains(text: "rescue"))
    }

    @Test func theIdleLockEndsIt() throws {
        try machine.ok("settings", "set", "idle-lock", "2s")
        let pane = try show("note fern", until: "rescue-1111")
        try pane.wait(forLastLine: "[3]$")
        #expect(!pane.everything.contains(text: "rescue"))
    }

    @Test func aLongNoteIsPagedAndCannotSteerTheTerminal() throws {
        let lines = (1...60).map { "code-\($0)-end" } + ["\u{1B}]0;title\u{7}" + String(repeating: "x", count: 100)]
        try machine.ok("note", "fern", "--set", input: lines.joined(separator: "\n"))
        let pane = try show("note fern", until: "code-23-end", before: "tmux set-option -p alternate-screen off;")

        try pane.type("  ")
        try pane.wait(for: "3 of 3")
        #expect(pane.screen.contains(text: "title"))
        #expect(pane.screen.contains(text: String(repeating: "x", count: 100)))

        try pane.enter("", expecting: "[0]$")
        #expect(!pane.everything.contains(text: "-end"))
    }

    @Test func aQRCodeWaitsForAWindowThatIsLargeEnough() throws {
        let pane = try Pane.bash(in: machine.home, columns: 80, rows: 12)
        try pane.type(Self.checkem + " qr fern", "Enter")
        try pane.wait(for: "Enlarge the window")
        try pane.tmux("resize-window", "-t", pane.name, "-y", "30")
        try pane.wait(for: "█▀▀▀▀▀█")
        try pane.enter("", expecting: "[0]$")
    }

    @Test func aDumbTerminalGetsOneLineAtATime() throws {
        try machine.ok("note", "fern", "--set", input: "rescue-1\nrescue-2")
        let pane = try Pane.bash(in: machine.home)
        try pane.enter("TERM=dumb \(Self.checkem) note fern", expecting: "rescue-1")
        try pane.enter("", expecting: "rescue-2")
        try pane.enter("", expecting: "[0]$")
        #expect(!pane.everything.contains(text: "rescue"))
    }

    @Test func watchLeavesNothingWithNoAlternateScreen() throws {
        let pane = try Pane.bash(in: machine.home)
        try pane.type("tmux set-option -p alternate-screen off; \(Self.checkem) watch", "Enter")
        try pane.wait(for: "Fern:ada")
        try pane.type("q")
        try pane.wait(forLastLine: "[0]$")
        #expect(!pane.everything.contains(text: "Fern"))
    }

    @Test(arguments: [
        "export --format uri --plaintext", "qr fern", "qr fern --output -", "note fern", "recovery new", "next",
    ])
    func aFileThatGetsASecretBecomesPrivate(command: String) throws {
        let outcome = try machine.home.shell(
            "umask 022; \(Self.checkem) \(command) >out && test -s out && stat -c %a out")
        #expect(outcome.lines == ["600"], "\(outcome.errors)")
    }
}
