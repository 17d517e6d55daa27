import Support
import Terminal
import TestSupport
import Testing

@testable import Commands
@testable import Shell
@testable import TestKit

struct LeakTests {
    /// What follows `checkem`, in the order that they are run.
    private static let lines = [
        "init --kdf-memory 19", "add - <given/uris", "import given/uris", "sync shared", "unlock", "now", "list",
        "next",
        "missed", "stats --within 1d", "check 777777", "collect", "collection", "collection quads",
        "collection --cards", "collection --badges", "share", "next --missing",
        "settings", "settings on trips",
        "settings off trips", "settings add leet 1337", "settings remove leet", "settings set clipboard-clear 1s",
        "code ada", "run ada -- true", "code bo", "copy ada", "pick --print --menu 'grep ada'", "show ada",
        "edit ada --group g --alias a",
        "note ada --set <given/uris",
        "note ada", "move bo 1", "rename bo x:bo", "remove x:bo --yes", "restore bo", "backups",
        "backups restore 1", "export --format aegis --file-passphrase-file passphrase --output export.json",
        "qr ada --output given/qr.png", "hook zsh", "prompt", "agent", "agent status", "doctor", "help",
        "passwd --new-passphrase-file passphrase", "recovery new >given/paper", "recovery",
        "recovery use --recovery-key-file given/paper --new-passphrase-file passphrase", "recovery remove", "lock",
        #"shell <<<$'now\nexit'"#, "shell <<<quit",
    ]
    /// Run by the two shells above, and by the end of the script.
    private static let otherCommands = ["exit", "quit", "watch", "agent stop"]

    private static let script =
        lines.map { "checkem \($0)\n" }.joined() + """
            printf q | TERM=xterm script -qec 'checkem watch' /dev/null
            until [[ $(wc -l <given/copies) == 2 ]]; do sleep 0.1; done
            mkdir snapshot; find run -type f -exec cp {} snapshot \\;
            checkem agent stop
            """

    @Test func theScriptRunsEveryCommand() {
        let table = CommandTable.commands
        let names = Self.lines.compactMap { line in
            let words = line.components(separatedBy: " ")
            return (table.row(named: Array(words.prefix(2))) ?? table.row(named: [words[0]]))?.about.name
        }

        #expect(Set(names + Self.otherCommands) == Set(table.listed.map(\.about.name)))
    }

    /// One vault has a GET a second away, and the other has none for seven minutes.
    @Test func nothingButNextDependsOnAGetThatHasNotStarted() throws {
        let start: Moment = 1_800_000_300
        let lines = [
            "collection", "collection quints tens", "collection --cards", "collection --badges", "share", "settings",
            "missed", "collect", "show fern", "prompt",
        ]

        let seen = try [start, start.plus(420)].map { time in
            let machine = try Machine(vault: false)
            machine.clock.set(start.plus(-1))
            try machine.ok("init", "--kdf-memory", "19")
            try machine.ok("add", "-", input: uri("Fern", key: key(withGet: "quints", at: time)))
            try machine.ok("settings", "set", "grace", "0s")
            try machine.ok("code", "fern", "--next")

            var seen = try lines.map { try machine.run($0.components(separatedBy: " ")) }.map { $0.output + $0.errors }
            try machine.inShell { shell in
                _ = shell.run("list")
                seen += shell.news()
            }
            let board = try machine.ok("now").output
            return seen + [board.filter { !$0.isNumber }]
        }
        #expect(seen[0] == seen[1])
        #expect(seen[0][0].contains(text: "0 of 461"))
    }

    @Test(.needs(.strace))
    func noCommandLeavesASecretInAFileOrAnArgument() throws {
        let home = try Sandbox(agent: true)
        let secret = "marked secret bytes!"
        let label = "MarkedIssuer"
        let key = BinaryText.base32.text(secret.utf8)
        try home.write(
            "given/uris",
            uri("\(label):ada", key: key, "&digits=10&period=3600") + "\n" + uri("\(label):bo", key: key, type: "hotp"))
        try home.write("given/script", Self.script)
        try home.write(
            "bin/xclip",
            "#!/bin/sh\ncase $* in *-o*) cat ~/given/clipboard ;; *) cat >~/given/clipboard; echo >>~/given/copies ;; esac\n"
        )
        home.environment.merge([
            "DISPLAY": ":none", "CHECKEM_PASSPHRASE_COMMAND": "cat ~/passphrase", "TMPDIR": home.path + "/run",
        ]) { $1 }
        // Only root could read an undumpable process's arguments, so here the call that makes it so does nothing.
        let strace = "strace -f -qq -v -s 9999 -e trace=execve,prctl -e inject=prctl:retval=0 -e signal=none -o trace"
        let run = try home.shell("chmod +x bin/xclip; \(strace) bash given/script")
        #expect(!run.errors.contains(text: "error:"), "\(run.errors)")
        #expect(home.text("given/copies") == "\n\n")
        #expect(run.output.contains(text: label))

        let future = try home.checkem(
            "next", "--count", "20", "--from", "@\(FakeClock.now.unixSeconds + 3600)", "--json"
        ).rows
        let times = try future.compactMap { $0["start"].string }.flatMap {
            [$0, String(try TimeText.parse($0).unixSeconds)]
        }
        let present = try home.checkem("code", "ada").lines
        let marks =
            [
                secret, key, BinaryText.hex.text(secret.utf8), label, Sandbox.passphrase,
                home.text("given/paper").trimmed,
            ] + times + present
            + future.compactMap { $0["code"].string }
        let files = try home.shell(
            "find . -type f -not -path './given/*' -not -path './streams/*' -not -name passphrase"
        ).lines
        #expect(files.contains("./trace"))
        #expect(files.contains("./export.json"))
        #expect(files.count > 10)
        for file in files { #expect(marks.filter(home.text(file).contains(text:)) == [], "\(file)") }
        #expect(home.text("trace").contains(text: #""clear-clipboard", "xclip""#))
    }
}
