import Support
import TestSupport
import Testing

@testable import TestKit

/// The options of `hook`.
struct HookOptionTests {
    @Test(arguments: ["bash", "zsh", "fish", "tmux"])
    func withNoOptionNothingIsBound(shell: String) throws {
        let machine = try Machine(vault: false)
        let bindings = ["__checkem_bind", "bind-key"]

        #expect(try !bindings.contains(where: machine.ok("hook", shell).output.contains(text:)))
        #expect(try bindings.contains(where: machine.ok("hook", shell, "--key", "Ctrl+O").output.contains(text:)))
    }

    @Test(arguments: [
        ("bash", "o", "not a key"), ("zsh", "ctrl-", "not a key"), ("fish", "ctrl-1", "not a key"),
        ("tmux", "alt-'", "not a key"), ("bash", "alt-é", "not a key"), ("bash", "ctrl-o; id", "not a key"),
        ("zsh", "ctrl-m", "is Enter"), ("fish", "ctrl-c", "interrupts"), ("bash", "ctrl-w", "taken back"),
        ("tmux", "ctrl-b", "starts other keys"),
    ])
    func aKeyThatCannotBeBoundIsRefusedAndNothingIsPrinted(shell: String, key: String, reason: String) throws {
        for option in ["--key", "--collect-key"] {
            let outcome = try Machine(vault: false).run("hook", shell, option, key)
            #expect(outcome.failed(2, saying: reason))
            #expect(outcome.output.isEmpty)
        }
    }

    @Test func oneKeyCannotHaveBothJobs() throws {
        let outcome = try Machine(vault: false).run("hook", "zsh", "--key", "alt-o", "--collect-key", "M-o")
        #expect(outcome.failed(2, saying: "both alt-o"))
    }
}
