import Support
import TestSupport
import Testing

@testable import TestKit

/// A store that the real pass and pass-otp make, under a key of its own.
@Suite(.needs(.gpg, .pass, .pinentryCurses))
final class PassTests {
    private let machine: Machine
    private var home: Sandbox { machine.home }

    init() throws {
        machine = try Machine()
        try home.write("theirs", "sésame\n")
        try home.write("wrong", "sesame\n")
        try home.shell("mkdir -m 700 .gnupg")
        try home.write(".gnupg/gpg-agent.conf", "s2k-count 65536\npinentry-program /usr/bin/pinentry-curses\n")
    }

    deinit { _ = try? home.shell("gpgconf --kill gpg-agent") }

    private func makeStore(keyPassphraseFile: String = "/dev/null") throws {
        try run(
            """
            gpg --batch --pinentry-mode loopback --passphrase-file \(keyPassphraseFile) --quick-gen-key ada future-default
            pass init ada
            echo 'otpauth://totp/totp-secret?secret=\(Samples.key)&digits=8' | pass otp insert -e web/fern.test/ada
            echo 'otpauth://hotp/totp-secret?secret=MFRGGZDF&counter=4' | pass otp insert -e token
            printf 'hunter2\\nlogin: bo\\n' | pass insert -m web/no-code
            printf 'hunter2\\ntotp: MFRGGZDFMZTWQ2LK\\npin: hunter3\\n' | pass insert -m 'bänk/my café'
            """)
    }

    @discardableResult
    private func run(_ script: String) throws -> String {
        let outcome = try home.shell("set -e; " + script)
        try #require(outcome.status == 0, "\(outcome.errors)")
        return outcome.output
    }

    private func importing(_ words: String) throws -> Sandbox.Outcome {
        try home.shell("checkem --passphrase-file passphrase import \(words)")
    }

    @Test func aStoreGivesTheCodesThatPassGives() throws {
        try makeStore()
        try run("ln -s .. .password-store/web/loop")
        let outcome = try importing("~/.password-store")

        #expect(outcome.status == 0)
        #expect(outcome.output.contains(text: "3 added, 0 already present, 0 skipped"))
        #expect(try machine.labels() == ["bänk:my café", "token", "fern.test:ada"])
        #expect(try machine.ok("list", "--group", "web", "--json").column("digits") == ["8"])
        #expect(try machine.ok("code", "token").output == run("pass otp token"))

        let everything = try machine.ok("export", "--format", "aegis", "--plaintext").output + outcome.errors
        #expect(!everything.contains(text: "hunter"))
        #expect(!everything.contains(text: "delete"))
    }

    @Test func aFolderOrOneEntryIsNamedAsInTheWholeStore() throws {
        try makeStore()
        try run("cp .password-store/.gpg-id .password-store/web/fern.test")

        for path in ["web/fern.test/ada.gpg", "web/fern.test/ada", "web/"] {
            #expect(try importing(".password-store/" + path).status == 0)
            #expect(try machine.ok("list", "--json").column("groups") == [#"["web/fern.test"]"#])
        }
        #expect(try importing(".password-store/web/no-code").failed(0, saying: "no two-factor accounts"))
        #expect(try importing(".gnupg").failed(1, saying: ".gnupg"))
    }

    @Test func whatWouldNotDecryptIsNamedAndSpoilsNothingElse() throws {
        try makeStore()
        try run(
            """
            gpg --batch --passphrase '' --quick-gen-key bo future-default
            echo hunter2 | gpg -e -r bo >.password-store/foreign.gpg
            gpg --batch --yes --delete-secret-keys "$(gpg -K --with-colons bo | grep -m 1 ^fpr | cut -d : -f 10)"
            head -c -10 .password-store/token.gpg >.password-store/cut.gpg
            """)
        let outcome = try importing(".password-store")

        #expect(outcome.failed(1, saying: "foreign: gpg has no secret key"))
        #expect(outcome.failed(1, saying: "cut: it would not"))
        #expect(try machine.labels().count == 3)
        #expect(
            try home.shell("PATH=~/bin checkem --passphrase-file passphrase import .password-store").failed(
                1, saying: "gnupg package"))
    }

    @Test(.needs(.tmux))
    func aLockedKeyIsAskedForOnce() throws {
        try makeStore(keyPassphraseFile: "theirs")
        try run("gpgconf --kill gpg-agent")
        #expect(try importing(".password-store").failed(3, saying: "could not use your key"))
        #expect(try importing(".password-store --file-passphrase-file wrong").failed(3, saying: "wrong passphrase"))
        #expect(try importing(".password-store --dry-run --file-passphrase-file theirs").status == 0)
        try run("gpgconf --kill gpg-agent")

        let pane = try Pane.bash(in: home)
        try pane.type("checkem --passphrase-file ~/passphrase import ~/.password-store", "Enter")
        try pane.wait(for: "Passphrase:")
        try pane.type("sésame", "Enter")
        try pane.wait(for: "3 added")
    }

    @Test(.needs(.bsdtar), arguments: ["", "--armor"])
    func anExportInsideAMessageOpensByPassphraseOrByKey(armour: String) throws {
        try makeStore()
        try home.write("data.json", Samples.protonPass)
        try run(
            """
            mkdir 'Proton Pass'
            gpg --batch --pinentry-mode loopback --passphrase-file theirs --s2k-count 65536 \(armour) -c <data.json >'Proton Pass/data.pgp'
            bsdtar -acf export.zip 'Proton Pass'
            gpg \(armour) -e -r ada <data.json >data.gpg
            """)

        #expect(try readers(claiming: home.bytes("data.gpg")).count == 1)
        #expect(try importing("export.zip --file-passphrase-file wrong").failed(3, saying: "wrong password"))
        let outcome = try importing("export.zip --file-passphrase-file theirs")
        #expect(outcome.failed(0, saying: "delete export.zip."))
        #expect(outcome.output.contains(text: "1 added"))
        #expect(try importing("data.gpg").output.contains(text: "1 already present"))
    }

    @Test func entriesUnderAgeAreNamed() throws {
        try home.write("store/.age-recipients", "age1")
        try home.write("store/web/fern.age", "age-encryption.org/v1")
        #expect(try importing("store").failed(1, saying: "web/fern.age: it is encrypted with age"))
    }
}
