import Support
import TestSupport
import Testing

@testable import TestKit

struct UnusedCodeTests {
    private let machine: Machine
    private var ledger: String { machine.home.vault + ".handed-out" }

    init() throws {
        machine = try Machine(accounts: [
            uri("Fern:ada", "&digits=10"), uri("Moss:bo", key: "MFRGG"), uri("token", type: "hotp"),
        ])
    }

    private func secondsWaited(for words: String...) throws -> Int {
        let start = machine.clock.now
        #expect(try machine.run(words).status == 0)
        return (machine.clock.now - start).wholeSeconds
    }

    @Test func itWaitsOnlyForACodeThatHasBeenHandedOut() throws {
        machine.clock.pass(10)
        try machine.ok("now")
        #expect(try secondsWaited(for: "code", "fern", "--unused") == 0)
        #expect(try secondsWaited(for: "code", "moss", "--unused") == 0)
        #expect(try secondsWaited(for: "code", "fern") == 0)
        #expect(try secondsWaited(for: "code", "fern", "--unused") == 20)
        #expect(try secondsWaited(for: "code", "token", "--unused") == 0)
    }

    @Test func aCodeThatWasTakenEarlyOrUnderAnotherLabelCounts() throws {
        try machine.ok("shell", input: "code fern\ncode fern --next\nrename fern Reed:cy\n")
        #expect(try secondsWaited(for: "code", "reed", "--unused") == 60)
    }

    @Test func racingCallersEachGetTheirOwn() throws {
        try machine.ok("edit", "fern", "--period", "1")
        let race = try machine.home.shell(
            "for i in {1..4}; do checkem --passphrase-file passphrase code fern --unused & done; wait")
        #expect(Set(race.lines).count == 4)
    }

    @Test func theFileShowsNoAccountOrCodeAndStaysSmall() throws {
        try machine.home.write(ledger, bytes: randomBytes(16 * 3000 + 5))
        let code = try machine.ok("code", "fern").output.trimmed

        #expect(try machine.home.bytes(ledger).count == 16 * 1025)
        #expect(![code, "Fern", Samples.key].contains(where: machine.home.text(ledger).contains(text:)))
        #expect(try secondsWaited(for: "code", "fern", "--unused") == 30)
    }

    @Test func aLedgerThatCannotBeWrittenFailsOnlyThoseWhoRelyOnIt() throws {
        // The limit on file size stands in for a full disk, and the pipe keeps it off the output.
        let script = "set -o pipefail; (ulimit -f 0; checkem --passphrase-file passphrase code fern \"$@\") 2>&1 | cat"
        #expect(try machine.home.shell(script).status == 0)
        #expect(try machine.home.shell(script, ["--unused"]).output.contains(text: "cannot note which codes"))
    }

    @Test(arguments: ["--next", "--previous", "--at=+1m"])
    func itIsForThePresentOnly(option: String) throws {
        #expect(try machine.run("code", "fern", "--unused", option).failed(2, saying: "do not go together"))
    }
}
