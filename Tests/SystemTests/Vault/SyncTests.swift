import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

struct SyncTests {
    private let laptop: Machine
    private let desktop: Machine
    private var folder: String { laptop.home.path + "/shared" }

    init() throws {
        laptop = try Machine(accounts: [uri("Fernwood:ada"), uri("counter", type: "hotp")])
        desktop = try Machine(vault: false)
        try laptop.ok("sync", folder)
    }

    private func revisions() throws -> [String] {
        try laptop.home.syncFiles(in: folder).map(\.revision)
    }

    @Test func everythingFollowsAndOfflineChangesAllSurvive() throws {
        try desktop.ok("sync", folder)
        try laptop.home.shell("mv shared away")
        #expect(try laptop.ok("code", "fernwood").errors.contains(text: "cannot be reached"))
        try laptop.ok(
            "shell",
            input: "add '\(uri("left"))'\nsettings add any ??????\nsettings set grace 0s\ncollect\nmove counter 1\n")
        let code = try desktop.ok(
            "shell", input: "add '\(uri("right"))'\nrename fernwood Moss:bo\nsettings off quads\ncode counter\n"
        ).lines.last
        try laptop.home.shell("mv away shared")

        _ = try laptop.labels()
        #expect(try desktop.labels() == laptop.labels())
        #expect(try laptop.labels().prefix(2) == ["counter", "Moss:bo"])
        #expect(try laptop.labels().count == 4)
        #expect(try desktop.ok("settings", "--json").output == laptop.ok("settings", "--json").output)
        #expect(try desktop.ok("collection", "--json").rows.count == 2)
        #expect(try laptop.ok("code", "counter").lines.last != code)
        #expect(
            try laptop.home.shell("grep -rlE 'Moss|Fernwood|\(Samples.key)' shared; ls -A shared | wc -l").output
                == "2\n")
    }

    @Test func atRestNothingIsWritten() throws {
        try desktop.ok("sync", folder)
        _ = try laptop.labels()
        let before = try revisions() + [laptop.home.vaultFile().read().revision]
        for machine in [laptop, desktop, laptop] { try machine.ok("now") }
        #expect(try revisions() + [laptop.home.vaultFile().read().revision] == before)
    }

    @Test func aPeerWithNothingNewAndALostCacheLeaveTheVaultsBytesAlone() throws {
        try laptop.ok("add", "-", input: uri("left"))
        let before = try laptop.home.bytes(laptop.home.vault)

        try desktop.ok("sync", folder)
        #expect(try laptop.ok("sync", "--json").column("state") == ["this machine", "merged"])
        let files = try revisions()
        try laptop.home.shell("rm data/checkem/vault.sync")
        #expect(try laptop.ok("list").errors.isEmpty)

        #expect(try laptop.home.bytes(laptop.home.vault) == before)
        #expect(try revisions() == files)
    }

    @Test func halfCopiedDamagedAndOlderFilesChangeNothing() throws {
        try laptop.home.shell("cp shared/*.checkem old")
        try laptop.ok("remove", "Fernwood:ada", "--yes")
        try laptop.home.shell(
            "cd shared; cp ../old old.checkem; head -c 200 ../old >half.checkem; : >empty.checkem; mkfifo pipe.checkem")
        #expect(try laptop.labels() == ["counter"])
        #expect(try desktop.ok("sync", folder).errors.contains(text: "half.checkem"))
        #expect(try desktop.labels() == ["counter"])
    }

    @Test func aCopiedVaultFileBecomesACopyOfItsOwn() throws {
        try desktop.home.write(desktop.home.vault, bytes: laptop.home.bytes(laptop.home.vault))
        try desktop.ok("add", "-", input: uri("right"))
        #expect(try laptop.labels().contains("right"))
        #expect(try revisions().count == 2)
    }

    @Test(arguments: [Sandbox.passphrase, "another one"])
    func aVaultMadeSeparatelyIsAskedOnce(passphrase: String) throws {
        try desktop.usePassphrase(passphrase)
        try desktop.ok("init", "--kdf-memory", "19")
        try desktop.ok("add", "-", input: uri("right") + "\n" + uri("Fernwood:ada"))
        #expect(try desktop.run("sync", folder).status == (passphrase == Sandbox.passphrase ? 0 : 3))
        try desktop.ok("sync", folder, "--file-passphrase-file", laptop.home.path + "/passphrase")
        #expect(try laptop.labels().sorted() == ["Fernwood:ada", "counter", "right"])
        try laptop.ok("add", "-", input: uri("left"))
        #expect(try desktop.labels().count == 4)
    }

    @Test func aNewPassphraseReachesTheOtherMachine() throws {
        try desktop.ok("sync", folder)
        let oldKey = try laptop.home.vaultKey()
        let newFile = try laptop.home.write("new", "new one\n")
        try laptop.ok("passwd", "--new-passphrase-file", newFile)
        try laptop.usePassphrase("new one")
        try laptop.ok("add", "-", input: uri("since"))
        #expect(try desktop.ok("add", "-", input: uri("meanwhile")).errors.contains(text: "run `checkem sync`"))
        #expect(try !laptop.labels().contains("meanwhile"))
        #expect(try !desktop.labels().contains("since"))

        #expect(
            try desktop.ok("sync", "--file-passphrase-file", newFile).errors.contains(
                text: "now opens with the new one"))
        #expect(try desktop.run("list").status == 3)
        try desktop.usePassphrase("new one")
        #expect(try desktop.labels() == laptop.labels())
        #expect(try laptop.labels().contains("meanwhile"))
        let files = try laptop.home.syncFiles(in: folder)
        let backups = try [laptop, desktop].flatMap { $0.home.vaultFile().backups.all }.map { try $0.read() }
        #expect((files + backups).allSatisfy { $0.kdf != oldKey.kdf })
    }

    @Test func offStopsItAndLeavesTheFolder() throws {
        let before = try revisions()
        try laptop.ok("sync", "--off")
        try laptop.ok("add", "-", input: uri("private"))
        #expect(try revisions() == before)
        #expect(before.count == 1)
        #expect(try laptop.run("sync").failed(1, saying: "does not sync yet"))
    }

    @Test func restoringAnOldBackupDoesNotOverwriteANewerSyncFile() throws {
        try laptop.home.shell("cp -r data/checkem/vault.backups saved")
        try laptop.ok("add", "-", input: uri("newest"))
        try laptop.home.shell("rm -r data/checkem/vault*; mv saved data/checkem/vault.backups")
        try laptop.ok("backups", "restore", "1")
        #expect(try laptop.labels().contains("newest"))
    }

    @Test func aLostVaultStartsFromItsBackupWhenThatIsAhead() throws {
        try laptop.home.shell("mv shared away")
        try laptop.ok("code", "counter")
        try laptop.home.shell("mv away shared; rm data/checkem/vault")
        try laptop.ok("sync", folder)
        #expect(try laptop.ok("list", "--json").column("counter") == ["null", "1"])
    }

    @Test func anUnlockedVaultIsNotEnoughToJoinAStrangersFolder() throws {
        let home = try Sandbox(agent: true)
        try home.write("passphrase", "the victim's own\n")
        try home.checkem("init", "--kdf-memory", "19")
        try home.checkem("unlock")
        #expect(
            try home.shell("checkem sync \(folder) --file-passphrase-file \(laptop.home.path)/passphrase").status == 3)
        #expect(try revisions().count == 1)
    }

    @Test func passwdRetiresEveryKeyThatTheOldPassphraseLedTo() throws {
        try desktop.ok("init", "--kdf-memory", "19")
        try laptop.home.shell("mv shared away")
        try desktop.ok("sync", folder)
        try laptop.home.shell("mv away/* shared")
        for machine in [laptop, desktop] { try machine.ok("sync") }
        let newFile = try laptop.home.write("new", "new one\n")
        #expect(try laptop.ok("passwd", "--new-passphrase-file", newFile).errors.contains(text: "stay as they were"))
        #expect(
            try desktop.ok("sync", "--file-passphrase-file", newFile).errors.contains(
                text: "now opens with the new one"))
        #expect(Set(try laptop.home.syncFiles(in: folder).map(\.kdf)).count == 1)
    }

    @Test func aFolderThatDoesNotExistYetIsMade() throws {
        try laptop.ok("sync", laptop.home.path + "/Sync/checkem")
        #expect(try laptop.home.shell("ls Sync/checkem").lines.count == 1)
    }
}
