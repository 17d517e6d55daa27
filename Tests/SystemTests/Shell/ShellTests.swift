import Support
import TestSupport
import Testing

@testable import TestKit

/// `checkem shell` on a pseudo-terminal.
struct ShellTests {
    private let home: Sandbox

    init() throws {
        home = try Machine(accounts: [
            uri("Café Bank:zoë", type: "hotp", "&counter=1"), uri("it's $(here)", type: "hotp"),
        ]).home
        try home.turnOffGets()
    }

    private func unlockedShell(_ command: String = "checkem", columns: Int = 100) throws -> Pane {
        let pane = try Pane.bash(in: home, columns: columns)
        try pane.enter(command, expecting: Pane.passphrasePrompt)
        try pane.enter(Sandbox.passphrase, expecting: "checkem>")
        return pane
    }

    /// strace gives the kernel's answer, so that the test does not depend on this machine's time service.
    @Test(.needs(.strace, .tmux), arguments: [("10", 0), ("ff", 1)])
    func itWarnsOnceOfAClockThatIsNotSynchronised(errorByte: String, warnings: Int) throws {
        // The third byte of `maxerror`, which makes it one second or just over sixteen.
        let answer = String(repeating: "00", count: 26) + errorByte + "0000000000"
        let strace = "strace -o /dev/null -e trace=clock_adjtime -e inject=clock_adjtime:poke_exit=@arg2=\(answer)"
        try home.checkem("add", "-", input: uri("Fern"))
        let pane = try Pane("\(strace) checkem --passphrase-file ~/passphrase", in: home)
        try pane.wait(forLastLine: "checkem>")
        try pane.type("now", "Enter")
        try pane.wait(for: "Fern")

        #expect(pane.screen.components(separatedBy: "\n").count { $0.contains(text: "not synchronised") } == warnings)
    }

    @Test(.needs(.tmux))
    func aFirstRunCreatesAVaultAndAddsWithoutEcho() throws {
        let pane = try Pane("env SHELL=/bin/bash checkem", in: Sandbox())
        try pane.wait(for: "Which one? [1]")
        try pane.enter("", expecting: "New " + Pane.passphrasePrompt)
        try pane.enter("hunter2", expecting: "Once more:")
        try pane.enter("hunter3", expecting: "New " + Pane.passphrasePrompt)
        try pane.enter("hunter2", expecting: "Once more:")
        try pane.enter("hunter2", expecting: "Make a recovery key, in case you forget the passphrase? [Y/n]")
        try pane.enter("n", expecting: "Key or otpauth:// URI (hidden):")
        try pane.enter(Samples.key, expecting: "Site:")
        try pane.enter("Fern", expecting: "Your name there:")
        try pane.enter("ada", expecting: Pane.recoveryCodesQuestion)
        try pane.type("", "Enter")
        try pane.wait(for: "Add the hook to ~/.bashrc?")
        try pane.enter("n", expecting: "Remember the passphrase for 8 hours, or until the screen locks? [y/N]")
        try pane.type("y", "Enter")
        try pane.wait(for: "Type a name for its code")

        #expect(pane.screen.contains(text: "Added Fern:ada"))
        #expect(pane.screen.contains(text: "remember is now 8h"))
        #expect(!pane.screen.contains(text: "hunter"))
        #expect(!pane.screen.contains(text: Samples.key))
    }

