import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

struct BackupTests {
    @Test func theLastTwentyChangesToAccountsAreKept() throws {
        let machine = try Machine(accounts: [uri("counter", type: "hotp")])
        let lines = (1...24).map { "add '\(uri("a\($0)"))'\ncode counter\nsettings set grace \($0)s\n" }
        try machine.ok("shell", input: lines.joined())
        let backups = try machine.ok("backups", "--json")
        #expect(backups.column("accounts") == (6...25).reversed().map(String.init))
        #expect(backups.rows[0]["date"] == "2027-01-15T08:00:00Z")
    }

    @Test(arguments: ["rm vault", "truncate -s 100 vault", "head -c 500 /dev/zero >vault"])
    func aLostVaultNamesItsWayBack(harm: String) throws {
        let machine = try Machine(accounts: [uri("counter", type: "hotp")])
        try machine.ok("add", "-", input: uri("second"))
        try machine.ok("add", "-", input: uri("third"))
        let codes = try (0..<2).map { _ in try machine.ok("code", "counter").output }
        try machine.home.shell("cd data/checkem; \(harm); echo >>vault.backups/000003-*")
        #expect(try machine.run("now").failed(1, saying: "`checkem backups restore 2`"))
        #expect(try machine.ok("backups", "--json").column("state") == ["damaged", "good", "good"])

        try machine.home.shell("truncate -s -1 data/checkem/vault.backups/000003-*")
        try machine.ok("backups", "restore", "2")
        #expect(try machine.labels() == ["counter", "second"])
        #expect(try !codes.contains(machine.ok("code", "counter").output))
        #expect((FileSystem().status(machine.home.vault + ".damaged-1") != nil) == (harm != "rm vault"))
    }

    @Test func restoringAddsWhatIsMissingAndRemovesNothing() throws {
        let machine = try Machine(accounts: [uri("counter", type: "hotp"), uri("gone")])
        try machine.ok("shell", input: "remove gone --yes\nadd '\(uri("new"))'\ncode counter\nrename counter renamed\n")
        try machine.ok("backups", "restore", "4")
        #expect(try machine.labels() == ["renamed", "gone", "new"])
        #expect(try machine.ok("list", "--json").rows[0]["counter"] == 1)
    }

    @Test func initKeepsALostVaultsBackups() throws {
        let machine = try Machine(accounts: [uri("precious")])
        try machine.home.shell("rm data/checkem/vault")
        #expect(try machine.ok("init", "--kdf-memory", "19").errors.contains(text: "vault.earlier-1"))
        try machine.home.shell(
            "checkem --passphrase-file passphrase import --file-passphrase-file passphrase data/checkem/vault.earlier-1/*"
        )
        #expect(try machine.labels() == ["precious"])
    }

    @Test func passwdLeavesNothingThatTheOldPassphraseOpens() throws {
        let machine = try Machine(vault: false)
        try machine.ok("init", "--kdf-memory", "20")
        try machine.ok("add", "-", input: uri("a"))
        let oldKey = try machine.home.vaultKey()
        try machine.ok("passwd", "--new-passphrase-file", machine.home.write("new", "new one\n"))
        #expect(try machine.run("list").status == 3)
        try machine.usePassphrase("new one")
        #expect(try machine.ok("backups", "--json").column("accounts") == ["1"])
        let newKey = try machine.home.vaultKey("new one")
        #expect(newKey.bytes != oldKey.bytes)
        #expect(newKey.kdf.kibibytes == oldKey.kdf.kibibytes)
    }

    @Test func oneWithAnAccountThatTheVaultHasNeverSeenIsNotPushedOut() throws {
        let machine = try Machine(accounts: [uri("first")])
        try machine.ok("add", "-", input: uri("only here"))
        try machine.home.shell("rm data/checkem/vault")
        try machine.ok("backups", "restore", "2")

        try machine.ok("shell", input: (1...21).map { "add '\(uri("a\($0)"))'\n" }.joined())
        #expect(try machine.ok("backups", "restore", "21").errors.contains(text: "Restored only here."))
    }

