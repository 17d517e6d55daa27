import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

struct RecoveryTests {
    private let machine: Machine
    private let paper: String
    private var folder: String { machine.home.path + "/shared" }

    init() throws {
        machine = try Machine(accounts: [uri("Fern:ada"), uri("counter", type: "hotp")])
        paper = try machine.ok("recovery", "new").output
    }

    /// With no passphrase at hand. On success, the machine's passphrase is `recovered`.
    private func use(_ key: String, on machine: Machine, _ words: String...) throws -> Sandbox.Outcome {
        let outcome = try machine.runLocked(
            ["recovery", "use"] + words + [
                "--recovery-key-file", machine.home.write("paper", key), "--new-passphrase-file",
                machine.home.write("next", "recovered"),
            ])

        if outcome.status == 0 { try machine.usePassphrase("recovered") }
        return outcome
    }

    private func passwd(_ machine: Machine, to passphrase: String) throws {
        try machine.ok("passwd", "--new-passphrase-file", machine.home.write("next", passphrase))
        try machine.usePassphrase(passphrase)
    }

    @Test func theKeyIsAloneOnStandardOutputAndItsDateNeedsNoPassphrase() throws {
        #expect(paper.utf8.count == 40)
        #expect(paper.hasSuffix("\n"))

        machine.passphraseFile = nil
        #expect(try machine.ok("recovery").output.contains(text: "made on Fri 15 Jan"))
        #expect(try machine.ok("recovery", "--json").column("made") == ["2027-01-15T08:00:00Z"])
    }