    @Test(.needs(.tmux), arguments: ["checkem", "LANG=C checkem"])
    func tabCompletesEveryKindOfWord(command: String) throws {
        let pane = try unlockedShell(command)
        let cases = [
            ("sett", "settings"), ("next --wi", "next --within"), ("next quin", "next quints"),
            ("settings set idl", "settings set idle-lock"),
            ("settings set notify u", "settings set notify ultra-rare"), ("code CAFE", "code 'Café Bank:zoë'"),
            ("code \"café b", "code \"Café Bank:zoë\""),
            ("code zo", "code 'Café Bank:zoë'"), ("code it", #"code 'it'\''s $(here)'"#),
            ("import pass", "import passphrase"),
        ]
        for (typed, completed) in cases {
            try pane.type(typed, "Tab")
            try pane.wait(forLastLine: "checkem> " + completed)
            try pane.type("", "C-c")
            try pane.wait(forLastLine: "checkem>")
        }
        try pane.type("code caf", "Tab", "Enter")
        try pane.wait(for: "263420")
        try pane.type("co", "Tab")
        try pane.wait(for: "collection")
    }

    @Test(.needs(.tmux))
    func historyRecallsCommandsButNeverKeys() throws {
        let pane = try unlockedShell()
        try pane.enter("check 111111", expecting: "checkem>")
        try pane.enter("add '\(uri("b"))'", expecting: Pane.recoveryCodesQuestion)
        for line in ["", Samples.key, "add MFRGG"] { try pane.enter(line, expecting: "checkem>") }
        try pane.type("", "Up", "Home", "DC", "End", "2")
        try pane.wait(forLastLine: "checkem> heck 1111112")
    }

    @Test(.needs(.tmux))
    func aCommandTypedAheadOfAddIsNotTakenForAnAnswer() throws {
        let pane = try unlockedShell()
        try pane.paste("add '\(uri("b"))'\ncheck 111111\n", marked: false)
        try pane.wait(for: "is sexts")
        #expect(!pane.screen.contains(text: Pane.recoveryCodesQuestion))
    }

    @Test(.needs(.tmux))
    func editrcChoosesViKeys() throws {
        try home.write(".editrc", "bind -v\n")
        let pane = try unlockedShell()
        try pane.type("xsett", "Escape", "0", "x", "A", "Tab")
        try pane.wait(forLastLine: "checkem> settings")
    }

    @Test(.needs(.tmux))
    func aGetIsAnnouncedAboveAWrappedLineWithoutDisturbingIt() throws {
        try home.checkem("settings", "on", "quads")
        let pane = try unlockedShell(columns: 60)
        let get = try ComingGet()
        try home.checkem("add", "-", input: get.uri)
        let padding = String(repeating: " ", count: 70)
        try pane.type("coll" + padding + "--json", "Home", "Right", "Right", "Right", "Right")
        try pane.wait(for: "quads GET!")
        #expect(FakeClock.now >= get.start)
        try pane.type("ect", "Enter")
        try pane.wait(for: #""code":"\#(get.code)""#)
        #expect(pane.screen.components(separatedBy: "\n").count { $0.contains(text: "checkem> coll") } == 1)
    }

    @Test(.needs(.tmux))
    func itLocksWhenIdleOrToldToFromElsewhere() throws {
        let pane = try unlockedShell()
        try pane.type("lis")
        try pane.wait(beforeCursor: "checkem> lis")
        try home.shell("checkem lock")
        try pane.wait(forLastLine: Pane.lockedPrompt)
        try pane.enter(Sandbox.passphrase, expecting: "checkem> lis")
        try pane.enter("t", expecting: "checkem>")
        try pane.wait(for: "Café Bank")
        try pane.enter("export --format uri --plaintext", expecting: Pane.passphrasePrompt)
        try pane.type("", "C-c")
        try pane.wait(forLastLine: "checkem>")
        try pane.enter("settings set idle-lock 1s", expecting: Pane.lockedPrompt)
    }

    @Test(.needs(.tmux))
    func ctrlCStopsASearchAndKeepsTheShell() throws {
        var random = SeededRandom(seed: 7)
        try home.checkem("add", "-", input: random.uris(50))
        let pane = try unlockedShell()
        try pane.type("stats --within 1000y", "Enter")
        try pane.wait(for: "Ctrl-C stops")
        try pane.type("", "C-c")
        try pane.wait(forLastLine: "checkem>")
        try pane.enter("exit", expecting: "[0]$")
    }

    /// dash, unlike bash, leaves the terminal as a program left it.
    @Test(.needs(.tmux), arguments: ["shell", "watch", "passwd"], ["TERM", "QUIT", "SEGV", "TSTP"])
    func theTerminalIsRestoredAfterASignal(command: String, signal: String) throws {
        let pane = try Pane("env PS1='$ ' dash -i", in: home)
        let modes = {
            try home.shell("stty -g -F " + pane.tmux("display-message", "-p", "-t", pane.name, "#{pane_tty}")).output
        }
        try pane.wait(forLastLine: "$")
        let before = try modes()
        try pane.type("sh -c 'echo $$ >pid; exec checkem --passphrase-file passphrase \(command)'", "Enter")
        try pane.wait(for: ["shell": "checkem>", "watch": "q quit"][command] ?? Pane.passphrasePrompt)
        let during = try modes()
        #expect(during != before)
        try home.shell("kill -\(signal) $(cat pid)")
        try eventually("the modes were restored") {
            try modes() == before && pane.screen.contains(text: "exec checkem")
        }
        guard signal == "TSTP" else { return }
        try pane.type("fg", "Enter")
        try eventually("the modes came back") { try modes() == during }
    }

    @Test(.needs(.tmux))
    func adviceIsInTheWordsOfThePlaceWhereItIsTyped() throws {
        let pane = try unlockedShell()
        try pane.type("help hook", "Enter")
        try pane.wait(for: "`checkem hook fish --key ctrl-o | source`")

        try pane.type("sync", "Enter")
        try pane.wait(for: "`sync ~/Sync/checkem`")
        try pane.type("hook csh", "Enter")
        try pane.wait(for: "can run \"checkem prompt\"")

        #expect(try home.shell("checkem shell", input: "code").errors.contains(text: "`checkem code WORD"))
    }

    @Test(.needs(.tmux), arguments: ["", "bind -v\n"])
    func aPasteIsInsertedAndRunsOnlyAtEnter(editrc: String) throws {
        try home.write(".editrc", editrc)
        let pane = try unlockedShell()

        try pane.paste("check\t111111\ncheck 314159\n", marked: true)
        try pane.wait(forLastLine: "check 314159")
        #expect(!pane.screen.contains(text: "sexts"))
        #expect(!pane.screen.contains(text: "200~"))

        try pane.enter("", expecting: "checkem>")
        #expect(pane.screen.contains(text: "is sexts"))
        #expect(pane.screen.contains(text: "is pi"))
    }
}
