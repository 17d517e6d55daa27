import Support
import TestSupport
import Testing

@testable import Shell
@testable import TestKit

/// What a merge replaces or takes away is told once, and what it adds is not.
struct MergeNoticeTests {
    private let laptop: Machine
    private let desktop: Machine

    init() throws {
        laptop = try Machine(accounts: [uri("Fern:ada"), uri("Moss:bo", type: "hotp"), uri("Gone:cy", key: "MFRGG")])
        try laptop.ok("edit", "fern", "--alias", "f", "--group", "Work")
        try laptop.ok("note", "fern", "--set", input: "rescue")
        try laptop.ok("remove", "Gone:cy", "--yes")
        try laptop.ok("settings", "set", "grace", "1m")

        desktop = try Machine(vault: false)
        for machine in [laptop, desktop, laptop] { try machine.ok("sync", laptop.home.path + "/shared") }
        desktop.clock.pass(60)
    }

    @Test(arguments: [
        ("remove Fern:ada --yes", "removed Fern:ada"), ("remove Fern:ada --yes --purge", "purged Fern:ada"),
        ("remove Gone:cy --yes --purge", "purged Gone:cy"), ("restore gone", "Gone:cy, which undoes the removal"),
        ("rename fern Oak:ada", "renamed Fern:ada to Oak:ada"), ("edit fern --alias g", "Fern:ada from f to g"),
        ("edit fern --ungroup work", "Fern:ada left Work"), ("edit fern --digits 8", "or counter of Fern:ada"),
        ("edit moss --counter 7", "or counter of Moss:bo"), ("note fern --clear", "replaced the note of Fern:ada"),
        ("note fern --clear --purge", "purged the earlier notes of Fern:ada"), ("move moss 1", "the order"),
        ("settings set grace 2m", "these settings: grace"),
    ])
    func aChangeThatReplacesSomethingIsToldOnce(line: String, words: String) throws {
        #expect(try desktop.run(line.components(separatedBy: " ")).status == 0)
        #expect(try laptop.ok("list").errors.contains(text: words))
        #expect(try laptop.ok("list").errors == "")
    }

    @Test func additionsAreNotNews() throws {
        try desktop.ok("add", "-", input: uri("Reed:di"))
        try desktop.ok("note", "moss", "--set", input: "first")
        try desktop.ok("edit", "moss", "--alias", "m", "--group", "Home")
        try desktop.ok("code", "moss")
        try desktop.ok("settings", "set", "bell", "on")
        #expect(try laptop.ok("list").errors == "")
    }

    @Test func aLabelThatGoesToAnotherKeyIsToldBeforeItsCode() throws {
        try desktop.ok("remove", "Fern:ada", "--yes")
        try desktop.ok("add", "-", input: uri("Fern:ada", key: "MFRGGZDF"))
        #expect(try laptop.ok("code", "fern").errors.contains(text: "another key's codes are given for Fern:ada"))
    }

    @Test func anOpenShellTellsWhatItMergesBetweenCommands() throws {
        try laptop.inShell { shell in
            #expect(shell.run("list") == .success)
            try desktop.ok("remove", "Fern:ada", "--yes")
            laptop.clock.pass(61)
            #expect(shell.news() == [" Another machine removed Fern:ada (alias f)."])
        }
    }
}
