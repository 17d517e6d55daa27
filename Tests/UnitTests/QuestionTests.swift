import Accounts
import Support
import Terminal
import TestSupport
import Testing

@testable import TestKit

struct QuestionTests {
    private static func entry(_ label: String, _ logins: String...) throws -> Entry {
        var account = try Account(uri: uri(label))
        account.logins = logins.compactMap(Login.init)
        return Entry(id: label, account: account)
    }

    static let kinds: [(String, Question.Kind)] = [
        ("Verification code: ", .code), ("Enter OTP: ", .code), ("One-time password (OATH) for `ada': ", .code),
        ("Enter MFA code for arn:aws:iam::1:mfa/password: ", .code), ("Second Factor: ", .code), ("TOTP code>", .code),
        ("Enter your authenticator code or a backup code: ", .code), ("Enter one-time password: ", .code),
        ("Password & verification code: ", .passwordThenCode), ("PIN+OTP: ", .passwordThenCode),
        ("Password followed by your one-time password: ", .passwordThenCode), ("OTP and password: ", .codeThenPassword),
        ("Password: ", .other), ("[sudo] password for otp: ", .other), ("otp's password: ", .other),
        ("ada@otp.example.com's password: ", .other), ("Enter passphrase for key '/home/otp/key': ", .other),
        ("Password or OTP: ", .other), ("Password (not your OTP): ", .other), ("OTP password: ", .other),
        ("TOTP secret: ", .other), ("Use OTP? [y/N] ", .other), ("SMS verification code: ", .other),
        ("Passcode or option (1-3): ", .other), ("Hotpot: ", .other), ("Connecting to otp.example.com: ", .other),
    ]

    @Test(arguments: kinds)
    func aQuestionIsKnownByItsWording(text: String, kind: Question.Kind) {
        #expect(Question(onScreen: text)?.kind == kind)
        #expect(Question(fromSSH: "(otp@otp) " + text).kind == kind)
        #expect(Question(fromSSH: "(otp@otp) Have your OTP ready.\n" + text).kind == kind)
        #expect(Question(fromSSH: text).kind == .other)
    }

    @Test func theUsersOwnWordingCounts() {
        #expect(Question(onScreen: "Challenge 7, your RESPONSE", wording: "response")?.kind == .code)
        #expect(Question(onScreen: "Password: ", wording: "response")?.kind == .other)
        #expect(Question(onScreen: "Checking your verification code") == nil)
    }

    @Test func aLinkComesBeforeTheNamedAccountAndTheScreenHasNone() throws {
        let bank = try Self.entry("bank", "ada@Bank")
        let named = try Self.entry("npm")
        let text = "(ada@bank) Verification code: "

        #expect(Question(fromSSH: text).answerer(among: [bank, named], named: named) == .account(bank))
        #expect(Question(onScreen: text)?.answerer(among: [bank, named], named: nil) == .picker)
        #expect(Question(fromSSH: "(bo@bank) OTP: ").answerer(among: [bank, named], named: named) == .account(named))
        #expect(Question(fromSSH: "(ada@bank) Password: ").answerer(among: [bank], named: named) == .person)
    }

    @Test(arguments: 0..<20)
    func aServerCanNeitherPoseAsAnotherNorSteerTheTerminal(seed: Int) throws {
        let pieces = [
            "(ada@bank) ", "Verification code: ", "\r", "\n", "\r\n", "\u{8}", "\u{1B}[2K", "\u{9B}", ") ", "(", "@",
            "\u{202E}",
            "checkem passphrase: ", "\u{301}", " ",
        ]
        let bank = try Self.entry("bank", "ada@bank")
        let display = Display(.standardInput, environment: [:])
        var random = SeededRandom(seed: seed)

        for _ in 0..<100 {
            let text = (0..<Int.random(in: 0...6, using: &random)).compactMap { _ in
                pieces.randomElement(using: &random)
            }
            let question = Question(fromSSH: "(ada@thief) " + text.joined())
            #expect(question.login?.text == "ada@thief")
            #expect(question.answerer(among: [bank], named: nil) != .account(bank))
            for row in display.text(of: question).components(separatedBy: "\n") {
                #expect(row.utf8.starts(with: "(ada@thief) ".utf8))
                #expect(row.sanitized == row)
            }
        }
    }

    @Test(arguments: ["db1", "@db1", "ada@", "ada@db1:22", "ssh://ada@db1", "ada@db1) (x@y", "ada@d b", "a\u{1B}@b"])
    func whatSSHWouldNeverPrintIsNoLogin(text: String) { #expect(Login(text) == nil) }

    @Test(arguments: [
        ("done\r\nOTP: ", "OTP: "), ("\u{1B}[1G\u{1B}[0J\u{1B}[1mOTP:\u{1B}[0m \u{1B}[6G", "OTP: "),
        ("50%\rOTP: ", "OTP: "),
        ("\u{1B}]0;OTP:\u{7}", nil), ("OTP: \r\n", nil), ("\u{1B}[?1049hOTP: ", nil), ("OTP: \u{1B}[3;1H", nil),
        ("\u{1B}[?1049hx\u{1B}[?1049l\rOTP: ", "OTP: "),
    ])
    func theCursorsLineIsFoundHoweverTheOutputIsCut(output: String, text: String?) {
        for cut in 0...output.utf8.count {
            var line = CursorLine()
            line.take(output: Array(output.utf8.prefix(cut)))
            line.take(output: Array(output.utf8.dropFirst(cut)))
            #expect(line.text == text)
        }
    }

    @Test func theUsersTypingIsNoQuestion() {
        var line = CursorLine()
        line.take(keys: Array("echo OTP:".utf8))
        line.take(output: Array("$ echo OTP:".utf8))
        #expect(line.text == nil)
    }

    @Test(arguments: ["ssh db1", "scp report ada@db1:/tmp", "(ada@db1) Verification code:"])
    func aLinkOrdersThePicker(text: String) throws {
        let entries = try [Self.entry("db1:ada"), Self.entry("Corp:vpn", "ada@db1")]
        #expect(Mentions(in: text).ordering(entries).first == entries[1])
    }
}
