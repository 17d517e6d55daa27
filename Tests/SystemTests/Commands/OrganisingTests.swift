import Support
import TestSupport
import Testing

@testable import TestKit

/// Groups and issuers, for several accounts at once.
struct OrganisingTests {
    private let machine: Machine

    init() throws {
        let labels = ["Amazon Web:prod", "Amazon Web:dev", "Amazon:ada", "Slack:ada@amazon.test", "AWS:dev"]
        machine = try Machine(accounts: labels.map { uri($0, key: BinaryText.base32.text(("key of " + $0).utf8)) })
    }

    @Test func renamingAnIssuerLeavesOtherAccountsAndEveryCodeAlone() throws {
        let codes = try machine.ok("now", "--json").column("code")
        try machine.ok("edit", "amazon", "--all", "--issuer", "Shop")
        let said = try machine.ok("edit", "amaz", "--all", "--issuer", "AWS").errors

        #expect(try machine.labels() == ["AWS:prod", "AWS:dev (2)", "Shop:ada", "Slack:ada@amazon.test", "AWS:dev"])
        #expect(said.contains(text: "Changed Amazon Web:dev: label to AWS:dev (2)."))
        #expect(try machine.ok("now", "--json").column("code") == codes)
    }

    @Test func aBadIssuerChangesNothing() throws {
        let before = try machine.labels()
        #expect(try machine.run("edit", "web", "--all", "--issuer", uri("x")).failed(2, saying: "seems to hold a key"))
        #expect(try machine.run("edit", "web", "--all", "--issuer", String(repeating: "ab ", count: 200)).status != 0)
        #expect(try machine.run("edit", "--group", "Work").failed(2, saying: "needs ACCOUNT"))
        #expect(try machine.labels() == before)
    }

    @Test func groupsAreListedWithTheirSizes() throws {
        #expect(try machine.ok("list", "--groups").errors.contains(text: "no groups"))
        try machine.ok("edit", "dev", "--all", "--group", "work/Test")
        try machine.ok("edit", "slack", "--group", "Work", "--group", "Chat")

        let listing = try machine.ok("list", "--groups", "--json")
        #expect(listing.column("group") == ["Chat", "Work", "work/Test"])
        #expect(listing.column("accounts") == ["1", "3", "2"])
        #expect(try machine.ok("list", "--groups", "aws").lines == [" work/Test  1 account"])
    }

    @Test(.needs(.tmux))
    func tabMarksSeveralAcrossSearches() throws {
        let pane = try Pane.bash(in: machine.home)
        try pane.type("checkem --passphrase-file passphrase edit --group Work", "Enter")
        try pane.wait(for: "0 marked")

        try pane.type("", "Tab", "Tab", "Up", "Tab")
        try pane.type("slack", "Tab")
        try pane.wait(for: "2 marked")
        try pane.enter("", expecting: "[0]$")

        let grouped = try machine.ok("list", "--group", "work", "--json").column("account")
        #expect(grouped == ["Amazon Web:prod", "Slack:ada@amazon.test"])
    }

    @Test(.needs(.tmux))
    func aPersonIsAskedBeforeSeveralIssuersBecomeOne() throws {
        let pane = try Pane.bash(in: machine.home)
        try pane.type("checkem --passphrase-file passphrase edit amaz --all --issuer Shop", "Enter")
        try pane.wait(for: "2 issuers: Amazon, Amazon Web.")
        try pane.enter("", expecting: "[1]$")
        #expect(try machine.labels().first == "Amazon Web:prod")
    }
}
