import Support
import TestSupport
import Testing

@testable import TestKit

struct LinkTests {
    private let laptop: Machine

    init() throws { laptop = try Machine(accounts: [uri("SSH:one"), uri("SSH:two", key: "MFRGGZDFMZTWQ2LK")]) }

    private func links(on machine: Machine) throws -> [[String]] {
        try machine.ok("list", "--json").rows.map { $0["ssh"].strings }
    }

    @Test func aLoginHasOneAccount() throws {
        try laptop.ok("edit", "one", "--ssh", "ada@DB1", "--ssh", "bo@corp@db2")
        #expect(try laptop.ok("show", "one").output.contains(text: "ada@db1, bo@corp@db2"))

        #expect(try laptop.ok("edit", "two", "--ssh", "ada@db1").errors.contains(text: "no longer linked to SSH:one"))
        #expect(try links(on: laptop) == [["bo@corp@db2"], ["ada@db1"]])
        #expect(try laptop.run("edit", "one", "--no-ssh", "ada@db1").failed(1, saying: "not linked"))
        #expect(try laptop.run("edit", "one", "--ssh", "db1").failed(2, saying: "the user and the host"))

        try laptop.ok("edit", "two", "--no-ssh", "ada@db1")
        #expect(try links(on: laptop) == [["bo@corp@db2"], []])
    }

    @Test func aLinkSurvivesANewKeyAndDoesNotReviveARemovedAccount() throws {
        try laptop.ok("edit", "one", "--ssh", "ada@db1")
        try laptop.ok("add", "-", "--replace", "one", input: uri("x", key: "ONSWG4TFORZWK3DG"))
        #expect(try links(on: laptop) == [["ada@db1"], []])

        try laptop.ok("remove", "SSH:one", "--yes")
        try laptop.ok("edit", "two", "--ssh", "ada@db1")
        #expect(try links(on: laptop) == [["ada@db1"]])
        try laptop.ok("restore", "SSH:one")
        #expect(try links(on: laptop) == [[], ["ada@db1"]])
    }

    @Test func ofTwoLinksMadeApartTheLaterHoldsEverywhere() throws {
        let desktop = try Machine(vault: false)
        let folder = laptop.home.path + "/shared"
        for machine in [laptop, desktop] {
            try machine.ok("sync", folder)
            try machine.ok("sync", "--off")
        }
        try laptop.ok("edit", "one", "--ssh", "ada@db1")
        desktop.clock.set(desktop.clock.now.plus(60))
        try desktop.ok("edit", "two", "--ssh", "ada@db1")

        try desktop.ok("sync", folder)
        #expect(try laptop.ok("sync", folder).errors.contains(text: "ada@db1 left SSH:one"))
        for machine in [laptop, desktop] { #expect(try links(on: machine) == [[], ["ada@db1"]]) }

        try laptop.ok("edit", "two", "--no-ssh", "ada@db1")
        #expect(try links(on: desktop) == [[], []])
    }
}
