import Support
import TestSupport
import Testing

@testable import TestKit

/// An HOTP key never repeats a code, and the user hears of every change to its counter.
struct CounterTests {
    private let machine: Machine

    init() throws { machine = try Machine(accounts: [Self.hotp("Fern:ada", counter: 5)]) }

    private static func hotp(_ label: String, counter: Int) -> String {
        uri(label, type: "hotp", "&counter=\(counter)")
    }

    private func counters() throws -> [String] { try machine.ok("list", "--json").column("counter") }

    @Test func aDuplicateThatMovesTheCounterSaysSo() throws {
        let again = Self.hotp("Fern:ada", counter: 9)

        #expect(
            try machine.ok("import", "-", "--dry-run", input: again).errors.contains(text: "would move from 5 to 9"))
        #expect(try counters() == ["5"])
        #expect(try machine.ok("import", "-", input: again).errors.contains(text: "moved from 5 to 9"))
        #expect(try counters() == ["9"])
    }

    @Test(
        arguments: [
            "remove Fern:ada --yes", "remove Fern:ada --yes --purge",
            "rename fern Reed:bo\nremove Reed:bo --yes --purge",
        ], ["Fern:ada", "Reed:bo"])
    func aKeyKeepsItsCounterUnderAnyLabel(commands: String, label: String) throws {
        try machine.ok("shell", input: "code fern\n" + commands)

        #expect(
            try machine.ok("add", "-", input: Self.hotp(label, counter: 0)).errors.contains(text: "stays at 6, not 0"))
        #expect(try counters() == ["6"])
        #expect(try machine.ok("list").errors.isEmpty)
    }

    @Test func twoAccountsWithOneKeyShareItsCodesOut() throws {
        try machine.ok("add", "-", input: Self.hotp("Reed:bo", counter: 5))

        #expect(try Set(machine.ok("shell", input: "code fern\ncode reed\ncode fern\ncode reed").lines).count == 4)
    }
}
