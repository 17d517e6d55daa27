import Support
import Terminal
import TestSupport
import Testing
import Vault

@testable import Commands
@testable import TestKit

struct CommandLineTests {
    @Test func namesDoNotClash() {
        let all = CommandTable.commands.all
        #expect(Set(all.map(\.about.name)).count == all.count)
        for command in all {
            let names = (command.syntax.options + GlobalOptions().all).map(\.name)
            #expect(Set(names).count == names.count, "\(command.about.name)")
        }
    }

    @Test func everyExampleParsesAsItsCommandAndIsInItsHelp() throws {
        let machine = try Machine(vault: false)
        for command in CommandTable.commands.listed.map(\.about) {
            let help = try machine.run(["help"] + command.words).output
            #expect(try machine.run(command.words + ["--help"]).output == help)
            #expect(!command.examples.isEmpty || command.name == "exit" || command.name == "quit")
            for example in command.examples {
                let invocation = try ParsedLine(ShellWords(example).complete())
                _ = try invocation.validated()
                #expect(invocation.syntax?.about.name == command.name)
                #expect(help.contains(text: example))
            }
        }
    }

    @Test(arguments: [
        ("nxet", "did you mean `checkem next`?"), ("settings of pi", "did you mean `checkem settings o"),
        ("next --cuont 2", "did you mean --count?"),
        ("qr", "needs ACCOUNT"), ("rename a b c", "one word too many"), ("next --count", "needs a value"),
        ("next --count 0", "from 1 up"),
        ("list --json=yes", "takes no value"), ("code a --next --previous", "do not go together"),
        ("init --kdf-memory 18", "from 19 to 2048"),
        ("hook csh", "bash, zsh, fish or tmux"), ("settings bell on", "`checkem settings set bell VALUE`"),
        ("export --format uri", "--plaintext"), ("exit", "only inside the shell"),
        ("agent serve", "itself"),
    ])
    func usageErrorsSayWhatToDo(line: String, advice: String) throws {
        let outcome = try Machine(vault: false).run(line.components(separatedBy: " "))
        #expect(outcome.failed(2, saying: advice), "\(outcome.errors)")
    }

    @Test func aKeyTypedInTheWrongPlaceIsNeverRepeated() throws {
        let machine = try Machine(accounts: [uri("a")])
        for text in [Samples.key, Samples.key + "0,", uri("b")] {
            for words in [
                [text], ["code", text], ["next", text], ["now", "--at", text], ["check", text], ["import", text],
                ["list", "--" + text],
            ] {
                let outcome = try machine.run(words)
                #expect(outcome.status != 0, "\(words)")
                #expect(!outcome.errors.uppercased().contains(text: Samples.key), "\(words)")
            }
        }
    }

    @Test func passphraseSourcesAreTriedInOrderWithNoFallback() throws {
        let machine = try Machine(accounts: [uri("a")])
        let right = machine.home.path + "/passphrase"
        let cases: [(file: String?, command: String?, status: Int)] = [
            (nil, nil, 3), (nil, "cat \(right); echo more", 0), (nil, "cat \(right); exit 1", 3), (nil, "echo", 3),
            (nil, "echo wrong", 3),
            (right, "exit 1", 0), ("/nowhere", "cat \(right)", 3), ("/dev/zero", nil, 3),
        ]
        for (file, command, status) in cases {
            machine.passphraseFile = file
            machine.home.environment["CHECKEM_PASSPHRASE_COMMAND"] = command
            #expect(try machine.run("list").status == status, "\(file ?? "") \(command ?? "")")
        }
    }

    @Test func theVaultIsFoundByOptionThenVariable() throws {
        let machine = try Machine(accounts: [uri("usual")])
        #expect(try machine.run("init").failed(1, saying: "already a vault"))
        machine.home.environment["CHECKEM_VAULT"] = machine.home.path + "/other"
        #expect(try machine.run("list").failed(1, saying: "checkem init"))
        #expect(try machine.ok("--json", "list", "--vault", machine.home.vault).column("account") == ["usual"])
    }

    @Test func aPipedShellEndsWithItsFirstFailure() throws {
        let outcome = try Machine(accounts: [uri("a")]).run(
            "shell", input: "# comment\r\n\nnonsense\ncode nobody\nlist --json\nquit\nlist\n")
        #expect(outcome.status == 2)
        #expect(outcome.column("account") == ["a"])
    }

