import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

/// A machine that is not sending or receiving says so, and its remedy works.
struct SyncTroubleTests {
    private let laptop: Machine
    private let desktop: Machine
    private var folder: String { laptop.home.path + "/shared" }

    init() throws {
        laptop = try Machine(accounts: [uri("Fern:ada"), uri("counter", type: "hotp")])
        desktop = try Machine(vault: false)
        for machine in [laptop, desktop, laptop] { try machine.ok("sync", folder) }
    }

    /// What `doctor` says of sync, with no passphrase.
    private func diagnosis(_ machine: Machine) throws -> String {
        let rows = try machine.runLocked(["doctor", "--json"]).rows.filter { $0["check"] == "sync" }
        return rows.map { "\($0["status"].string ?? ""): \($0["detail"].string ?? "")" }.joined(separator: "\n")
    }

    private func path(ofFileOf machine: Machine) throws -> String {
        try folder + "/" + #require(machine.home.ownSyncFile)
    }

    @Test func syncNamesEachMachineAndWhenItLastWrote() throws {
        desktop.clock.pass(7200)
        try desktop.ok("add", "-", input: uri("later"))

        let listing = try laptop.ok("sync", "--json")
        #expect(listing.column("state") == ["this machine", "merged"])
        #expect(listing.column("machine") == [ThisProcess.hostName, ThisProcess.hostName])
        #expect(listing.column("written") == ["2027-01-15T08:00:00Z", "2027-01-15T10:00:00Z"])
        #expect(try diagnosis(laptop).hasPrefix("ok: "))
    }

    @Test func aMissingFolderIsAWarningOfDoctor() throws {
        try laptop.home.shell("mv shared away")
        #expect(try diagnosis(laptop).contains(text: "warning: the sync folder \(folder) cannot be reached"))
        #expect(try laptop.run("sync").status == 1)

        try laptop.ok("add", "-", input: uri("offline"))
        try laptop.home.shell("mv away shared")
        #expect(try diagnosis(laptop).contains(text: "does not have this machine's latest changes"))
        try laptop.ok("sync")
        #expect(try diagnosis(laptop).hasPrefix("ok: "))
    }

    @Test func anEmptyMountPointIsNotWrittenTo() throws {
        try laptop.home.shell("mv shared unmounted; mkdir shared")
        #expect(try laptop.ok("add", "-", input: uri("offline")).errors.contains(text: "is now empty"))
        #expect(try laptop.run("sync").failed(1, saying: "is now empty"))
        #expect(try laptop.home.syncFiles(in: folder).isEmpty)

        #expect(try laptop.ok("sync", folder).errors.contains(text: "started again"))
        #expect(try desktop.labels().contains("offline"))
    }

    @Test func aFolderThatCannotBeWrittenFailsSyncAndLeavesTheVaultAtRest() throws {
        // Not even root can create a file where a folder stands.
        let draft = try folder + "/." + path(ofFileOf: laptop).fileName + ".tmp"
        try FileSystem().makeFolders(draft)
        #expect(try laptop.ok("add", "-", input: uri("stuck")).errors.contains(text: "cannot write to the sync folder"))
        #expect(try laptop.run("sync").failed(1, saying: "cannot write"))

        let revision = try laptop.home.vaultFile().read().revision
        #expect(try laptop.ok("list").errors.contains(text: "cannot write"))
        #expect(try laptop.home.vaultFile().read().revision == revision)

        try laptop.home.shell("rmdir \(draft)")
        try laptop.ok("sync")
        #expect(try desktop.labels().contains("stuck"))
    }

    @Test func anotherMachinesHalfCopiedFileFailsSyncUntilThatMachineWritesItAgain() throws {
        try laptop.home.shell("truncate -s 300 \(path(ofFileOf: desktop))")
        #expect(try laptop.run("sync").failed(1, saying: "half-copied"))
        #expect(try diagnosis(laptop).contains(text: "half-copied"))

        try desktop.ok("sync")
        try laptop.ok("sync")
    }

    @Test func aMachineThatLacksTheNewPassphraseFailsAndTheOtherSaysWhoItIs() throws {
        try laptop.ok("passwd", "--new-passphrase-file", laptop.home.write("new", "new one"))
        try laptop.usePassphrase("new one")

        #expect(try laptop.ok("sync").errors.contains(text: "is still under an old passphrase"))
        #expect(try desktop.run("sync").status == 3)
        #expect(try diagnosis(desktop).contains(text: "warning: another machine syncs under a different passphrase"))
    }

    @Test func aVaultMadeApartWithTheOldPassphraseTakesTheNewOne() throws {
        let newFile = try laptop.home.write("new", "new one")
        try laptop.ok("passwd", "--new-passphrase-file", newFile)

        let apart = try Machine(accounts: [uri("apart")])
        for machine in [desktop, apart] { try machine.ok("sync", folder, "--file-passphrase-file", newFile) }
        #expect(try apart.run("list").status == 3)
        try apart.usePassphrase("new one")
        #expect(try apart.labels().count == 3)
    }

    @Test func aMovedVaultsOldFileIsRetired() throws {
        let old = try path(ofFileOf: desktop)
        try desktop.home.shell("mv data/checkem moved")
        desktop.home.environment["CHECKEM_VAULT"] = desktop.home.path + "/moved/vault"

        #expect(try desktop.labels().count == 2)
        #expect(FileSystem().status(old) == nil)
        #expect(try laptop.home.syncFiles(in: folder).count == 2)
    }

