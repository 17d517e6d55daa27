import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit

/// `collect` with a real agent that has no key, and a GET that lasts all day.
struct LockedCollectTests {
    private let home: Sandbox
    private let code: String

    init() throws {
        let now = FakeClock.now
        let account = uri("Fern:ada", key: try key(withGet: "quints", at: now, period: 86400), "&period=86400")
        code = try Account(uri: account).generator.code(at: now)?.text ?? ""

        home = try Sandbox(agent: true)
        try home.createVault()
        try home.turnOffGets(except: "quints")
        try home.checkem("add", "-", input: account)
        try waitForPrompt(toShow: "quints")
    }

    private func waitForPrompt(toShow text: String) throws {
        try eventually("the prompt shows \(text)") { try home.shell("checkem prompt").output.hasPrefix(text) }
    }

    @Test func itSaysWhatWasCaughtButNoCodeAndTheNextOpeningRecordsIt() throws {
        #expect(try home.shell("checkem collect").lines.first == " Caught, face down: a quints GET. A new card!")
        #expect(try home.shell("checkem prompt").output.isEmpty)
        #expect(try home.shell("checkem collect").status == 3)
        #expect(try home.shell("cat data/checkem/vault.catches/* | wc -l; grep -rl \(code) data run").lines.count == 1)

        let opening = try home.checkem("collection", "--json")
        #expect(opening.column("code") == [code])
        #expect(opening.errors.contains(text: "while the vault was locked"))
        #expect(try home.shell("ls data/checkem/vault.catches").output.isEmpty)
    }

    /// A reboot is the agent's death, and the loss of the runtime folder.
    @Test(arguments: [
        "list", "rename fern Moss", "edit fern --period 30 --digits 8", "remove Fern:ada --yes", "settings off quints",
        "passwd --new-passphrase-file passphrase --kdf-memory 20",
    ])
    func aCatchOutlivesARebootAndAChangeToTheVault(change: String) throws {
        try home.shell("checkem collect; kill -9 $1; rm -r run/*", [String(home.settledAgent())])

        // The catch is out of sight meanwhile, as it would be from another machine.
        let changed = try home.shell(
            """
            mv data/checkem/vault.catches aside
            CHECKEM_AGENT=off checkem --passphrase-file passphrase \(change) && mv aside data/checkem/vault.catches
            """)
        try #require(changed.status == 0, "\(changed.errors)")
        #expect(try home.checkem("collection", "--json").column("code").map { String($0.suffix(6)) } == [code])
    }

    @Test(.needs(.faketime), arguments: ["-3d", "+400d"])
    func aCatchOutlivesAClockThatIsWrongWhenTheVaultNextOpens(offset: String) throws {
        try home.shell("checkem collect; checkem agent stop")
        try home.shell("CHECKEM_AGENT=off faketime -f \(offset) checkem --passphrase-file passphrase list")
        #expect(try home.shell("ls data/checkem/vault.catches").output.isEmpty)
        #expect(try home.checkem("collection", "--json").column("code") == [code])
    }

    @Test func discreetHidesThePattern() throws {
        try home.checkem("settings", "set", "discreet", "on")
        try waitForPrompt(toShow: "GET")
        #expect(try home.shell("checkem collect").lines.first == " Caught, face down: a GET. A new card!")
    }

    @Test func aScriptThatWantsRowsStillNeedsThePassphrase() throws {
        #expect(try home.shell("checkem collect --json").status == 3)
        #expect(try home.checkem("collect", "--json").column("account") == ["Fern:ada"])
    }
}