    @Test func aReaderThatLeavesEndsASearchQuietlyButAFullDiskIsAnError() throws {
        let home = try Machine(accounts: [uri("a")]).home
        let piped = try home.shell(
            "set -o pipefail; checkem --passphrase-file passphrase next dubs --within 1000y | head -1")
        #expect(piped.status == 0)
        #expect(piped.lines.count == 1)
        #expect(piped.errors.isEmpty)
        #expect(
            try home.shell("checkem --passphrase-file passphrase code a >/dev/full").failed(1, saying: "no space left"))
    }

    @Test func columnsLineUpAroundWideCharacters() throws {
        let lines = try Machine(accounts: ["東京:ada", "Cafe\u{301}:zoë", "plain"].map { uri($0, "&digits=8") }).ok(
            "list"
        ).lines
        #expect(Set(lines.compactMap { $0.cut(at: "8 digits")?.before.width }).count == 1)
    }

    @Test(.needs(.python), arguments: [(0.0, 0), (40.0, 1), (-40.0, 1)])
    func doctorMeasuresTheClockAgainstATimeServer(offset: Double, status: Int) throws {
        let home = try Machine().home
        try home.write(
            "server.py",
            """
            import socket, struct, time
            server = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
            server.settimeout(60)
            server.bind(("127.0.0.1", 0))
            print(server.getsockname()[1], flush=True)
            request, client = server.recvfrom(48)
            stamp = struct.pack(">Q", int((time.time() + \(offset) + 2208988800) * 2**32) % 2**64)
            server.sendto(bytes([0x24, 1]) + bytes(22) + request[40:] + stamp + stamp, client)
            """)
        let outcome = try home.shell(
            #"python3 server.py | { read -r port; checkem doctor --json --ntp "127.0.0.1:$port"; }"#)
        let finding = try #require(outcome.rows.first { $0["check"] == "offset" })
        #expect(outcome.status == status)
        #expect(finding["status"] == (offset == 0 ? "ok" : "warning"))
        #expect(offset == 0 || finding["detail"].string?.contains(text: offset > 0 ? "behind" : "ahead") == true)
    }

    @Test func doctorNamesLoosePermissions() throws {
        let machine = try Machine()
        try machine.home.shell("chmod 644 data/checkem/vault")
        let outcome = try machine.run("doctor")
        #expect(outcome.status == 1)
        #expect(outcome.output.contains(text: "chmod 600"))
    }

    @Test(arguments: [false, true])
    func aUTF16PassphraseFileIsDecodedBeforeItIsCut(isBigEndian: Bool) throws {
        let units = "\u{FEFF}ab上 and more\r\nsecond line".utf16
        let bytes = units.flatMap { withUnsafeBytes(of: isBigEndian ? $0.bigEndian : $0.littleEndian, Array.init) }
        let machine = try Machine(vault: false)
        machine.passphraseFile = try machine.home.write("utf16", bytes: bytes)
        try machine.ok("init", "--kdf-memory", "19")

        try machine.usePassphrase("ab")
        #expect(try machine.run("list").status == 3)
        try machine.usePassphrase("ab上 and more")
        #expect(try machine.run("list").status == 0)
    }

    /// Release 1.0.0 took such a file as bytes too, so a vault that it made with one still opens.
    @Test(arguments: [[0x61, 0, 0x62, 0, 0x63, 0], [0x63, 0x61, 0x66, 0xE9]])
    func aPassphraseFileWithNoMarkIsTakenAsBytes(bytes: [UInt8]) throws {
        let machine = try Machine(vault: false)
        let key = try VaultKey(passphrase: SecretBytes(bytes), kdf: KDFParameters(mebibytes: 19))
        try machine.home.write(machine.home.vault, bytes: Format1.file(Vault(), key: key))

        machine.passphraseFile = try machine.home.write("bytes", bytes: bytes + [0x0A, 0])
        try machine.ok("list")
    }

    @Test func aURIIsWipedFromTheProcessList() throws {
        let home = try Machine().home
        let outcome = try home.shell(
            """
            export CHECKEM_PASSPHRASE_COMMAND='tr "\\0" " " </proc/$CHECKEM/cmdline >seen; cat passphrase'
            CHECKEM=$$ exec checkem add "$1"
            """, [uri("a")])
        #expect(outcome.status == 0)
        #expect(home.text("seen") == "checkem add " + String(repeating: "*", count: uri("a").count) + " ")
    }

    @Test(.needs(.faketime)) func aPreloadedLibraryThatSetsAVariableLosesNoArgument() throws {
        let preload = "LD_PRELOAD=$(faketime -f +0 printenv LD_PRELOAD) FAKETIME=+1d"
        #expect(try Sandbox().shell(preload + " checkem --version").lines == ["checkem " + Application.version])
    }
}
