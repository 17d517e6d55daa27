import Support
import TestSupport
import Testing

@testable import TestKit

/// The `remember` setting.
@Suite(.needs(.tmux))
struct RememberTests {
    private let home: Sandbox

    init() throws {
        home = try Sandbox(agent: true)
        try home.checkem("init", "--kdf-memory", "19")
        try home.checkem("add", "-", input: uri("Fern"))
    }

    /// Returns the screen after the command.
    @discardableResult
    private func typePassphrase(for command: String) throws -> String {
        let pane = try Pane.bash(in: home)
        try pane.enter("checkem " + command, expecting: Pane.passphrasePrompt)
        try pane.enter(Sandbox.passphrase, expecting: "[0]$")
        return pane.screen
    }

    private func hoursUnlocked() throws -> Int? {
        try home.shell("checkem agent status --json").rows.first?["locks_in"].integer.map { ($0 + 1800) / 3600 }
    }

    @Test func itIsOffAtFirstAndMentionedOnce() throws {
        #expect(try typePassphrase(for: "list").contains(text: "settings set remember"))
        #expect(try !typePassphrase(for: "list").contains(text: "remember"))
        #expect(try hoursUnlocked() == nil)
    }

    @Test func thePassphraseThatSetsItIsRemembered() throws {
        try typePassphrase(for: "settings set remember 8h")
        #expect(try hoursUnlocked() == 8)
    }

    @Test func onlyATypedPassphraseIsRememberedAndLockEndsThat() throws {
        try home.checkem("settings", "set", "remember", "8h")
        try home.shell("CHECKEM_PASSPHRASE_COMMAND='cat passphrase' checkem list")
        #expect(try hoursUnlocked() == nil)

        #expect(try !typePassphrase(for: "list").contains(text: "remember"))
        #expect(try hoursUnlocked() == 8)
        #expect(try home.shell("checkem code fern").status == 0)
        #expect(try home.shell("checkem export --format uri --plaintext").status == 3)
        #expect(try home.shell("checkem lock; checkem code fern").status == 3)
    }

    @Test func itYieldsToAnUnlockThatTheUserAskedFor() throws {
        try home.checkem("settings", "set", "remember", "8h")
        try typePassphrase(for: "unlock --for 2h")
        #expect(try hoursUnlocked() == 2)

        try home.checkem("unlock", "--for", "20h")
        try typePassphrase(for: "export --format uri --plaintext --output uris")
        #expect(try hoursUnlocked() == 20)
    }

    @Test func aPassphraseGivenToPinentryCountsToo() throws {
        try home.checkem("settings", "set", "remember", "3h")
        let script =
            #"echo OK; while read -r line; do [ "$line" = GETPIN ] && echo "D $(cat ~/passphrase)"; echo OK; done"#
        try home.write("bin/ask", "#!/bin/sh\n" + script + "\n")

        #expect(try home.shell("chmod +x bin/ask; CHECKEM_PINENTRY=ask checkem list").status == 0)
        #expect(try hoursUnlocked() == 3)
    }
}
