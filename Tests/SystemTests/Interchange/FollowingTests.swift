import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit
@testable import Vault

/// A folder of a phone's backups, and a machine that reads it.
struct FollowingTests {
    private let machine: Machine
    private var home: Sandbox { machine.home }
    private var folder: String { home.path + "/phone" }

    init() throws { machine = try Machine() }

    /// An account whose key comes from `site`.
    private static func entry(_ site: String, as label: String? = nil, type: String = "totp", _ parameters: String = "")
        -> String
    {
        uri(
            label ?? site, key: BinaryText.base32.text("the key of \(site) is this".utf8.prefix(20)), type: type,
            parameters)
    }

    /// Writes an Aegis backup of that day of January, encrypted if there is a password.
    @discardableResult
    private func backUp(day: Int, _ uris: String..., password: String? = nil) throws -> String {
        let protection =
            try password.map { ["--file-passphrase-file", try home.write("theirs", $0)] } ?? ["--plaintext"]
        let export = try Machine(accounts: uris).run(["export", "--format", "aegis"] + protection)
        return try home.write("phone/aegis-backup-2027010\(day)-120000.json", export.output)
    }

    private func follow(password: String? = nil) throws {
        let options = try password.map { ["--file-passphrase-file", try home.write("theirs", $0)] } ?? []
        let outcome = try machine.run(["import", folder, "--follow"] + options)
        try #require(outcome.status == 0, "\(outcome.errors)")
    }

    private static let namings = [
        ("aegis-backup-20261231-235959.json", "aegis-backup-20270101-000000.json"),
        ("2fas-backup-20261231235959.2fas", "2fas-backup-20270101000000.2fas"),
        ("ente-auth-manual-backup-2026-12-31_23-59-59.json", "ente-auth-daily-backup-2027-01-01_00-00-00.json"),
        ("backup-2026-12-31_235959.stratum", "backup-2027-01-01_000000.stratum"),
    ]

    @Test(arguments: namings)
    func theNewestIsKnownByItsNameAndNotByWhenItWasCopied(older: String, newer: String) throws {
        try home.write("phone/" + newer, Self.entry("New"))
        try home.write("phone/" + older, Self.entry("Old"))
        try home.write("phone/.syncthing.backup-20280101-000000.json", Self.entry("Arriving"))
        try home.write("phone/backup-20270101-000000.sync-conflict-20280101-000000-ABC.json", Self.entry("Loser"))

        try home.write("phone/github-backup-codes.txt", "1234-5678")

        #expect(try machine.ok("import", folder).errors.contains(text: newer))
        #expect(try machine.labels() == ["New"])
        #expect(try machine.run("import").failed(2, saying: "nothing is followed"))
    }

    @Test func aHalfCopiedBackupGivesWayToTheOneBefore() throws {
        try backUp(day: 1, Self.entry("Fern"))
        let newest = try backUp(day: 2, Self.entry("Fern"), Self.entry("Moss"))
        try home.write(newest, bytes: home.bytes(newest).dropLast(30))

        #expect(try machine.run("import", folder).errors.contains(text: newest.fileName))
        #expect(try machine.labels() == ["Fern"])
    }

    @Test(arguments: [["code", "moss"], ["now", "moss"], ["list", "moss"], ["show", "moss"], ["import"], ["shell"]])
    func aNewSiteArrivesWhenItIsAskedFor(words: [String]) throws {
        try backUp(day: 1, Self.entry("Fern"))
        try follow()
        try backUp(day: 2, Self.entry("Fern"), Self.entry("Moss"))

        #expect(try machine.labels() == ["Fern"])
        #expect(try machine.run(words, input: "list").failed(0, saying: "Added Moss"))
        #expect(try machine.labels() == ["Fern", "Moss"])
    }

