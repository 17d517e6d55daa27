import Accounts
import Commands
import Shell
import Support
import Terminal
import TestSupport
import Testing

@testable import TestKit

/// Finding, seeing, editing and annotating accounts.
struct EditTests {
    private let machine: Machine

    init() throws {
        machine = try Machine(accounts: [
            uri("AWS:acme-prod"), uri("AWS:acme-test", key: "MFRGG"), uri("Café Bank:zoë", key: "MZXW6"),
            uri("Token:ada", type: "hotp", "&counter=500"),
        ])
    }

    private func listed(_ words: String...) throws -> [String] {
        try machine.run(["list", "--json"] + words).column("account")
    }

    private func code(_ parameters: String, key: String = Samples.key, counter: Int) throws -> String {
        try Account(uri: uri("x", key: key, parameters)).generator.code(forCounter: counter) + "\n"
    }

    private func syncedMachine() throws -> Machine {
        let other = try Machine(vault: false)
        for each in [machine, other] { try each.ok("sync", machine.home.path + "/shared") }
        return other
    }

    private func apart(_ body: () throws -> Void) throws {
        try machine.home.shell("mv shared away")
        try body()
        try machine.home.shell("mv away shared")
    }

    @Test func allRegroupsEveryMatchInOneChange() throws {
        let backupCount = try machine.ok("backups", "--json").rows.count
        try machine.ok("edit", "acme", "--all", "--group", "Work")
        #expect(try listed("--group", "work") == ["AWS:acme-prod", "AWS:acme-test"])
        #expect(try machine.ok("backups", "--json").rows.count == backupCount + 1)

        try machine.ok("edit", "a", "--all", "--ungroup", "work", "--group", "Job")
        #expect(try listed("--group", "job") == ["AWS:acme-prod", "AWS:acme-test"])
        #expect(try listed("work").isEmpty)

        #expect(try machine.run("edit", "acme", "--all", "--digits", "8").failed(2, saying: "only groups"))
        #expect(try machine.run("edit", " ", "--all", "--group", "x").failed(1, saying: "no account matches"))
    }

    @Test func severalWordsMustAllBeInOneAccount() throws {
        #expect(try machine.ok("code", "PROD", "aws").output == machine.ok("code", "acme-prod").output)
        #expect(try machine.ok("show", "cafe", "zoe", "--json").column("account") == ["Café Bank:zoë"])
        #expect(try machine.run("code", "aws", "acme").failed(1, saying: "matches 2 accounts"))
        #expect(try machine.run("code", "aws", "zoe").failed(1, saying: "no account matches"))
    }

    @Test func anAliasComesBeforeAnyLabelAndCannotBeTakenTwice() throws {
        try machine.ok("edit", "acme-test", "--alias", "AWS")
        #expect(try machine.ok("show", "aws", "--json").column("account") == ["AWS:acme-test"])
        #expect(try machine.run("edit", "token", "--alias", "aws").failed(1, saying: "already stands for"))
        #expect(try machine.run("edit", "token", "--alias", "aws:acme-prod").failed(1, saying: "already stands for"))
        #expect(try machine.run("remove", "aws", "--yes").failed(1, saying: "whole label"))

        try machine.ok("edit", "aws", "--alias", "")
        #expect(try machine.ok("list", "--json").column("alias") == ["null", "null", "null", "null"])
    }

    @Test func groupsIgnoreCaseAndNarrowEveryListing() throws {
        try machine.ok("edit", "acme-prod", "--group", "Work", "--group", "Cloud")
        try machine.ok("edit", "token", "--group", "WORK")

        #expect(try machine.ok("list", "--json").rows[3]["groups"] == ["Work"])
        #expect(try listed("--group", "work") == ["AWS:acme-prod", "Token:ada"])
        #expect(try listed("work", "aws") == ["AWS:acme-prod"])
        #expect(try machine.ok("list", "token").output.hasPrefix(" 4 "))
        #expect(try machine.ok("now", "--group", "cloud", "--json").column("account") == ["AWS:acme-prod"])
        #expect(try machine.ok("export", "--format", "uri", "--plaintext", "--group", "work").lines.count == 2)
        #expect(try machine.run("now", "--group", "wrok").failed(1, saying: "did you mean Work?"))

        try machine.ok("edit", "acme-prod", "--ungroup", "cloud")
        #expect(try listed("--group", "cloud").isEmpty)
    }

