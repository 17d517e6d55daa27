import Accounts
import Game
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

struct FormatTests {
    private static let fixtures = Sandbox.project + "/Tests/Fixtures"

    private func sampleVault() throws -> Vault {
        try #require(
            Vault(json: JSON(parsing: Samples.vaultDocument.utf8, secretKey: "secret"), collection: StoredFinds()))
    }

    private func checksummed(_ body: some Collection<UInt8>) -> [UInt8] {
        Array(body) + Sodium.hash(Array(body), count: body.count, size: 32)
    }

    @Test func everyTruncationAndFlippedByteIsDamage() throws {
        let bytes = try SealedVault(sealing: sampleVault(), with: .cheap()).bytes
        for index in bytes.indices {
            var flipped = bytes
            flipped[index] ^= 1 << (index % 8)
            #expect(throws: VaultError.damaged) { try SealedVault(bytes: flipped) }
            #expect(throws: VaultError.damaged) { try SealedVault(bytes: Array(bytes[..<index])) }
        }
    }

    @Test func tamperingIsRefusedEvenWithTheChecksumPutRight() throws {
        let key = try VaultKey.cheap()
        let body = try SealedVault(sealing: sampleVault(), with: key).bytes.dropLast(32)
        for index in body.indices {
            var tampered = body
            tampered[index] ^= 0x10
            #expect(throws: VaultError.self) { try SealedVault(bytes: checksummed(tampered)).open(with: key) }
        }
    }

    @Test(arguments: [(11, VaultError.newerFormat(version: 9)), (12, .unreasonableCost), (19, .unreasonableCost)])
    func theHeaderIsJudgedBeforeAnyWork(offset: Int, error: VaultError) throws {
        var body = try SealedVault(sealing: Vault(), with: .cheap()).bytes.dropLast(32)
        body[offset] = 9
        #expect(throws: error) { try SealedVault(bytes: checksummed(body)) }
    }

    @Test func aFileCannotAskForMoreThan64RecoverySlots() throws {
        var vault = Vault()
        for _ in 0..<70 { vault.keep(RecoveryKey(), made: .epoch) }
        let sealed = try SealedVault(sealing: vault, with: .cheap())
        #expect(sealed.recoveryKeyDates.count == 64)

        var body = Array(sealed.bytes.dropLast(32))
        body.replaceSubrange(48..<52, with: UInt32(65 * 88).bigEndianBytes + Array(repeating: 0, count: 88))
        #expect(throws: VaultError.damaged) { try SealedVault(bytes: checksummed(body)) }
    }

    @Test func aRecoveryKeyCannotRewriteAFileForThePassphrase() throws {
        let key = try VaultKey.cheap()
        let paper = RecoveryKey()
        var vault = Vault()
        vault.keep(paper, made: .epoch)
        let sealed = try SealedVault(sealing: vault, with: key)
        let parts = try #require(sealed.parts)
        let dataKey = try #require(parts.recoverySlots[0].dataKey(with: paper.pair))

        var body = Array(sealed.bytes.dropLast(32))
        body.replaceSubrange(
            parts.document.indices,
            with: Sodium.box(vault.json.bytes, authenticating: Array("document".utf8), key: dataKey))
        let forged = try SealedVault(bytes: checksummed(body))
        #expect(try forged.open(with: paper) == vault)
        #expect(throws: VaultError.wrongPassphrase) { try forged.open(with: key) }
    }

    @Test func whatALaterVersionWroteSurvivesARewrite() throws {
        let home = try Sandbox()
        let key = try VaultKey.cheap()
        try home.write(home.vault, bytes: SealedVault(sealing: sampleVault(), with: key).bytes)
        let vault = try home.openVault(key)
        #expect(vault.labels == ["Fern:ada"])
        #expect(vault.contents.setAsideCount == 2)
        try vault.update { try $0.rename("a", to: Label(parsing: "Moss:bo")) }
        let json = try home.openVault(key).saved.state.vault.json
        #expect(json["future"]["a"] == .number("1.5"))
        #expect(json["local"]["later"] == true)
        #expect(json["settings"]["option.later"] == [1, [1]])
        #expect(json["accounts"]["a"]["colour"] == "green")
        #expect(json["accounts"]["a"]["fields"]["icon"] == [1, "fern"])
        #expect(json["accounts"]["b"]["origin"]["algorithm"] == "SHA3")
        #expect(json["accounts"]["c"] == "garbled")
    }

    @Test func aPassphraseOpensTheVaultHoweverItWasSaved() throws {
        let machine = try Machine()
        let utf16: [UInt8] = "\u{FEFF}\(Sandbox.passphrase)\r\n".utf16.flatMap {
            withUnsafeBytes(of: $0.littleEndian, Array.init)
        }
        for bytes in [
            Array("correct horse e\u{301}te\u{301}".utf8), Array("\u{FEFF}\(Sandbox.passphrase)\r\nmore\n".utf8), utf16,
        ] {
            machine.passphraseFile = try machine.home.write("other", bytes: bytes)
            #expect(try machine.run("list").status == 0)
        }
    }

    // Each fixture was written by the first release of its format, and must never be regenerated.
    @Test(arguments: [1, 2], ["vault", "backup", "sync folder"])
    func filesOfEveryFormatOpenWhole(format: Int, kind: String) throws {
        let machine = try Machine(vault: false)
        try machine.home.shell("mkdir -p data && cp -r \(Self.fixtures)/format-\(format) data/checkem")
        if kind != "vault" { try machine.home.shell("rm data/checkem/vault") }
        if kind == "backup" { try machine.ok("backups", "restore", "1") }
        if kind == "sync folder" { try machine.ok("sync", machine.home.vault.folder + "/sync") }

        #expect(try machine.labels() == ["Café Bank:zoë", "Fern:ada", "Counter:bo", "Steam:cy"])
        #expect(
            try machine.ok("now", "--at", "@59", "--json").column("code") == ["90693936", "287082", "null", "PV9M4"])
        #expect(try machine.ok("code", "counter").output == "359152\n")
        #expect(try machine.ok("list", "--json").rows[1]["groups"] == ["Work"])
        #expect(try machine.ok("restore", "--json").column("account") == ["Gone:di"])
        #expect(try machine.ok("collection", "--json").column("pattern").contains("anything"))
        #expect(try machine.ok("settings").lines.contains { $0.contains(text: "grace") && $0.contains(text: "0s") })
    }

    @Test(arguments: ["vault", "backup", "sync folder"])
    func filesWithEarlierNotesAndCalendarCardsOpenWhole(kind: String) throws {
        let machine = try Machine(vault: false)
        try machine.home.shell("mkdir -p data && cp -r \(Self.fixtures)/release-1.2.0 data/checkem")
        if kind == "sync folder" { try machine.home.shell("rm -r data/checkem/vault.backups") }
        if kind != "vault" { try machine.home.shell("rm data/checkem/vault") }
        if kind == "backup" { try machine.ok("backups", "restore", "1") }
        if kind == "sync folder" { try machine.ok("sync", machine.home.vault.folder + "/sync") }

        let contents = try machine.home.openVault(machine.home.vaultKey()).contents
        let codes = contents.entries.map { $0.generator.code(at: 59)?.text }
        #expect(
            contents.entries.map(\.label.text) == [
                "Diary:ada", "Fern:ada", "Token:cy", "GitHub:ada (2)", "Moss:bo", "GitHub:ada",
            ])
        #expect(codes == ["159030", "219927", nil, "719867", "702902", "232457"])
        #expect(contents.entries[2].generator.counter == 4)
        #expect(contents.entries[3].account.alias == "gh")
        #expect(contents.removed.map(\.label.text) == ["Gone:di"])
        #expect(contents.entries[1].account.note == "rescue 3333")
        #expect(contents.earlierNotes(of: contents.entries[1]).map(\.text) == ["rescue 2222", "rescue 1111"])
        #expect(contents.finds.map(\.code.text) == ["481230", "277773"])
        #expect(contents.finds.map(\.day?.number) == [1230, nil])
        #expect(contents.settings[.grace] == .minutes(10))

        let passwords = contents.followed.compactMap(\.password).map { String(utf8: $0) }
        #expect(passwords == (kind == "sync folder" ? [] : ["phone password"]))
    }

    @Test func aNumberedOldKeyIsPutRightWhenThePhoneIsNextRead() throws {
        let machine = try Machine(vault: false)
        try machine.home.shell("mkdir -p data && cp -r \(Self.fixtures)/release-1.2.0 data/checkem")
        // The fixture's path is not there, so the phone's folder is followed from its new place.
        let phone = machine.home.vault.folder + "/phone"
        let password = try machine.home.write("theirs", "phone password")
        try machine.ok("import", phone, "--follow", "--file-passphrase-file", password)

        #expect(try machine.labels() == ["Diary:ada", "Fern:ada", "Token:cy", "GitHub:ada", "Moss:bo"])
        #expect(try machine.ok("code", "gh", "--at", "@59").lines == ["232457"])
        #expect(try machine.ok("restore", "--json").column("account") == ["Gone:di", "GitHub:ada (old key)"])
    }

    @Test(
        .needs(.python),
        arguments: [("format-1", false, "4 4 6"), ("format-2", false, "4 4 4"), ("format-2", true, "4 4 4")])
    func theIndependentScriptReadsTheFixtures(format: String, byRecoveryKey: Bool, counts: String) throws {
        let home = try Sandbox()
        let folder = Self.fixtures + "/" + format
        let secret = byRecoveryKey ? folder + "/recovery-key" : "passphrase"

        let script =
            "for file in \(folder)/vault \(folder)/sync/*; do python3 \(Sandbox.project)/docs/decrypt.py $file <\(secret) | wc -l; done"
        #expect(try home.shell(script).lines.joined(separator: " ") == counts)
    }

    @Test func theFixturesRecoveryKeyStillWorks() throws {
        let machine = try Machine(vault: false)
        let folder = Self.fixtures + "/format-2"
        try machine.home.shell("cp -r \(folder)/sync shared")

        try machine.ok(
            "recovery", "use", machine.home.path + "/shared", "--recovery-key-file", folder + "/recovery-key",
            "--new-passphrase-file", machine.home.path + "/passphrase")
        #expect(try machine.labels().count == 4)
    }

    @Test(.needs(.python))
    func theIndependentScriptRecoversEverySecret() throws {
        let machine = try Machine(accounts: Samples.uris + [uri("Gone:di"), uri(":a:b", "&period=45")])
        try machine.ok("rename", "fern", "Moss & Co:bo")
        try machine.ok("remove", "Gone:di", "--yes")
        try machine.ok("code", "zoe")
        let recovered = try machine.home.shell(
            "python3 \(Sandbox.project)/docs/decrypt.py data/checkem/vault <passphrase"
        ).lines
        let wanted = try machine.home.openVault(machine.home.vaultKey()).contents.entries.map(\.account)
        #expect(wanted.count == 5)
        #expect(try recovered.map { try Account(uri: $0).generator } == wanted.map(\.generator))
        #expect(try recovered.map { try Account(uri: $0).label } == wanted.map(\.label))
    }
}