    @Test func whatTheUserDidHereStands() throws {
        let sites = ["Fern", "Moss", "Reed", "Rush", "Sage"]
        try home.write("phone/backup.txt", sites.map { Self.entry($0) }.joined(separator: "\n"))
        try follow()
        try machine.ok("rename", "fern", "Mine")
        try machine.ok("remove", "Reed", "--yes")
        try machine.ok("remove", "Rush", "--yes", "--purge")

        try home.write(
            "phone/backup.txt", sites.dropLast().map { Self.entry($0, as: $0 + "2") }.joined(separator: "\n"))
        #expect(try machine.ok("import", "--json").column("gone") == [#"["Sage"]"#])
        #expect(try machine.labels() == ["Mine", "Moss2", "Sage"])

        try machine.ok("import", folder, "--unfollow")
        try follow()
        #expect(try machine.labels() == ["Mine", "Moss2", "Sage"])
    }

    @Test func anAccountThatWasPurgedBeforeFollowingBeganStaysAway() throws {
        try machine.ok("add", "-", input: Self.entry("Fern", as: "Typed"))
        try machine.ok("remove", "Typed", "--yes", "--purge")
        try backUp(day: 1, Self.entry("Fern"), Self.entry("Moss"))
        try follow()
        #expect(try machine.labels() == ["Moss"])

        try machine.ok("import", folder)
        #expect(try machine.labels() == ["Moss", "Fern"])
    }

    private func code(of site: String) throws -> String {
        try Account(uri: Self.entry(site)).generator.code(at: machine.clock.now)?.text ?? ""
    }

    @Test(arguments: [
        ["code", "fe"], ["code", "Fern"], ["code", "work"], ["now", "--json"],
        ["pick", "--menu", "head -1", "--print"],
    ])
    func aSiteThatIsSetUpAgainGivesItsNewCodeAtOnce(words: [String]) throws {
        try backUp(day: 1, Self.entry("Fern"), Self.entry("Moss"))
        try follow()
        try machine.ok("edit", "fern", "--alias", "fe", "--group", "work")
        try backUp(day: 2, Self.entry("Moss"), Self.entry("Again", as: "Fern"))

        let outcome = try machine.run(words)
        #expect(try outcome.output.contains(text: code(of: "Again")))
        // Nobody sees what is said behind a desktop's menu, so that news waits for the next command.
        let next = try machine.ok("list")
        #expect((words[0] == "pick" ? next : outcome).errors.contains(text: "Fern has a new key"))
        #expect(try machine.ok("list").errors.isEmpty)
        #expect(try machine.labels() == ["Fern", "Moss"])
        #expect(try machine.ok("restore", "--json").column("account") == ["Fern (old key)"])
    }

    @Test func aPhoneThatIsRestoredFromAnOldBackupDoesNotBringTheOldKeyBack() throws {
        try backUp(day: 1, Self.entry("Fern"))
        try follow()
        try backUp(day: 2, Self.entry("Again", as: "Fern"))
        try machine.ok("import")
        try backUp(day: 3, Self.entry("Fern"))

        let outcome = try machine.ok("code", "fern")
        #expect(try outcome.lines == [code(of: "Again")])
        #expect(outcome.errors.contains(text: "old key of Fern"))
    }

    @Test(arguments: ["aegis-backup-20290101-120000.json", "aegis-backup-20270101-230000.json"])
    func whatArrivesLaterIsLaterWhateverItsName(first: String) throws {
        try home.write("phone/" + first, Self.entry("Fern"))
        try follow()
        try backUp(day: 1, Self.entry("Again", as: "Fern"))
        #expect(try machine.ok("code", "fern").lines == [code(of: "Again")])
    }

    @Test(arguments: ["(Konfliktkopie von Ada 2027-01-03)", "(copie en conflit)", "(1)"])
    func aConflictCopyInAnyLanguageIsNotRead(bracket: String) throws {
        try backUp(day: 2, Self.entry("Fern"))
        try follow()
        try home.write("phone/aegis-backup-20270102-120000 \(bracket).json", Self.entry("Stale", as: "Fern"))
        #expect(try machine.ok("code", "fern").lines == [code(of: "Fern")])
    }

