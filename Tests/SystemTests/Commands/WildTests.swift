import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit

/// Really using a GET collects it.
struct WildTests {
    private static let start: Moment = 1_800_000_300
    private let machine: Machine
    private let code: String

    init() throws {
        let uri = uri("Fern:ada", key: try key(withGet: "quints", at: Self.start))
        machine = try Machine(accounts: [uri])
        code = try #require(try Account(uri: uri).generator.code(at: Self.start)).text
        machine.clock.set(Self.start)
    }

    private var vaultPath: String { machine.home.path + "/data/checkem/vault" }

    private func wildFlags(on machine: Machine) throws -> [String] {
        try machine.ok("collection", "--json").column("wild")
    }

    @Test(arguments: [
        ["code", "fern"], ["code", "fern", "--fresh", "--unused"], ["pick", "--print", "--menu", "cat"],
    ])
    func aLoginCollectsOnceAndPrintsOnlyTheCode(words: [String]) throws {
        let outcome = try machine.run(words)
        #expect(outcome.status == 0)
        #expect(outcome.output + outcome.errors == code + "\n")
        #expect(try wildFlags(on: machine) == ["true"])

        let written = try FileSystem().read(vaultPath, limit: .max)
        try machine.ok("code", "fern")
        #expect(try FileSystem().read(vaultPath, limit: .max) == written)
    }

    @Test(arguments: [(0, "--at=+0s"), (-30, "--next"), (30, "--previous"), (30, "--json")])
    func aTimeOptionOrAPlainNumberWritesNothing(offset: Int, option: String) throws {
        machine.clock.set(Self.start.plus(offset))
        let before = try FileSystem().read(vaultPath, limit: .max)

        #expect(try machine.ok("code", "fern", option).output.contains(text: code) == (option != "--json"))
        #expect(try FileSystem().read(vaultPath, limit: .max) == before)
    }

    @Test func aVaultThatCannotBeWrittenStillGivesTheCode() throws {
        let lock = try FileSystem().lock(vaultPath + ".lock", timeout: .zero)
        #expect(try machine.ok("code", "fern").output == code + "\n")
        withExtendedLifetime(lock) {}

        #expect(try wildFlags(on: machine).isEmpty)
    }

    @Test func aCollectedGetBecomesWildAndNoMergeUndoesThat() throws {
        let other = try Machine(vault: false)
        for each in [machine, other] { try each.ok("sync", machine.home.path + "/shared") }
        try machine.home.shell("mv shared away")

        try machine.ok("collect")
        try machine.ok("code", "fern")
        other.clock.set(Self.start.plus(29))
        try other.ok("rename", "fern", "Zebra")
        try other.ok("collect")

        try machine.home.shell("mv away shared")
        for each in [machine, other, machine] { try each.ok("sync") }
        for each in [machine, other] {
            let held = try each.ok("collection", "--badges", "--json").rows.filter { $0["held"] == true }
            #expect(try wildFlags(on: each) == ["true"])
            #expect(held.map { $0["badge"] } == ["Check 'em", "Wild", "Last gasp"])
        }
    }

    @Test func aPersonAtATerminalIsTold() throws {
        try machine.ok("settings", "add", "anything", "??????")
        let shown = try machine.home.shell(
            "script -qec 'checkem --passphrase-file passphrase code fern >code' /dev/null")

        #expect(shown.output.contains(text: "A wild "))
        #expect(shown.output.contains(text: "New badge: Wild."))
        #expect(machine.home.text("code").trimmed.isDigits)
    }
}
