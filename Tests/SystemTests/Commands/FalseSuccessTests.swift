import Support
import TestSupport
import Testing

@testable import TestKit

/// No command says "done" when it is not.
struct FalseSuccessTests {
    private static let unwritableOutputs = [">&-", ">/dev/full", #">&"$broken""#]

    private let machine: Machine

    init() throws { machine = try Machine(accounts: [uri("Fern:ada", "&period=3600")]) }

    /// `$broken` is a pipe whose reader has gone.
    private func run(_ script: String) throws -> Sandbox.Outcome {
        try machine.home.shell(
            "exec {broken}> >(:); wait $!; export CHECKEM_PASSPHRASE_COMMAND='cat ~/passphrase'; " + script)
    }

    @Test(arguments: ["code fern", "list", "export --format uri --plaintext", "help"], unwritableOutputs)
    func outputThatCannotBeWrittenIsAFailure(line: String, output: String) throws {
        #expect(try run("checkem \(line) \(output)").failed(1, saying: "cannot write the output"))
    }

    @Test(arguments: unwritableOutputs)
    func aRecoveryKeyIsRetiredOnlyOnceTheNewOneIsShown(output: String) throws {
        let paper = try machine.home.write("paper", machine.ok("recovery", "new").output)
        #expect(try run("checkem recovery new \(output)").failed(1, saying: "the previous one still works"))
        #expect(try machine.ok("recovery", "--json").column("count") == ["1"])
        try machine.ok("recovery", "use", "--recovery-key-file", paper, "--new-passphrase-file", paper)
    }

    @Test func lockSaysWhatCanStillOpenTheVault() throws {
        #expect(try run("checkem lock").errors.contains(text: "any command can still open the vault"))
        #expect(try machine.ok("shell", input: "lock").errors.contains(text: "can open the vault again"))
        #expect(try machine.ok("lock").errors == "Locked.\n")
    }

    @Test(arguments: ["code fern --unused", "next sexts --within 1000y --from 2030-01-01"])
    func lockEndsAWaitOrASearch(line: String) throws {
        try machine.ok("edit", "fern", "--period", line.hasPrefix("next") ? "1" : "86400")
        let outcome = try run(
            """
            checkem code fern >/dev/null; checkem \(line) >/dev/null &
            until ! flock -n data/checkem/vault.holders true; do sleep 0.05; done
            checkem lock; wait $!
            """)
        #expect(outcome.failed(3, saying: "the vault was locked meanwhile"))
    }

    @Test func jsonAppliesToEachLineOfAShell() throws {
        #expect(try machine.ok("--json", "shell", input: "list\nnow").column("account") == ["Fern:ada", "Fern:ada"])
    }

    @Test(arguments: ["otpauth://totp/a?secret=MFRGG", "steam://MFRGG", "Fern:JBSWY3DPEHPK3PXP"])
    func aKeyDoesNotBecomeALabel(label: String) throws {
        #expect(try machine.run("rename", "fern", label).failed(2, saying: "seems to hold a key"))
    }
}
