import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit

/// An account keeps all that it has when its site is set up again, and its old key gives no code.
struct OldKeyTests {
    private static let old = uri("GitHub:ada", key: BinaryText.base32.text("the first github key".utf8))
    private static let new = uri("GitHub:ada", key: BinaryText.base32.text("the later github key".utf8))

    private let machine: Machine

    init() throws {
        machine = try Machine(accounts: [Self.old, uri("Moss:bo")])
        try machine.ok("edit", "github", "--alias", "gh", "--group", "Work")
        try machine.ok("note", "gh", "--set", input: "rescue 1111")
    }

    private func code(of uri: String) throws -> [String] {
        [try Account(uri: uri).generator.code(at: machine.clock.now)?.text ?? ""]
    }

    private func restorable() throws -> [String] { try machine.ok("restore", "--json").column("account") }

    @Test func aNewKeyTakesOverEverythingAndRestoringSwapsTheTwo() throws {
        try machine.ok("add", "-", "--replace", "gh", input: Self.new)

        for uri in [Self.new, Self.old, Self.new] {
            for name in ["gh", "work", "GitHub:ada"] { #expect(try machine.ok("code", name).lines == code(of: uri)) }
            #expect(try machine.labels() == ["GitHub:ada", "Moss:bo"])
            #expect(try machine.ok("note", "gh").lines == ["rescue 1111"])
            #expect(try machine.ok("export", "--format", "uri", "--plaintext").lines.count == 2)
            #expect(try restorable() == ["GitHub:ada (old key)"])
            #expect(try machine.run("code", "GitHub:ada (old key)").failed(1, saying: "restore"))
            try machine.ok("restore", "GitHub:ada (old key)")
        }
    }

    @Test func theGetsOfAnOldKeyStayWithTheAccount() throws {
        let lucky = uri("Fern", key: try key(withGet: "quads", at: machine.clock.now))
        try machine.ok("add", "-", input: lucky)
        try machine.ok("collect")
        try machine.ok("add", "-", "--replace", "fern", input: uri("Other", key: "MZSXE3RAMFTWC2LO"))
        #expect(try machine.ok("show", "fern", "--json").column("finds") != ["0"])
    }

    @Test(arguments: ["add", "import", "backups"])
    func anOldKeyIsNotBroughtBack(route: String) throws {
        try machine.ok("add", "-", "--replace", "gh", input: Self.new)
        if route == "backups" {
            try machine.ok("backups", "restore", "2")
        } else {
            let outcome = try machine.run(route, "-", input: Self.old.replacingOccurrences(of: "ada", with: "other"))
            #expect(outcome.errors.contains(text: "old key of GitHub:ada"))
        }
        #expect(try machine.labels() == ["GitHub:ada", "Moss:bo"])
        #expect(try machine.ok("code", "gh").lines == code(of: Self.new))
    }

    @Test func aKeyThatIsInUseOrOneOfSeveralReplacesNothing() throws {
        #expect(try machine.run("add", "-", "--replace", "moss", input: Self.old).failed(1, saying: "already the key"))
        let both = Self.new + "\n" + uri("Reed", key: "MZSXE3RAMFTWC2LO")
        #expect(try machine.run("add", "-", "--replace", "gh", input: both).failed(1, saying: "one key"))
        #expect(try restorable().isEmpty)
    }

    @Test(arguments: [false, true])
    func aPurgeHasOneMeaning(byRemoving: Bool) throws {
        if byRemoving { try machine.ok("remove", "GitHub:ada", "--yes") }
        _ = try machine.run(["add", "-"] + (byRemoving ? [] : ["--replace", "gh"]), input: Self.new)
        #expect(try restorable() == ["GitHub:ada (old key)"])
        #expect(try machine.run("remove", "GitHub:ada", "--purge", "--yes").failed(1, saying: "old key"))

        try machine.ok("remove", "GitHub:ada", "--yes")
        #expect(try restorable() == ["GitHub:ada", "GitHub:ada (old key)"])
        try machine.ok("remove", "GitHub:ada", "--purge", "--yes")
        #expect(try restorable().isEmpty)
    }

    @Test func anOldKeyCanBePurgedByItself() throws {
        try machine.ok("add", "-", "--replace", "gh", input: Self.new)
        try machine.ok("remove", "GitHub:ada (old key)", "--purge", "--yes")
        #expect(try restorable().isEmpty)
        #expect(try machine.ok("code", "gh").lines == code(of: Self.new))
    }

    @Test func whatAnotherMachineDoesToTheOldKeyReachesTheNewOne() throws {
        let other = try Machine(vault: false)
        let shared = machine.home.path + "/shared"
        for each in [machine, other] { try each.ok("sync", shared) }
        try machine.home.shell("mv shared away")
        try machine.ok("add", "-", "--replace", "gh", input: Self.new)
        other.clock.pass(1)
        try other.ok("edit", "gh", "--alias", "hub")
        try machine.home.shell("mv away shared")

        try machine.ok("sync")
        #expect(try other.ok("sync").errors.contains(text: "GitHub:ada has a new key"))
        for each in [machine, other] {
            #expect(try each.ok("code", "hub").lines == code(of: Self.new))
            #expect(try each.labels() == ["GitHub:ada", "Moss:bo"])
        }
    }

    @Test(
        .needs(.tmux),
        arguments: [("y", ["GitHub:ada", "Moss:bo"]), ("", ["GitHub:ada", "Moss:bo", "GitHub:ada (2)"])])
    func aPersonIsAskedWhenTheLabelIsTaken(answer: String, labels: [String]) throws {
        try machine.home.write("new", Self.new)
        let pane = try Pane.bash(in: machine.home)
        try pane.type("checkem --passphrase-file passphrase add new", "Enter")
        try pane.wait(for: "Does this key replace that one? [y/N]")
        try pane.enter(answer, expecting: Pane.recoveryCodesQuestion)
        try pane.enter("", expecting: "[0]$")
        #expect(try machine.labels() == labels)
    }
}