    @Test func aVaultThatIsRebuiltFromAnOlderBackupReadsThePhoneAgain() throws {
        try backUp(day: 1, Self.entry("Fern"))
        try follow()
        try backUp(day: 2, Self.entry("Again", as: "Fern"))
        try machine.ok("import")
        try home.shell("rm data/checkem/vault")

        try machine.ok("backups", "restore", "2")
        #expect(try machine.ok("code", "fern").lines == [code(of: "Again")])
        #expect(try machine.labels() == ["Fern"])
    }

    @Test(arguments: [entry("Again", as: "Fern"), entry("Fern", "&digits=8")], [false, true])
    func machinesThatStartApartEndWithOneAccount(newer: String, newerSyncsFirst: Bool) throws {
        let other = try Machine()
        try backUp(day: 1, Self.entry("Fern"))
        try follow()
        try machine.ok("edit", "fern", "--alias", "fe")
        other.clock.pass(30)
        machine.clock.pass(30)
        let file = try other.home.write("phone/aegis-backup-20270102-120000.json", newer)
        try home.shell(#"touch -d @1799990000 phone/*; touch -d @1800000020 "$1""#, [file])
        try other.ok("import", file.folder, "--follow")

        let order = newerSyncsFirst ? [other, machine] : [machine, other]
        for each in order + order { try each.ok("sync", home.path + "/shared") }
        let expected = try Account(uri: newer).generator.code(at: machine.clock.now)?.text
        for each in order {
            #expect(try each.labels() == ["Fern"])
            #expect(try each.ok("code", "fe").lines.first == expected)
        }
    }

    @Test func oneKeyThatIsInABackupTwiceIsOneAccountWithTheHigherCounter() throws {
        let entries = [40, 3].map { Self.entry("Token", as: "Token\($0)", type: "hotp", "&counter=\($0)") }
        try home.write("phone/backup.txt", entries.joined(separator: "\n"))
        try follow()
        #expect(try machine.ok("list", "--json").column("counter") == ["40"])
    }

    @Test(.needs(.tmux), arguments: ["code fern", "pick --print mos"])
    func slowReadingShowsProgressAndEscSkipsIt(command: String) throws {
        try backUp(day: 1, Self.entry("Fern"), password: "sésame")
        try follow(password: "sésame")
        // Only gpg can tell that this is no message, and this gpg takes its time.
        try home.write("phone/aegis-backup-20270102-120000.json", "-----BEGIN PGP MESSAGE-----\n")
        try home.write("bin/gpg", "#!/bin/sh\nexec sleep 20\n")
        try home.shell("chmod +x bin/gpg")

        let pane = try Pane.bash(in: home)
        try pane.type("PATH=~/bin:$PATH checkem --passphrase-file passphrase " + command, "Enter")
        try pane.wait(for: "Esc skips it")
        try pane.type("", "Escape")
        if command.hasPrefix("pick") {
            try pane.wait(for: "Esc cancel")
            try pane.type("", "Escape")
        }
        try pane.wait(for: "a code may be out of date")
    }

    @Test func aCounterOnlyGoesForward() throws {
        try backUp(day: 1, Self.entry("Token", type: "hotp", "&counter=5"))
        try follow()
        for _ in 1...3 { try machine.ok("code", "token") }

        for (day, theirs, expected) in [(2, 6, "8"), (3, 20, "21")] {
            try backUp(day: day, Self.entry("Token", type: "hotp", "&counter=\(theirs)"))
            try machine.ok("import")
            #expect(try machine.ok("list", "--json").column("counter") == [expected])
        }
    }

    enum Trouble: String, CaseIterable {
        case missing = "put it back"
        case empty = "no backup in it"
        case halfCopied = "20270102"
        case huge = "32 MiB"
        case newPassword = "--follow"
    }

    @Test(arguments: Trouble.allCases)
    func aPathThatCannotBeReadChangesNothingAndIsToldOnce(trouble: Trouble) throws {
        try backUp(day: 1, Self.entry("Fern"), password: "sésame")
        try follow(password: "sésame")
        let newest = try backUp(day: 2, Self.entry("Moss"), password: trouble == .newPassword ? "other" : "sésame")

        switch trouble {
        case .missing: try home.shell("rm -r phone")
        case .empty: try home.shell("rm phone/*")
        case .halfCopied: try home.shell(#"truncate -s 300 "$1""#, [newest])
        case .huge: try home.shell(#"truncate -s 5G "$1""#, [newest])
        case .newPassword: break
        }

        let shell = try machine.run("shell", input: "code moss\ncode moss\ncode fern\n")
        #expect(shell.errors.split(separator: "\n").count { String($0).contains(text: "cannot follow") } == 1)
        #expect(shell.lines.map(\.count) == [6])
        #expect(try machine.run("import").failed(1, saying: trouble.rawValue))
        #expect(try machine.labels() == ["Fern"])

        let findings = try machine.run("doctor", "--json").rows.filter { $0["check"] == "follow" }
        #expect(findings.map { $0["status"].string } == ["warning"])
    }

    @Test func aListThatIsCutInsideAKeyAddsNoAccount() throws {
        let whole = Self.entry("Fern") + "\n" + Self.entry("Moss")
        try home.write("phone/backup.txt", whole)
        try follow()
        try home.write("phone/backup.txt", String(whole.dropLast(16)))

        #expect(try machine.run("import").failed(1, saying: "cut short"))
        #expect(try machine.labels() == ["Fern", "Moss"])
    }

    @Test(arguments: [2, 11, 27])
    func aListThatIsCutInsideALineChangesNothing(cut: Int) throws {
        try home.write("phone/backup.txt", Self.entry("Fern") + "\n")
        try follow()
        try home.write(
            "phone/backup.txt", String((Self.entry("Fern") + "\n" + Self.entry("Moss", "&period=60\n")).dropLast(cut)))

        #expect(try machine.run("import").failed(1, saying: "half copied"))
        #expect(try machine.labels() == ["Fern"])
    }

    @Test func followingAgainNeverFallsBackToAnOlderBackup() throws {
        try backUp(day: 1, Self.entry("Old", as: "Fern"))
        let second = try backUp(day: 2, Self.entry("New", as: "Fern"))
        try follow()
        try home.write(second, "{")

        #expect(try machine.run("import", folder, "--follow").status == 1)
        #expect(try machine.labels() == ["Fern"])
    }

    @Test func newParametersNeitherUndoAPurgeNorMissARemovedAccount() throws {
        try backUp(day: 1, Self.entry("Fern"), Self.entry("Moss"))
        try machine.ok("import", folder)
        try machine.ok("remove", "Moss", "--yes", "--purge")
        try follow()
        try machine.ok("remove", "Fern", "--yes")

        try backUp(day: 2, Self.entry("Fern", "&digits=8"), Self.entry("Moss", "&digits=8"))
        try machine.ok("import")
        try machine.ok("restore", "Fern")
        #expect(try machine.ok("list", "--json").column("digits") == ["8"])
    }

    @Test func aLinkIsFollowedToEachNewFileWhateverItsTime() throws {
        try home.write("one", Self.entry("Fern"))
        try home.write("two", Self.entry("Fern", as: "Renamed"))
        try home.shell("touch -d 2001-01-01 two; ln -s one phone")
        try follow()
        try home.shell("ln -sf two phone")

        try machine.ok("import")
        #expect(try machine.labels() == ["Renamed"])
        try machine.ok("import", folder, "--unfollow")
    }

    @Test func thePasswordStaysOnThisMachineAndGoesWithUnfollow() throws {
        let password = "open sesame"
        let stored = BinaryText.hex.text(password.utf8)
        try backUp(day: 1, Self.entry("Fern"), password: password)
        try machine.ok("sync", home.path + "/shared")
        try follow(password: password)
        try backUp(day: 2, Self.entry("Fern"), Self.entry("Moss"), password: password)
        try machine.ok("code", "moss")

        let holders = { (folder: String) in
            try home.shell(#"find ~/$1 -type f"#, [folder]).lines.filter { path in
                guard let sealed = try? VaultFile(path: path, files: FileSystem(), clock: TestClock()).read() else {
                    return false
                }
                return try sealed.open(with: home.vaultKey()).vault.local.followed.contains { $0.password != nil }
            }
        }
        #expect(try holders("data").count > 1)
        #expect(try home.syncFiles(in: home.path + "/shared").count == 1)
        #expect(try holders("shared").isEmpty)
        for words in [["export", "--format", "aegis", "--plaintext"], ["import"], ["import", "--json"], ["doctor"]] {
            let outcome = try machine.run(words)
            #expect(![password, stored].contains(where: (outcome.output + outcome.errors).contains(text:)))
        }

        try machine.ok("import", folder, "--unfollow")
        #expect(try holders("data").isEmpty)
        #expect(try machine.labels() == ["Fern", "Moss"])
    }

    @Test func twoSyncedMachinesEndWithOneOfEach() throws {
        let other = try Machine()
        try backUp(day: 1, Self.entry("Fern"))
        try follow()
        try backUp(day: 2, Self.entry("Fern", as: "Renamed"), Self.entry("Moss"))
        try other.ok("import", folder, "--follow")

        for each in [other, machine, other] { try each.ok("sync", home.path + "/shared") }
        #expect(try machine.labels().sorted() == ["Moss", "Renamed"])
        #expect(try other.labels() == machine.labels())
    }

    @Test func aDryRunNeitherAddsNorFollows() throws {
        try backUp(day: 1, Self.entry("Fern"))
        #expect(try machine.ok("import", folder, "--follow", "--dry-run").output.contains(text: "1 added"))
        #expect(try machine.labels().isEmpty)
        #expect(try machine.run("import").status == 2)
    }

    @Test(.needs(.tmux))
    func aPersonGetsASummaryOfALargeImport() throws {
        var random = SeededRandom(seed: 1)
        try home.write("list", random.uris(30) + Self.entry("Clash", as: "Site3:ada"))
        let pane = try Pane.bash(in: home)
        try pane.type("checkem --passphrase-file passphrase import list", "Enter")
        try pane.wait(for: "31 added")

        #expect(pane.screen.contains(text: "Site3:ada (2)"))
        #expect(!pane.screen.contains(text: "Site4"))
    }

    @Test(.needs(.tmux))
    func thePickerFindsASiteThatIsOnlyOnThePhone() throws {
        try backUp(day: 1, Self.entry("Fern"))
        try follow()
        try backUp(day: 2, Self.entry("Fern"), Self.entry("Moss"))

        let pane = try Pane.bash(in: home)
        try pane.type("checkem --passphrase-file passphrase pick --print", "Enter")
        try pane.wait(for: "Fern")
        try pane.type("mos")
        try pane.wait(for: "Moss")
    }

    @Test func aNoteThatTwoMachinesReadFromDifferentBackupsStaysPurged() throws {
        let phone = try Machine(accounts: [Self.entry("Fern")])
        try phone.ok("note", "fern", "--set", input: "rescue 1111")
        let backup = try phone.ok("export", "--format", "aegis", "--plaintext").output
        let other = try Machine(vault: false)
        let shared = home.path + "/shared"
        for each in [machine, other] { try each.ok("sync", shared) }

        for (each, day) in [(machine, 1), (other, 2)] {
            let file = try each.home.write("phone/aegis-backup-2027010\(day)-120000.json", backup)
            try each.home.shell("mv $1 $1.away", [shared])
            try each.ok("import", file.folder, "--follow")
            if day == 1 { try each.ok("note", "fern", "--clear", "--purge") }
            try each.home.shell("mv $1.away $1", [shared])
        }

        for each in [machine, other, machine] { try each.ok("sync") }
        for each in [machine, other] {
            #expect(try each.run("note", "fern", "--earlier").failed(1, saying: "no earlier text"))
        }
    }
}
