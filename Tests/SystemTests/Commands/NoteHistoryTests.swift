import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

struct NoteHistoryTests {
    private let laptop: Machine

    init() throws { laptop = try Machine(accounts: [uri("Bank:ada")]) }

    private func set(_ text: String, on machine: Machine) throws {
        machine.clock.pass(60)
        try machine.ok("note", "bank", "--set", input: text)
    }

    private func earlier(on machine: Machine) throws -> [String] {
        try machine.run("note", "bank", "--earlier", "--json").column("note")
    }

    /// The decrypted text of the vault and of each backup.
    private func documents(of machine: Machine) throws -> [String] {
        let file = machine.home.vaultFile()
        let key = try machine.home.vaultKey()
        return try ([file.read()] + file.backups.all.map { try $0.read() }).map {
            try $0.open(with: key).vault.json.text
        }
    }

    @Test func replacedAndClearedTextsAreKeptWithTheirDates() throws {
        #expect(try laptop.run("note", "bank", "--earlier").failed(1, saying: "no earlier text"))
        try set("rescue 1111", on: laptop)
        try set("oops\nagain", on: laptop)
        try laptop.ok("note", "bank", "--clear")

        #expect(try laptop.run("note", "bank").failed(1, saying: "--earlier"))
        let rows = try laptop.ok("note", "bank", "--earlier", "--json")
        #expect(rows.column("note") == ["oops\nagain", "rescue 1111"])
        #expect(rows.column("written") == ["2027-01-15T08:02:00Z", "2027-01-15T08:01:00Z"])
        #expect(try laptop.ok("note", "bank", "--earlier").output.hasSuffix("08:01:00:\nrescue 1111\n"))
    }

    @Test func theLastTenAreKeptAndTheUserHearsOfTheOneThatGoes() throws {
        for number in 1...11 { try set("text \(number)", on: laptop) }
        #expect(try laptop.ok("note", "bank", "--set", input: "text 12").errors.contains(text: "the oldest 1 went"))
        #expect(try earlier(on: laptop) == (2...11).reversed().map { "text \($0)" })

        try set("text 2", on: laptop)
        #expect(try earlier(on: laptop) == (3...12).reversed().map { "text \($0)" })
    }

    @Test func aPurgeReachesTheBackupsAndTheOtherMachine() throws {
        let folder = laptop.home.path + "/shared"
        let desktop = try Machine(vault: false)
        try set("rescue 1111", on: laptop)
        try set("rescue 2222", on: laptop)
        for machine in [laptop, desktop, laptop] { try machine.ok("sync", folder) }
        #expect(try earlier(on: desktop) == ["rescue 1111"])

        #expect(
            try laptop.ok("note", "bank", "--clear", "--purge").errors.contains(text: "until their own machines sync"))
        try desktop.ok("list")
        try laptop.ok("list")
        for machine in [laptop, desktop] { #expect(try !documents(of: machine).joined().contains(text: "rescue")) }
    }

    @Test func aPurgeAlsoFindsATextThatRelease110LeftInABackup() throws {
        let vault = try laptop.home.openVault(laptop.home.vaultKey())
        let id = vault.contents.entries[0].id
        for text in ["rescue 1111", ""] { try vault.update { $0.edit(id, setting: Fields.note, to: text) } }
        #expect(try documents(of: laptop).joined().contains(text: "rescue"))

        try laptop.ok("note", "bank", "--clear", "--purge")
        #expect(try !documents(of: laptop).joined().contains(text: "rescue"))
    }

    @Test func purgeNeedsClear() throws {
        #expect(try laptop.run("note", "bank", "--purge").failed(2, saying: "--clear"))
    }
}
