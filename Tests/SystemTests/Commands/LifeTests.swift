import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit

/// An account from enrolment to handover.
struct LifeTests {
    private static let otherKey = "MFRGGZDFMZTWQ2LK"
    private let machine: Machine

    init() throws { machine = try Machine(accounts: [uri("Fern:ada"), uri("Moss:bo", key: Self.otherKey)]) }

    @Test func addingAndImportingCanGiveGroupsAndAnAlias() throws {
        let added = try machine.ok("add", "-", "--group", "Work", "--alias", "r", "--json", input: uri("Reed:cy"))
        #expect(added.column("alias") == ["r"])
        try machine.ok("import", "-", "--group", "work", input: uri("Oak:di") + "\n" + uri("Fern:ada"))
        #expect(try machine.ok("list", "--groups", "--json").output == #"{"group":"Work","accounts":3}"# + "\n")

        #expect(
            try machine.run("add", "-", "--alias", "r", input: uri("Elm:ed")).failed(1, saying: "already stands for"))
        #expect(
            try machine.run("add", "-", "--alias", "e", input: uri("Elm:a") + "\n" + uri("Elm:b")).failed(
                1, saying: "one key"))
        try machine.ok("add", "-", "--replace", "moss", "--alias", "m", input: uri("x", key: "ONSWG4TFORZWK3DG"))
        #expect(try machine.ok("show", "m", "--json").column("account") == ["Moss:bo"])
    }

    @Test(.needs(.xvfb, .imageMagick, .tmux))
    func oneCommandEnrolsFromTheScreen() throws {
        let home = machine.home
        try machine.ok("qr", "moss", "--output", home.path + "/code.png")
        try machine.ok("remove", "Moss:bo", "--yes", "--purge")
        try home.write(
            "enrol",
            """
            display code.png & until import -window root png:- | zbarimg -q - >/dev/null 2>&1; do sleep 0.2; done
            checkem --passphrase-file passphrase add --screen --group Work; kill $!; echo ended$?; read
            """)
        let pane = try Pane("cd; xvfb-run -a bash enrol", in: home)
        try pane.wait(for: "recovery codes to keep?")
        #expect(pane.screen.contains(text: "next "))
        try pane.type("y", "Enter")
        try pane.wait(for: "Ctrl-D")
        try pane.paste("11-aa\n22-bb\n", marked: true)
        try pane.type("", "C-d")
        try pane.wait(for: "ended0")
        try pane.type("", "Enter")

        #expect(!pane.everything.contains(text: "11-aa"))
        #expect(try machine.ok("note", "work").output == "[ ] 11-aa\n[ ] 22-bb\n")
    }

    @Test func aToolThatWritesAFileLeavesNoneAndAMissingOneIsNamed() throws {
        let home = machine.home
        try machine.ok("qr", "moss", "--output", home.path + "/code.png")
        let add =
            "PATH=~/bin WAYLAND_DISPLAY=w XDG_CURRENT_DESKTOP=KDE checkem --passphrase-file passphrase add --screen"
        #expect(try home.shell(add).failed(1, saying: "kde-spectacle"))

        try home.write("bin/spectacle", "#!/bin/sh\n/bin/cp ~/code.png \"$5\"\n")
        #expect(try home.shell("chmod +x bin/spectacle; " + add).errors.contains(text: "Moss:bo is already present"))
        #expect(try home.shell("ls run | grep checkem-").output.isEmpty)
    }

    @Test func recoveryCodesAreTakenInTurnAndTheNoteKeepsItsHistory() throws {
        for text in ["first", "call 555"] { try machine.ok("note", "fern", "--set", input: text) }
        let codes = (10...21).map { "c \($0)" }
        try machine.ok("note", "fern", "--add-codes", input: "\u{FEFF}" + codes.joined(separator: " \r\n\r\n"))
        #expect(try machine.ok("doctor").output.contains(text: "1 of 2 accounts has no recovery codes"))

        #expect(try codes.map { _ in try machine.ok("note", "fern", "--take").output.trimmed } == codes)
        #expect(try machine.run("note", "fern", "--take").failed(1, saying: "no unused"))
        try machine.ok("note", "fern", "--add-codes", input: "c 10\nnew")
        #expect(try machine.ok("show", "fern").output.contains(text: "1 unused of 13"))
        #expect(try machine.ok("note", "fern", "--earlier").output.contains(text: "first"))

        try machine.ok("note", "fern", "--set", input: "[ ] c 11")
        #expect(try machine.ok("note", "fern", "--take").output == "c 11\n")
    }

    @Test func machinesThatAreApartLoseNoMark() throws {
        try machine.ok("note", "fern", "--add-codes", input: "a\nb\nc")
        let other = try Machine(vault: false)
        let folder = machine.home.path + "/shared"
        for each in [machine, other] {
            try each.ok("sync", folder)
            try each.ok("sync", "--off")
        }
        for _ in 1...2 { try machine.ok("note", "fern", "--take") }
        other.clock.pass(60)
        try other.ok("note", "fern", "--take")
        try other.ok("note", "fern", "--add-codes", input: "d")

        for each in [machine, other, machine] { try each.ok("sync", folder) }
        for each in [machine, other] { #expect(try each.ok("note", "fern").output == "[x] a\n[x] b\n[ ] c\n[ ] d\n") }
    }

    @Test func aCodeThatCannotBeMarkedIsNotShown() throws {
        try machine.ok("note", "fern", "--add-codes", input: "only")
        let backup = try machine.ok("backups", "--json").column("path")[0]
        let outcome = try machine.run("--vault", backup, "note", "fern", "--take")
        #expect(outcome.status == 1)
        #expect(outcome.output.isEmpty)
    }

    @Test(arguments: [
        ("", -180, "--offset -3m"), ("", 7170, "--offset +2h"), ("", 5010, "--offset +5010s"),
        ("&algorithm=SHA256", 0, "--algorithm SHA256"),
        ("&digits=8&period=60", 0, "--digits 8 --period 60"), ("&encoder=steam", 0, "--type steam"),
    ])
    func doctorPrintsTheEditThatGivesAWorkingCode(parameters: String, shift: Int, options: String) throws {
        let code = try #require(
            try Account(uri: uri("a", parameters)).generator.code(at: machine.clock.now.plus(shift))
        ).text
        let outcome = try machine.run("doctor", "fern", "--code", code)
        #expect(outcome.output.contains(text: "`checkem edit Fern:ada \(options)`"))
        #expect(outcome.output.contains(text: "could be chance") == (shift == 5010))
        #expect(outcome.status == 1)

        #expect(try machine.run(["edit", "fern"] + options.components(separatedBy: " ")).status == 0)
        #expect(try machine.ok("doctor", "fern", "--code", code).output.contains(text: "the code that checkem gives"))
    }

    @Test func doctorKnowsOfUsedCodesOldKeysAndCounters() throws {
        let old = try machine.ok("code", "fern").output.trimmed
        #expect(try machine.ok("doctor", "fern").output.contains(text: "--unused"))
        #expect(try machine.run("doctor", "moss", "--code", old).output.contains(text: "the code of Fern:ada"))

        try machine.ok("add", "-", "--replace", "fern", input: uri("x", key: "ONSWG4TFORZWK3DG", type: "hotp"))
        #expect(
            try machine.run("doctor", "fern", "--code", old).output.contains(text: "the code of Fern:ada (old key)"))
        let ahead = try Account(uri: uri("x", key: "ONSWG4TFORZWK3DG")).generator.code(forCounter: 40)
        #expect(try machine.run("doctor", "fern", "--code", ahead).output.contains(text: "--counter 41`"))
        #expect(try machine.run("doctor", "fern", "--code", "000000").output.contains(text: "another key"))
    }

    @Test func aKeyFileNeedsNoVaultAndWritesNothing() throws {
        let home = try Sandbox(agent: true)
        let outcome = try home.shell(
            "checkem code --key-file - --at @59; find data run -mindepth 1 2>&-",
            input: "\u{FEFF}gezd gnbv gy3t qojq gezd gnbv gy3t qojq\r\n")
        #expect(outcome.output == "287082\n")
        #expect(try !home.shell("checkem code --key-file \(Samples.key)").errors.contains(text: Samples.key))
        #expect(try machine.run("code", "fern", "--key-file", "-").status == 2)
    }

    @Test(.needs(.oathtool))
    func aKeyFileAgreesWithOathtool() throws {
        var random = SeededRandom(seed: 2)
        var script = ""
        var codes: [String] = []
        for _ in 0..<1000 {
            let key = random.bytes(random.number(10...64))
            let hash = random.pick(Algorithm.allCases).rawValue
            let digits = random.number(6...8)
            let time = random.number(0...8_000_000_000)
            let text = uri("a", key: BinaryText.base32.text(key), "&algorithm=\(hash)&digits=\(digits)")
            codes += try machine.ok("code", "--key-file", "-", "--at", "@\(time)", input: text).lines
            script += "oathtool --totp=\(hash) -d \(digits) -N @\(time) \(BinaryText.hex.text(key))\n"
        }
        #expect(try machine.home.shell("bash", input: script).lines == codes)
    }

    @Test func accountsAreHandedOverAndAGroupRemoved() throws {
        let export = try machine.ok("export", "moss", "--format", "uri", "--plaintext")
        #expect(export.lines.count == 1)
        #expect(export.errors.contains(text: "cannot be taken back"))
        #expect(
            try machine.run("export", "oak", "--format", "uri", "--plaintext").failed(1, saying: "no account matches"))

        try machine.ok("edit", "moss", "--group", "Job")
        #expect(try machine.run("remove", "--group", "job").failed(1, saying: "That is Moss:bo."))
        try machine.ok("remove", "--group", "job", "--yes")
        #expect(try machine.labels() == ["Fern:ada"])
        #expect(try machine.ok("restore", "--json").column("account") == ["Moss:bo"])
    }

    @Test func aRemovedGroupKeepsEachOldKeyOld() throws {
        try machine.ok("add", "--replace", "moss", "-", input: uri("Moss:bo", key: "MFRGGZDFMZTWQ2LKMFRGGZDFMZTWQ2LK"))
        let code = try machine.ok("code", "moss").output
        for name in ["fern", "moss"] { try machine.ok("edit", name, "--group", "Job") }

        try machine.ok("remove", "--group", "job", "--yes")
        #expect(try machine.ok("restore", "--json").column("account") == ["Fern:ada", "Moss:bo", "Moss:bo (old key)"])
        try machine.ok("restore", "Moss:bo")
        #expect(try machine.ok("code", "moss").output == code)
    }

    @Test(.needs(.imageMagick, .zbar))
    func thePaperHasEveryKeyAndKeepsTextAsText() throws {
        try machine.ok("rename", "fern", "</h2><script>:a&b")
        try machine.ok("note", "moss", "--set", input: "<img src=x>\n[ ] 11-aa")
        try machine.ok("edit", "moss", "--offset", "-2m")
        let page = try machine.ok("export", "--format", "paper", "--plaintext").output

        for text in [
            "&lt;/h2&gt;&lt;script&gt;:a&amp;b", "&lt;img src=x&gt;\n[ ] 11-aa", "MFRG GZDF MZTW Q2LK", "offset -2m",
        ] {
            #expect(page.contains(text: text))
        }
        let drawing = try #require(
            page.cut(at: "Moss")?.before.components(separatedBy: "\"").last { $0.hasPrefix("M") })
        let read = try machine.home.shell(
            #"convert -size 400x400 xc:white +antialias -draw "scale 8,8 path '$1'" png:- | zbarimg -q --raw -"#,
            [drawing])
        #expect(try Account(uri: read.output).generator == Account(uri: uri("a", key: Self.otherKey)).generator)
    }

    @Test func anAccountCanSitOutOfTheGame() throws {
        try machine.ok("add", "-", input: uri("Prod:root", key: key(withGet: "quints", at: machine.clock.now)))
        try machine.ok("edit", "--all", "--gets", "off")
        #expect(try machine.ok("list", "--json").column("gets") == ["false", "false", "false"])
        #expect(try machine.run("collect").status == 1)
        #expect(try machine.ok("next", "--json").output.isEmpty)
        #expect(try !machine.ok("now").output.contains(text: "quints"))
        try machine.ok("code", "prod")
        #expect(try machine.ok("collection", "--json").output.isEmpty)

        #expect(try machine.ok("edit", "prod", "--gets", "on").errors.contains(text: "game from off to on"))
        try machine.ok("collect")
    }
}
