import AccountText
import Basics
import OneTimeCodes
import Platform
import Support
import Testing

@testable import TestKit

/// `collect` with a real agent that has no key, and a GET that lasts all day.
struct LockedCollectTests {
    private let home: Sandbox
    private let code: String

    init() throws {
        let now = SystemClock().now
        let account = uri("Fern:ada", key: try key(withGet: "quints", at: now, period: 86400), "&period=86400")
        code = try Account(uri: account).generator.code(at: now)?.text ?? ""

        home = try Sandbox(agent: true)
        try home.checkem("init", "--kdf-memory", "19")
        try home.turnOffGets(except: "quints")
        try home.checkem("add", "-", input: account)
        try waitForPrompt(toShow: "quints")
    }

    private func waitForPrompt(toShow text: String) throws {
        try eventually("the prompt shows \(text)") { try home.shell("checkem prompt").output.hasPrefix(text) }
    }

    @Test func itSaysWhatWasCaughtButNoCodeAndTheNextOpeningRecordsIt() throws {
        #expect(try home.shell("checkem collect").lines == [" Collected one quints GET. A new card!"])
        #expect(try home.shell("checkem prompt").output.isEmpty)
        #expect(try home.shell("checkem collect").status == 3)

        let opening = try home.checkem("collection", "--json")
        #expect(opening.column("code") == [code])
        #expect(opening.errors.contains(text: "while the vault was locked"))
    }

    @Test func aClaimThatNoAccountConfirmsIsDropped() throws {
        try home.shell("checkem collect")
        try home.shell("XDG_RUNTIME_DIR= CHECKEM_AGENT=off checkem --passphrase-file passphrase edit fern --period 30")

        #expect(try home.checkem("collection", "--json").rows.isEmpty)
    }

    @Test func discreetHidesThePattern() throws {
        try home.checkem("settings", "set", "discreet", "on")
        try waitForPrompt(toShow: "GET")
        #expect(try home.shell("checkem collect").lines == [" Collected one GET. A new card!"])
    }

    @Test func aScriptThatWantsRowsStillNeedsThePassphrase() throws {
        #expect(try home.shell("checkem collect --json").status == 3)
        #expect(try home.checkem("collect", "--json").column("account") == ["Fern:ada"])
    }
}