    @Test func eachSaysWhatItChanged() throws {
        let machine = try Machine(accounts: ["a", "b", "c"].map { uri($0) })
        try machine.ok("shell", input: "rename a d\nmove c 1\nremove b --yes\nrestore b\n")

        #expect(
            try machine.ok("backups", "--json").column("change") == [
                "restored b", "removed b", "changed the order of the accounts", "renamed a to d",
                "added a, b and 1 more",
            ])
    }

    @Test func anOldVaultFileThatIsPutBackRepeatsNoCode() throws {
        let machine = try Machine(accounts: [uri("counter", type: "hotp", "&digits=10")])
        let old = try machine.home.bytes(machine.home.vault)
        try machine.ok("add", "-", input: uri("later"))
        let used = try (0..<3).map { _ in try machine.ok("code", "counter").output }
        try machine.home.write(machine.home.vault, bytes: old)

        let outcome = try machine.ok("code", "counter")
        #expect(!used.contains(outcome.output))
        #expect(outcome.errors.contains(text: "older than its newest backup"))
        #expect(try machine.labels() == ["counter", "later"])
        #expect(try machine.ok("list").errors.isEmpty)
    }

    @Test func norDoesItWhenTheNewestBackupIsDamaged() throws {
        let machine = try Machine(accounts: [uri("counter", type: "hotp")])
        let old = try machine.home.bytes(machine.home.vault)
        let used = try machine.ok("code", "counter").output
        try machine.ok("add", "-", input: uri("later"))
        try machine.home.shell("truncate -s 99 data/checkem/vault.backups/000002-*")
        try machine.home.write(machine.home.vault, bytes: old)

        #expect(try machine.ok("code", "counter").output != used)
    }

    @Test func oneUnreadableBackupIsNamedAndHoldsUpNoOther() throws {
        let machine = try Machine(accounts: [uri("kept"), uri("doomed", key: "MFRGG")])
        try FileSystem().makeFolders(machine.home.vault + ".backups/000000-1.checkem")

        #expect(try machine.ok("remove", "doomed", "--yes", "--purge").errors.contains(text: "000000-1.checkem"))
        try machine.ok("add", "-", input: uri("later"))
        #expect(try machine.ok("backups", "--json").column("accounts") == ["2", "1", "null"])
    }

    @Test func oneFromBeforeAChangeOfPassphraseIsToldHowToCatchUp() throws {
        let machine = try Machine(accounts: [uri("counter", type: "hotp")])
        let old = try machine.home.bytes(machine.home.vault)
        let vault = try machine.home.openVault(machine.home.vaultKey())
        try vault.changeKey(to: .cheap(Sandbox.passphrase))
        _ = try vault.update { try $0.takeCounter(of: vault.contents.entries[0].id) }
        try machine.home.write(machine.home.vault, bytes: old)

        try machine.ok("add", "-", input: uri("meanwhile"))
        #expect(try machine.ok("list").errors.contains(text: "`checkem backups restore 1`"))
        #expect(try machine.ok("backups", "restore", "1").errors.contains(text: "now opens with the new one"))
        #expect(try machine.ok("list", "--json").column("counter") == ["1", "null"])
        #expect(try machine.ok("list").errors.isEmpty)
    }

    @Test(arguments: [true, false])
    func doctorFailsWhileAnOldVaultFileIsNotBackedUp(hasPassphrase: Bool) throws {
        let machine = try Machine(accounts: [uri("Fern")])
        let diagnosis = { try hasPassphrase ? machine.run("doctor") : machine.runLocked(["doctor"]) }
        let old = try machine.home.bytes(machine.home.vault)
        try machine.home.openVault(machine.home.vaultKey()).changeKey(to: .cheap(Sandbox.passphrase))
        #expect(try diagnosis().status == 0)

        try machine.home.write(machine.home.vault, bytes: old)
        let outcome = try diagnosis()
        #expect(outcome.status == 1)
        #expect(outcome.output.contains(text: "warning  backups: the newest backup is under a later passphrase"))

        try machine.ok("backups", "restore", "1")
        #expect(try diagnosis().status == 0)
    }

    @Test func aRestoredAccountNeverTakesALabelThatIsInUse() throws {
        let machine = try Machine(accounts: [uri("Fern:ada")])
        try machine.ok("shell", input: "remove Fern:ada --yes\nadd '\(uri("Fern:ada", key: "MFRGG"))'\n")
        let code = try machine.ok("code", "Fern:ada").output
        try machine.ok("backups", "restore", "3")
        #expect(try machine.labels() == ["Fern:ada"])
        #expect(try machine.ok("code", "Fern:ada").output == code)
    }

    @Test func aCounterSurvivesTwoRestoresOfOlderBackups() throws {
        let machine = try Machine(accounts: [uri("one")])
        try machine.ok("shell", input: "add '\(uri("counter", type: "hotp"))'\nadd '\(uri("three"))'\ncode counter\n")
        try machine.home.shell("rm data/checkem/vault")
        for _ in 0..<2 { try machine.ok("backups", "restore", "3") }
        #expect(try machine.ok("list", "--json").column("counter") == ["null", "1"])
    }
}
