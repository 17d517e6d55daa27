import Support
import TestSupport
import Testing

@testable import TestKit

/// Databases that the real keepassxc-cli makes and opens.
@Suite(.needs(.keePassXC))
struct KeePassTests {
    private let machine: Machine
    private var home: Sandbox { machine.home }

    init() throws {
        machine = try Machine()
        let entry = { (title: String) in Samples.keePassEntry(title, ["otp": Samples.uri, "Notes": "a note"]) }
        let binned =
            "<Group><UUID>\(Samples.keePassBinID)</UUID><Name>Sbwriel</Name><Group>\(entry("Gone"))</Group></Group>"
        let kept = "<Group><Name>Work</Name><Group><Name>Recycle Bin</Name>\(entry("Café"))</Group></Group>"

        try home.write("source.xml", Samples.keePass(Samples.keePassEntry("No code", [:]) + kept + binned))
        try home.write("theirs", "sésame\n")
        try home.write("wrong", "sesame\n")
    }

    /// `keys` are keepassxc-cli's options for the new database.
    private func makeDatabase(keys: String) throws {
        let made = try home.shell("cat theirs theirs | keepassxc-cli import -t 100 \(keys) source.xml ./-a.kdbx")
        try #require(made.status == 0, "\(made.errors)")
    }

    private func importing(_ words: String, in setting: String = "") throws -> Sandbox.Outcome {
        try home.shell("\(setting) checkem --passphrase-file passphrase import \(words)")
    }

    @Test func groupsAndNotesArriveAndTheBinIsKnownByItsID() throws {
        try makeDatabase(keys: "-p")
        try home.write(".config/keepassxc/keepassxc.ini", "[GUI]\nLanguage=de\n")
        let german = "LC_ALL=C LANGUAGE=de"
        let refused = try importing("./-a.kdbx --file-passphrase-file wrong", in: german)
        #expect(refused.failed(3, saying: "wrong password"))
        #expect(refused.errors.contains(text: "--key-file"))

        let outcome = try importing("--file-passphrase-file theirs -- -a.kdbx", in: german)
        #expect(outcome.failed(0, saying: "Left out Gone:ada"))
        #expect(!outcome.errors.contains(text: "delete"))
        #expect(try machine.ok("list", "--json").column("groups") == [#"["Work/Recycle Bin"]"#])
        #expect(try machine.labels() == ["Café:ada"])
        #expect(try machine.ok("note", "cafe").output == "a note\n")
        #expect(try !machine.ok("export", "--format", "aegis", "--plaintext").output.contains(text: "hunter2"))
    }

    @Test(arguments: [("-p", "--file-passphrase-file theirs"), ("", "")])
    func aKeyFileWorksWithOrWithoutAPassword(keys: String, password: String) throws {
        try makeDatabase(keys: "--set-key-file a.key " + keys)

        #expect(try importing("./-a.kdbx --file-passphrase-file theirs").status == 3)
        #expect(try importing("./-a.kdbx --key-file absent \(password)").failed(1, saying: "--key-file"))
        #expect(try importing("./-a.kdbx --key-file a.key \(password)").status == 0)
        #expect(try machine.labels() == ["Café:ada"])
    }

    @Test func aFollowedDatabaseIsOpenedAgainOnlyWhenItChanges() throws {
        try makeDatabase(keys: "--set-key-file a.key -p")
        #expect(try importing("./-a.kdbx --follow --key-file a.key --file-passphrase-file theirs").status == 0)
        #expect(try home.shell("PATH=~/bin checkem --passphrase-file passphrase import").status == 0)

        try home.write(
            "source.xml", Samples.keePass(Samples.keePassEntry("Moss", ["otp": uri("Moss", key: "MFRGGZDFMZTWQ2LK")])))
        try home.shell("rm ./-a.kdbx")
        try makeDatabase(keys: "--set-key-file a.key -p")
        #expect(try home.shell("cd /; checkem --passphrase-file ~/passphrase code moss").status == 0)
    }

    @Test(.needs(.strace))
    func neitherThePasswordNorThePlaintextIsExposed() throws {
        try makeDatabase(keys: "-p")
        let tracing = "strace -f -v -s 999 -o trace -e trace=execve,openat"
        #expect(try importing("./-a.kdbx --dry-run --file-passphrase-file theirs", in: tracing).status == 0)

        let calls = home.text("trace").components(separatedBy: "\n")
        let starts = calls.filter { $0.contains(text: "execve(") }
        let created = calls.filter { $0.contains(text: "O_CREAT") || $0.contains(text: "O_TMPFILE") }
        #expect(starts.count == 2)
        #expect(!starts.contains { $0.contains(text: #"s\303\251same"#) })
        #expect(created.filter { !$0.contains(text: home.vault) && !$0.contains(text: "/dev/null") } == [])
    }

    @Test func eachOtherFaultIsNamedAndChangesNothing() throws {
        try makeDatabase(keys: "-p")
        try home.shell("head -c -200 ./-a.kdbx >cut.kdbx")
        let password = "--file-passphrase-file theirs"

        #expect(try importing("cut.kdbx \(password)").failed(1, saying: "cut short"))
        #expect(try importing("- \(password) <./-a.kdbx").failed(1, saying: "give the path"))
        #expect(try importing("./-a.kdbx", in: "PATH=~/bin").failed(1, saying: "install the keepassxc package"))
        #expect(try machine.labels() == [])
    }

    @Test(arguments: [
        ("keepassxc.cli", #"exec /usr/bin/keepassxc-cli "$@""#),
        ("flatpak", #"[ "$1" = info ] || { shift 3; exec /usr/bin/keepassxc-cli "$@"; }"#),
    ])
    func theSnapAndTheFlatpakAreFound(name: String, script: String) throws {
        try makeDatabase(keys: "-p")
        try home.write("bin/" + name, "#!/bin/sh\n" + script)
        let outcome = try importing("./-a.kdbx --file-passphrase-file theirs", in: "chmod +x bin/*; PATH=$HOME/bin")
        #expect(outcome.status == 0, "\(outcome.errors)")
    }

    @Test func aKeyFileMayGoWithAnEmptyPassword() throws {
        try home.write("theirs", "\ny\n")
        try home.write("key", "any file will do")
        try makeDatabase(keys: "-p --set-key-file key")
        #expect(try importing("./-a.kdbx --key-file key").status == 0)
        #expect(try machine.labels() == ["Café:ada"])
    }
}