    @Test func itOutlivesChangesOfPassphraseAndItsOwnUse() throws {
        let code = try machine.ok("code", "counter").output
        for passphrase in ["second", "forgotten"] { try passwd(machine, to: passphrase) }
        for _ in 0..<2 { #expect(try use(paper, on: machine).status == 0) }

        #expect(try machine.labels() == ["Fern:ada", "counter"])
        #expect(try machine.ok("code", "counter").output != code)
        #expect(try machine.ok("backups", "--json").column("state") == ["good"])
        try machine.usePassphrase("forgotten")
        #expect(try machine.run("list").failed(3, saying: "`checkem recovery use`"))
    }

    @Test func aSlipIsToldFromAWrongKeyAndNeitherChangesAnything() throws {
        let before = try machine.home.bytes(machine.home.vault)
        let slip = (paper.hasPrefix("A") ? "C" : "A") + paper.dropFirst()

        #expect(try use(slip, on: machine).failed(3, saying: "typo"))
        #expect(try use(String(utf8: RecoveryKey().text), on: machine).failed(3, saying: "typed correctly"))
        #expect(try !use(slip, on: machine).errors.contains(text: String(paper.dropFirst(5).prefix(9))))
        #expect(try machine.home.bytes(machine.home.vault) == before)
    }

    @Test(arguments: ["new", "remove"])
    func anEndedKeyOpensNoFileOnAnyMachineThatHasSynced(command: String) throws {
        let other = try Machine(vault: false)
        for each in [machine, other] { try each.ok("sync", folder) }
        try machine.ok("recovery", command)
        #expect(try other.ok("list").errors.contains(text: "no longer opens this vault"))

        let key = try RecoveryKey(typed: .init(paper.utf8))
        let own = try [machine, other].map { $0.home.vaultFile() }.flatMap {
            try [$0.read()] + $0.backups.all.map { try $0.read() }
        }
        #expect(try (own + machine.home.syncFiles(in: folder)).allSatisfy { (try? $0.open(with: key)) == nil })
        #expect(try use(paper, on: other).status == 3)
    }

    @Test(arguments: ["rm vault", "truncate -s 99 vault"])
    func aLostVaultComesBackFromItsBackups(harm: String) throws {
        try machine.home.shell("cd data/checkem; \(harm)")

        let outcome = try use(paper, on: machine)
        #expect(outcome.status == 0)
        #expect(outcome.errors.contains(text: "vault.damaged-1") == (harm != "rm vault"))
        #expect(try machine.labels() == ["Fern:ada", "counter"])
    }

    @Test func aNewMachineStartsFromTheFolderAfterAChangeOfPassphraseElsewhere() throws {
        let second = try Machine(vault: false)
        for each in [machine, second] { try each.ok("sync", folder) }
        try passwd(second, to: "forgotten")
        try second.ok("add", "-", input: uri("later"))
        try machine.ok("add", "-", input: uri("meanwhile"))

        let third = try Machine(vault: false)
        try third.usePassphrase("a guess")
        #expect(try third.run("sync", folder).failed(3, saying: "`checkem recovery use \(folder)`"))
        #expect(try use(paper, on: third, folder).status == 0)
        #expect(try third.labels().sorted() == ["Fern:ada", "counter", "later"])

        for each in [second, machine] { _ = try each.run("sync", "--file-passphrase-file", third.home.path + "/next") }
        try machine.usePassphrase("recovered")
        #expect(try third.labels().contains("meanwhile"))
        #expect(try machine.labels() == third.labels())
    }

    @Test func aMachineThatHasNotHeardOfTheKeyPointsToTheFolder() throws {
        let other = try Machine(vault: false)
        for each in [machine, other] { try each.ok("sync", folder) }
        let newer = try machine.ok("recovery", "new").output

        #expect(try use(newer, on: other).failed(3, saying: "it opens a file in \(folder)"))
        try other.home.shell("mv data/checkem/vault safe")
        #expect(try use(newer, on: other, folder).status == 0)
        #expect(try other.labels().count == 2)
    }

    @Test func oneThatIsCutShortGoesOnSyncingAndSaysHowToFinish() throws {
        try machine.ok("sync", folder)
        let own = try #require(machine.home.ownSyncFile)
        let obstacles = "data/checkem/vault.backups/.backup.tmp shared/.\(own).tmp"
        try machine.home.shell("mkdir \(obstacles)")
        #expect(try use(paper, on: machine).errors.contains(text: "run `checkem recovery use` again"))
        try machine.home.shell("rmdir \(obstacles)")

        #expect(try machine.ok("list").errors.contains(text: "run it again"))
        #expect(try machine.ok("sync", "--json").column("file") == [own])
        #expect(try use(paper, on: machine).status == 0)
        #expect(try machine.ok("list").errors.isEmpty)
        #expect(try Set(machine.ok("backups", "--json").column("state")) == ["good"])
    }

    @Test func withNothingToRecoverItSaysWhereToLook() throws {
        let empty = try Machine(vault: false)
        #expect(try use(paper, on: empty).failed(1, saying: "name the sync folder"))
        #expect(try use(paper, on: empty, empty.home.path + "/run").failed(1, saying: "and none in"))
        #expect(!empty.home.vaultFile().exists)
    }

    @Test func anUnlockedVaultIsNotEnoughToChangeIt() throws {
        let home = try Sandbox(agent: true)
        try home.checkem("init", "--kdf-memory", "19")
        try home.checkem("unlock")
        #expect(try home.shell("checkem recovery new; echo $?; checkem recovery remove; echo $?").lines == ["3", "3"])
    }

    @Test func aKeyThatCouldNotBeShownIsNoSuccess() throws {
        let outcome = try machine.home.shell("checkem --passphrase-file passphrase recovery new >/dev/full")
        #expect(outcome.failed(1, saying: "the previous one still works"))
    }

    @Test(.needs(.python))
    func importAndTheIndependentScriptTakeItToo() throws {
        let other = try Machine()
        try other.ok("import", machine.home.vault, "--file-passphrase-file", other.home.write("paper", paper))
        #expect(try other.labels() == ["Fern:ada", "counter"])

        let script = "python3 \(Sandbox.project)/docs/decrypt.py data/checkem/vault"
        #expect(try machine.home.shell(script, input: paper.lowercased()).lines.count == 2)
    }

    @Test func doctorNotesAMissingKeyAndAVaultOnOneDisk() throws {
        let statuses = { () -> [String] in
            try machine.run("doctor", "--json").rows.filter { ["recovery", "copies"].contains($0["check"]) }
                .compactMap { $0["status"].string }
        }
        #expect(try statuses() == ["ok", "note"])

        try machine.ok("recovery", "remove")
        for each in [machine, try Machine(vault: false)] { try each.ok("sync", folder) }
        #expect(try statuses() == ["note", "ok"])
        try machine.usePassphrase("wrong")
        #expect(try !machine.run("list").errors.contains(text: "recovery"))
    }

    @Test(.needs(.tmux))
    func initOffersAKeyOnATerminalAndItCanBeTypedBack() throws {
        let home = try Sandbox()
        let pane = try Pane.bash(in: home)
        try pane.enter("checkem init --kdf-memory 19", expecting: "New " + Pane.passphrasePrompt)
        try pane.enter("soon forgotten", expecting: "Once more:")
        try pane.enter("soon forgotten", expecting: "Make a recovery key, in case you forget the passphrase? [Y/n]")
        try pane.enter("", expecting: "Enter closes this, and leaves nothing behind.")

        let key = try #require(pane.screen.components(separatedBy: "\n").first)
        try pane.enter("", expecting: "[0]$")
        #expect(!pane.everything.contains(text: key))
        try pane.enter(
            "clear; checkem recovery use --new-passphrase-file ~/passphrase",
            expecting: "checkem recovery key (hidden):")
        try pane.type(String(key.dropLast()), "Enter")
        try pane.wait(for: "that has 31. Try again.\ncheckem recovery key (hidden):")
        try pane.enter(key, expecting: "[0]$")
        #expect(!pane.screen.contains(text: key))
        #expect(try home.checkem("recovery").output.contains(text: "is a recovery"))
    }

    @Test(.needs(.tmux))
    func aNewKeyThatALockTakesOffTheScreenLeavesThePreviousOneWorking() throws {
        let home = machine.home
        try machine.ok("recovery", "new")
        let pane = try Pane.bash(in: home)
        try pane.enter(
            "checkem --passphrase-file passphrase recovery new",
            expecting: "Enter closes this, and leaves nothing behind.")

        try home.checkem("lock")
        try pane.wait(forLastLine: "[1]$")
        #expect(pane.screen.contains(text: "so does the previous one"))
        #expect(try home.checkem("recovery", "--json").column("count") == ["2"])
    }

    @Test(.needs(.age))
    func ageCanHoldThePassphrase() throws {
        let outcome = try machine.home.shell(
            """
            age-keygen -o ~/identity.txt
            read -rs p; printf '%s\\n' "$p" | age -e -i ~/identity.txt -o ~/passphrase.age; unset p
            export CHECKEM_PASSPHRASE_COMMAND='age -d -i ~/identity.txt ~/passphrase.age'
            checkem list --json | wc -l; rm identity.txt; checkem list; echo $?
            """, input: Sandbox.passphrase + "\n")
        #expect(outcome.lines == ["2", "3"])
    }
}
