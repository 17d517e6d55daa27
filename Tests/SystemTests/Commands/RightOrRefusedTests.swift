import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit

/// A code that is a neighbour's, or cannot be right, is not handed out in silence.
struct RightOrRefusedTests {
    private static func entry(_ label: String, _ parameters: String = "") -> String {
        uri(label, key: BinaryText.base32.text(("key of " + label).utf8), parameters)
    }

    @Test(arguments: [
        ["code", "SSH:web"], ["code", "ssh", "web"], ["code", "w"], ["now", "SSH:web"], ["show", "w"],
    ])
    func theNameOfARemovedAccountFindsNoOther(words: [String]) throws {
        let machine = try Machine(accounts: [Self.entry("SSH:web"), Self.entry("SSH:web-backup")])
        try machine.ok("edit", "SSH:web", "--alias", "w")
        try machine.ok("remove", "SSH:web", "--yes")
        #expect(try machine.run(words).failed(1, saying: "checkem restore SSH:web"))
    }

    @Test(arguments: [("web1", 1), ("SSH:web1", 1), ("ssh 1", 1), ("0", 1), ("web", 0), ("web10", 0), ("ssh 10", 0)])
    func aScriptsMatchNeverEndsInsideANumber(query: String, status: Int) throws {
        let machine = try Machine(accounts: [Self.entry("SSH:web10")])
        #expect(try machine.run(["code"] + query.components(separatedBy: " ")).status == status)
    }

    @Test(arguments: [(28, 0), (29, 1)])
    func aScriptWaitsOutACodesLastSecond(elapsed: Int, periods: Int) throws {
        let machine = try Machine(accounts: [Self.entry("Fern")])
        let start = machine.clock.now
        machine.clock.pass(elapsed)
        let expected = try Account(uri: Self.entry("Fern")).generator.code(at: start + .seconds(30 * periods))
        #expect(try machine.ok("code", "fern").lines.first == expected?.text)
    }

    @Test(arguments: [
        ["code", "fern"], ["now"], ["pick", "--menu", "head -1", "--print"], ["code", "fern", "--at", "+1m"],
    ])
    func aClockThatIsBehindIsWarnedOfAndOneYearsBehindIsRefused(words: [String]) throws {
        let machine = try Machine(accounts: [Self.entry("Fern")])
        machine.clock.set(1_799_990_010)
        #expect(try machine.run(words).failed(0, saying: "earlier than the vault's last write"))

        machine.clock.set(1_000_000_000)
        #expect(try machine.run(words).failed(1, saying: "--at"))
        #expect(try machine.ok("code", "fern", "--at", "@1800000000").lines.count == 1)
    }

    @Test func halfOfAnExportIsAFailureAndMustBeKept() throws {
        var random = SeededRandom(seed: 1)
        let codes = try Machine(accounts: [random.uris(25)]).ok("export", "--format", "google", "--plaintext").lines
        let machine = try Machine()

        let outcome = try machine.run("import", machine.home.write("half.txt", codes[0]))
        #expect(outcome.failed(1, saying: "Keep the old app"))
        #expect(!outcome.errors.contains(text: "delete"))
    }

    static let otherEncodings: [[UInt8]] = [
        Array(uri("Caf").utf8.prefix(18)) + [0xE9] + uri("Caf").utf8.dropFirst(18),
        uri("Fern").utf8.flatMap { [$0, 0] },
    ]

    @Test(arguments: otherEncodings)
    func textThatIsNotUnicodeIsRefusedWithTheWayToConvertIt(bytes: [UInt8]) throws {
        let machine = try Machine(accounts: [Self.entry("Moss")])
        try machine.home.write("text", bytes: bytes)
        for command in ["import text", "note moss --set <text"] {
            #expect(
                try machine.home.shell("checkem --passphrase-file passphrase " + command).failed(1, saying: "iconv"))
        }
        #expect(try machine.labels() == ["Moss"])
    }

    @Test func anExportThatLosesAnOffsetOrIsNoPictureSaysSo() throws {
        let machine = try Machine(accounts: [Self.entry("Fern")])
        let picture = machine.home.path + "/g.png"
        #expect(try machine.run("export", "--format", "google", "--plaintext", "--output", picture).status == 2)
        try machine.ok("edit", "fern", "--offset", "40s")
        #expect(try machine.run("export", "--format", "uri", "--plaintext").failed(1, saying: "codes will differ"))
    }

    @Test(.needs(.tmux))
    func thePickerMarksAUsedCodeAndOneKeyWaitsForTheNext() throws {
        let machine = try Machine(accounts: [Self.entry("Fern", "&period=4")])
        let pane = try Pane.bash(in: machine.home)
        let command = "checkem --passphrase-file passphrase"
        try pane.type("\(command) code fern --unused >first; \(command) pick --print >second", "Enter")
        try pane.wait(for: "Already used")
        try pane.type("", "C-f")
        try eventually("it had ended") { pane.lastLine == "[0]$" }
        #expect(try machine.home.shell("sort -u first second").lines.count == 2)
    }

    @Test(.needs(.tmux))
    func thePickerHandsOutNothingThatItCannotShow() throws {
        let machine = try Machine(accounts: [Self.entry("Fern", "&period=86400"), Self.entry("Moss")])
        let pane = try Pane.bash(in: machine.home, rows: 3)
        try pane.type("checkem --passphrase-file passphrase pick --print >code", "Enter")
        try pane.wait(for: "Fern")
        try pane.tmux("resize-window", "-t", pane.name, "-x", "8", "-y", "3")
        try pane.type("", "Enter", "Escape")
        try pane.wait(for: "[1]$")
        #expect(try machine.home.bytes(machine.home.path + "/code").isEmpty)
    }

    @Test(.needs(.tmux))
    func aNameThatIsTypedRightAfterAPastedPassphraseReachesThePicker() throws {
        let machine = try Machine(accounts: [Self.entry("Fern"), Self.entry("Moss")])
        let pane = try Pane.bash(in: machine.home)
        try pane.enter("checkem pick --print", expecting: Pane.passphrasePrompt)
        try pane.tmux(
            "send-keys", "-t", pane.name, Sandbox.passphrase, "Enter", ";", "run-shell", "sleep 0.1", ";", "send-keys",
            "-t", pane.name, "mos")
        try pane.wait(for: "Account: mos")
    }

    @Test(.needs(.tmux))
    func aLineThatIsTooLongIsRefusedWhole() throws {
        let pane = try Desk().shell()
        try pane.type("", "M-9")
        try pane.type("123456p")
        try pane.wait(for: "at most 16,384 characters")
    }
}
