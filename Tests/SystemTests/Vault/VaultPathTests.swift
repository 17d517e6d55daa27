import Support
import TestSupport
import Testing

@testable import Shell
@testable import TestKit

/// `--vault` names a backup or a sync file, or the vault's path is moved, replaced or made a link.
struct VaultPathTests {
    private static let makeLink =
        "mkdir dotfiles; mv data/checkem/vault dotfiles; ln -s ~/dotfiles/vault data/checkem; "
    private static let replaceLink = "cp --remove-destination dotfiles/vault data/checkem/vault; "

    private let machine: Machine

    init() throws { machine = try Machine(accounts: [uri("Fern:ada"), uri("Gone:bo", key: "MFRGG", type: "hotp")]) }

    @Test(arguments: ["data/checkem/vault.backups/000001-*", "shared/*"])
    func aBackupOrSyncFileIsOnlyRead(pattern: String) throws {
        try machine.ok("sync", machine.home.path + "/shared")
        try machine.home.shell("cp -r shared old")
        try machine.ok("rename", "fern", "Oak:ada")
        try machine.home.shell("cp old/* shared; mv old/* shared/0123456789abcdef.checkem; rm -r old")
        machine.home.environment["CHECKEM_AGENT"] = nil

        let outcome = try machine.home.shell(
            """
            state() { find data shared run -type f -exec md5sum {} + | sort; }
            export CHECKEM_PASSPHRASE_COMMAND='cat ~/passphrase' CHECKEM_VAULT=$(ls \(pattern) | head -1)
            before=$(state)
            checkem list --json | grep -c Fern:ada
            for line in 'code fern' 'shell' 'code gone' 'rename fern x' 'sync other' unlock; do
              checkem $line <<<list >/dev/null; echo $?
            done
            [[ $(state) == "$before" ]] && echo same
            """)
        #expect(outcome.lines == ["1", "0", "0", "1", "1", "1", "1", "same"])
        #expect(outcome.errors.contains(text: "opened only to be read"))
    }

    @Test func backupsThatStayBesideALinkAreStillKeptAndPurged() throws {
        try machine.home.shell(Self.makeLink)
        #expect(try machine.ok("remove", "Gone:bo", "--yes", "--purge").errors == "Purged Gone:bo.\n")
        #expect(try machine.ok("backups", "--json").column("accounts") == ["1"])
        #expect(try machine.home.shell("test -L data/checkem/vault && ! test -e dotfiles/vault.backups").status == 0)
    }

    @Test(arguments: ["mv", "cp"])
    func whatStaysBehindIsNamed(command: String) throws {
        try machine.home.shell("mkdir moved; \(command) data/checkem/vault moved")
        machine.home.environment["CHECKEM_VAULT"] = machine.home.path + "/moved/vault"
        let backups = machine.home.vault + ".backups"

        #expect(try machine.ok("backups").errors.contains(text: backups))
        let purge = try machine.ok("remove", "Gone:bo", "--yes", "--purge").errors
        #expect(purge.contains(text: backups))
        #expect(purge.contains(text: machine.home.vault + ",") == (command == "cp"))
        #expect(
            try machine.ok("passwd", "--new-passphrase-file", machine.home.write("new", "new")).errors.contains(
                text: backups))
    }

    static let changes: [(before: String, after: String)] = [("", makeLink), (makeLink, replaceLink)]

    @Test(arguments: changes)
    func lockReachesAnAgentFromBeforeTheChange(before: String, after: String) throws {
        machine.home.environment["CHECKEM_AGENT"] = nil
        let outcome = try machine.home.shell(
            """
            \(before) old=$(realpath data/checkem/vault); checkem unlock --passphrase-file passphrase
            \(after) checkem lock
            [[ -L $old ]] && mv dotfiles/vault "$old"
            checkem --vault "$old" list; echo $?
            """)
        #expect(outcome.errors.contains(text: "Unlocked"))
        #expect(outcome.lines == ["3"])
    }

    @Test func anOpenShellNeverWritesOverTheNewLink() throws {
        try machine.inShell { shell in
            #expect(shell.run("list") == .success)
            try machine.home.shell(Self.makeLink)
            #expect(shell.run("rename fern Oak:ada") == .success)
        }
        #expect(try machine.home.shell("test -L data/checkem/vault").status == 0)
        #expect(try machine.labels().first == "Oak:ada")
    }

    @Test(arguments: ["data/checkem/vault", "data/checkem"])
    func aLinkToNothingDoesNotInviteInit(link: String) throws {
        try machine.home.shell("rm -r data/checkem/vault.backups \(link); ln -s ~/unmounted \(link)")
        let outcome = try machine.run("list")
        #expect(outcome.failed(1, saying: "is a link to \(machine.home.path)/unmounted, which is missing"))
        #expect(!outcome.errors.contains(text: "init"))
    }

    @Test func aVaultThatWouldMergeWithItselfDoesNotSync() throws {
        try machine.home.shell("mkdir shared; mv data/checkem/vault shared/mine.checkem")
        machine.home.environment["CHECKEM_VAULT"] = machine.home.path + "/shared/mine.checkem"
        try machine.ok("rename", "fern", "Oak:ada")

        for folder in ["/shared", "/shared/mine.checkem.backups"] {
            #expect(try machine.run("sync", machine.home.path + folder).failed(1, saying: "merge it with itself"))
        }
        #expect(try machine.run("sync").failed(1, saying: "does not sync yet"))
    }
}