    @Test func listShowsOnlyWhatIsUnusual() throws {
        try machine.ok("edit", "bank", "--digits", "8")
        let lines = try machine.ok("list").lines
        #expect(lines[0].hasSuffix("AWS:acme-prod"))
        #expect(lines[2].hasSuffix("8 digits"))
        #expect(lines[3].hasSuffix("counter 500"))
    }

    @Test(.needs(.python))
    func anEditSaysWhatChangedAndKeepsThePlaceNoteAndFinds() throws {
        try machine.ok("shell", input: "settings add any ??????\nsettings set grace 0s\ncollect\n")
        try machine.ok("note", "acme-prod", "--set", input: "kept")

        let outcome = try machine.ok("edit", "acme-prod", "--digits", "8", "--period", "60", "--algorithm", "sha256")
        #expect(
            outcome.errors.contains(text: "algorithm from SHA1 to SHA256; digits from 6 to 8; period from 30 s to 60 s")
        )
        #expect(
            try machine.ok("code", "acme-prod", "--at", "@600").output
                == code("&digits=8&algorithm=SHA256", counter: 10))
        #expect(try listed().first == "AWS:acme-prod")
        #expect(try machine.ok("note", "acme-prod").output == "kept\n")
        #expect(try machine.ok("show", "acme-prod", "--json").column("finds") == ["1"])
        #expect(
            try machine.ok("backups", "--json").column("change").first
                == "changed the parameters, offset or counter of AWS:acme-prod")

        // Neither the URI that it came from nor today's is a new account.
        let exported = try machine.ok("export", "--format", "uri", "--plaintext").output
        try machine.ok("import", "-", input: uri("AWS:acme-prod") + "\n" + exported)
        #expect(try listed().count == 4)

        let script = "python3 \(Sandbox.project)/docs/decrypt.py data/checkem/vault <passphrase"
        let recovered = try machine.home.shell(script).lines.map { try Account(uri: $0).generator }
        #expect(try recovered == exported.split(separator: "\n").map { try Account(uri: String($0)).generator })
    }

    @Test func theTypeCanBeChangedThereAndBack() throws {
        let before = try machine.ok("code", "acme-prod").output
        try machine.ok("edit", "acme-prod", "--type", "steam")
        #expect(try machine.ok("code", "acme-prod", "--at", "@59").output.count == 6)
        try machine.ok("edit", "acme-prod", "--type", "totp")
        #expect(try machine.ok("code", "acme-prod").output == before)

        // It now has the key of another HOTP account, and so must not repeat that one's codes.
        try machine.ok("edit", "acme-prod", "--type", "hotp")
        #expect(try machine.ok("code", "acme-prod").output == code("", counter: 500))
    }

    @Test(arguments: [
        "bank --digits 11", "bank --group g --counter 3", "token --alias t --period 60", "token --offset 1m",
        "bank --digits 8 --offset 25h", "bank --type steam --digits 8", "bank --alias ok --ungroup absent",
        "bank --alias -x",
        "bank --group \u{1B}[2J", "bank",
    ])
    func aBadValueChangesNothing(words: String) throws {
        let before = try machine.home.bytes(machine.home.vault)
        #expect(try machine.run(["edit"] + words.components(separatedBy: " ")).status != 0)
        #expect(try machine.home.bytes(machine.home.vault) == before)
    }

    @Test func anOffsetMovesTheCodeIsMarkedAndEndsItsGets() throws {
        try machine.ok("edit", "acme-prod", "--offset", "-100s")
        let row = try machine.ok("code", "acme-prod", "--at", "@600", "--json").rows[0]
        #expect(try row["code"].string == code("", counter: 16).trimmed)
        #expect(row["offset"] == -100)
        #expect(row["start"] == "1970-01-01T00:09:40Z")
        #expect(row["end"] == "1970-01-01T00:10:10Z")

        let plain = try machine.ok("code", "acme-prod")
        #expect(plain.lines.count == 1)
        #expect(plain.errors.contains(text: "offset -100s"))
        for command in ["now", "list", "show"] {
            #expect(try machine.ok(command, "acme-prod").output.contains(text: "-100s"))
        }
        #expect(try machine.ok("next", "--account", "acme-prod").output.isEmpty)
        #expect(try machine.run("export", "--format", "uri", "--plaintext").failed(1, saying: "codes will differ"))

        let other = try Machine()
        try other.ok("import", machine.home.vault, "--file-passphrase-file", machine.home.path + "/passphrase")
        #expect(try other.ok("code", "acme-prod").output == plain.output)

        try machine.ok("edit", "acme-prod", "--offset", "0")
        #expect(try machine.ok("next", "--account", "acme-prod").lines.count == 10)
    }

    @Test func editsMadeApartMerge() throws {
        let other = try syncedMachine()
        try apart {
            try machine.ok("edit", "bank", "--digits", "8", "--group", "Home")
            try other.ok("edit", "bank", "--period", "60", "--group", "Money", "--alias", "b")
        }
        for each in [machine, other] { try each.ok("list") }

        let row = try machine.ok("show", "b", "--json").rows[0]
        #expect(row["digits"] == 8)
        #expect(row["period"] == 60)
        #expect(row["groups"].strings.sorted() == ["Home", "Money"])
        #expect(try other.ok("show", "b", "--json").rows == [row])
    }

    @Test func aLoweredCounterSurvivesSyncRestoreAndPurge() throws {
        let other = try syncedMachine()
        try apart {
            try other.ok("code", "token")
            try machine.ok("edit", "token", "--counter", "5")
        }
        for each in [other, machine] { try each.ok("list") }
        #expect(try other.ok("code", "token").output == code("", counter: 5))

        try machine.ok("backups", "restore", "2")
        #expect(try machine.ok("code", "token").output == code("", counter: 6))

        try machine.ok("remove", "Token:ada", "--yes", "--purge")
        try machine.ok("add", "-", input: uri("Again", type: "hotp"))
        try machine.ok("edit", "again", "--counter", "2")
        #expect(try machine.ok("code", "again").output == code("", counter: 2))
    }

    @Test func aNoteComesBackAsItWentInAndIsShownNowhereElse() throws {
        try machine.ok("note", "bank", "--set", input: "\u{FEFF}rescue\t1111\r\n\r\n  zoë $(x) \u{1B}[31m\r\n")
        #expect(try machine.ok("note", "bank").output == "rescue\t1111\n\n  zoë $(x) \u{1B}[31m\n")

        let elsewhere = try [["show", "bank"], ["show", "bank", "--json"], ["list"], ["list", "--json"]].map {
            try machine.run($0)
        }
        #expect(elsewhere.allSatisfy { !$0.output.contains(text: "rescue") && !$0.output.contains(text: "MZXW6") })
        #expect(try machine.ok("list", "--json").column("has_note") == ["false", "false", "true", "false"])

        #expect(try machine.run("note", "bank", "--set", input: "\n").failed(1, saying: "nothing was changed"))
        #expect(
            try machine.run("note", "bank", "--set", input: String(repeating: "x", count: 70_000)).failed(
                1, saying: "64 KiB"))
        try machine.ok("note", "bank", "--clear")
        #expect(try machine.run("note", "bank").failed(1, saying: "has no note"))
    }

    @Test(.needs(.tmux))
    func aNoteNeedsThePassphraseAgainAndCannotSteerATerminal() throws {
        let home = try Sandbox(agent: true)
        try home.checkem("init", "--kdf-memory", "19")
        try home.checkem("add", "-", input: uri("a"))
        try home.checkem("note", "a", "--set", input: "first\n\u{1B}[2Jsecond")
        try home.checkem("unlock")
        #expect(
            try home.shell("for o in '' --clear --set; do checkem note a $o; echo $?; done").lines == ["3", "3", "3"])

        let pane = try Pane.bash(in: home)
        try pane.type("checkem --passphrase-file ~/passphrase note a", "Enter")
        try pane.wait(for: "first\n\u{FFFD}[2Jsecond")
    }

    @Test func groupsAndAliasesComplete() throws {
        try machine.ok("edit", "bank", "--group", "Money", "--alias", "purse")

        try machine.inShell { shell in
            _ = shell.run("list")
            #expect(shell.completions(of: "list --group mo") == ["Money"])
            #expect(shell.completions(of: "edit bank --ungroup ") == ["Money"])
            #expect(shell.completions(of: "show pu").map(\.folded).map { $0.contains(text: "bank") } == [true])
        }
    }
}