    @Test func itIsRetiredEvenIfTheFirstWriteFails() throws {
        let old = try path(ofFileOf: desktop)
        let key = try desktop.home.vaultKey()
        try desktop.home.shell("mv data/checkem moved")

        let moved = { (calls: FaultyCalls) in
            let file = VaultFile(
                path: desktop.home.path + "/moved/vault", files: FileSystem(calls: calls), clock: TestClock())
            try OpenVault(file: file, sealed: file.read(), key: key).catchUp()
        }
        try moved(FaultyCalls(.creating(in: folder)))
        #expect(FileSystem().status(old) != nil)
        try moved(FaultyCalls())
        #expect(FileSystem().status(old) == nil)
    }

    @Test(arguments: [
        "cp old data/checkem/vault", "rm data/checkem/vault; checkem --passphrase-file passphrase backups restore 2",
    ])
    func aVaultFromBeforeSyncingBeganGoesOnSyncing(rollback: String) throws {
        let machine = try Machine(accounts: [uri("early")])
        let own = machine.home.path + "/own"
        try machine.home.shell("cp data/checkem/vault old")
        try machine.ok("add", "-", input: uri("before"))
        try machine.ok("sync", own)
        try machine.ok("settings", "set", "bell", "on")
        try machine.home.shell(rollback)

        try machine.ok("add", "-", input: uri("after"))
        let sent = try machine.home.syncFiles(in: own).map { try $0.open(with: machine.home.vaultKey()).contents }
        #expect(sent.map(\.entries.count) == [3])
    }

    @Test func aRestoreReachesTheFolderAtOnce() throws {
        try laptop.ok("remove", "Fern:ada", "--yes")
        try laptop.ok("backups", "restore", "2")
        #expect(try desktop.labels().contains("Fern:ada"))

        try laptop.home.shell("mv shared away")
        try laptop.ok("add", "-", input: uri("unsent"))
        try laptop.home.shell("mv away shared; rm data/checkem/vault")
        try laptop.ok("backups", "restore", "1")
        #expect(try desktop.labels().contains("unsent"))
    }

    @Test func aPurgeNamesTheFolderThatWasLeft() throws {
        try laptop.ok("sync", laptop.home.path + "/second")
        let errors = try laptop.ok("remove", "Fern:ada", "--yes", "--purge").errors
        #expect(errors.contains(text: folder + ", where"))
        #expect(try errors.contains(text: path(ofFileOf: desktop).fileName))
    }

    @Test func theFolderIsListedOnceAndNoUnchangedFileIsRead() throws {
        let calls = FaultyCalls()
        let vault = try laptop.home.openVault(laptop.home.vaultKey(), calls: calls)
        vault.catchUp()

        // One listing is of the backups, and the one whole read is of the machine's id.
        #expect(calls.calls.count { $0 == "names" } == 2)
        #expect(calls.calls.count { $0 == "read" } <= 1)
        #expect(vault.takeWarnings().isEmpty)
        #expect(!calls.calls.contains("lock"))
    }

    @Test(arguments: [["sync"], ["list"], ["edit", "fern", "--digits", "6"], ["backups", "restore", "1"]])
    func aCommandWithNothingToDoWritesNothing(words: [String]) throws {
        let calls = FaultyCalls()
        laptop.files = FileSystem(calls: calls)

        #expect(try laptop.run(words).status == 0)
        #expect(calls.calls.filter(["write", "rename", "remove"].contains) == [])
    }

    @Test func doctorIsNotContentWhereSyncFails() throws {
        try desktop.ok("add", "-", input: uri("later"))
        try FileSystem().makeFolders(folder + "/." + path(ofFileOf: laptop).fileName + ".tmp")

        #expect(try diagnosis(laptop).hasPrefix("note: not merged yet"))
        #expect(try laptop.run("doctor").output.contains(text: "warning  sync: cannot write"))
        #expect(try diagnosis(laptop).hasPrefix("warning: "))
        #expect(try laptop.run("sync").status == 1)
    }

    @Test func filesThatWaitForAPassphraseAreNotReadAgainButStillWarn() throws {
        let machines = try (0..<3).map { _ in try Machine() }
        let folder = machines[0].home.path + "/shared"
        for machine in machines + machines { try machine.ok("sync", folder) }
        try machines[1].ok("passwd", "--new-passphrase-file", machines[1].home.write("new", "another"))
        try machines[2].ok("add", "-", input: uri("Fern"))
        let first = try machines[0].ok("list")

        // Damage before the checksum shows only if a file is read whole.
        let damage = #"for file in shared/*; do printf XXXX | dd of=$file bs=1 seek=200 conv=notrunc; done"#
        try machines[0].home.shell("cp -a shared whole; " + damage)
        #expect(first.errors.contains(text: "passphrase"))
        #expect(try machines[0].ok("list").errors == first.errors)

        try machines[0].home.shell("cp -a whole/. shared")
        for machine in [machines[2], machines[0]] {
            try machine.ok("sync", "--file-passphrase-file", machines[1].home.path + "/new")
            try machine.usePassphrase("another")
        }
        #expect(try machines[0].labels() == ["Fern"])
    }
}
