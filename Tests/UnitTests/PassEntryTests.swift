import Accounts
import TestSupport
import Testing

@testable import Formats

struct PassEntryTests {
    private static let uri = "otpauth://totp/totp-secret?secret=\(Samples.key)"

    private func read(_ text: String, at path: String = "Fern/ada") throws -> ImportedEntries {
        var imported = ImportedEntries()
        try PassEntry(path: path, contents: Array(text.utf8)).add(to: &imported)
        return imported
    }

    static let ways = [
        uri, "hunter2\n\(uri)\nlogin: bo", "\u{FEFF}hunter2\r\n\r\n\(uri)\r\n", "hunter2\notpauth: \(uri)",
        "hunter2\n---\ntotp: \"\(uri)\"", "hunter2\nTOTP: gezd gnbv gy3t qojq\ntype: mail\ndigits: 6",
        "hunter2\notpauth: //totp/a?secret=\(Samples.key)", "hunter2\notpauth: \"//totp/a?secret=\(Samples.key)\"",
        "totp: MFRGGZDF\n# \(uri)AAAA\notp: \(Samples.key)",
    ]

    @Test(arguments: ways)
    func eachWayToKeepAKeyGivesTheSameAccount(text: String) throws {
        var wanted = try Account(uri: "otpauth://totp/Fern:ada?secret=\(Samples.key)")
        wanted.groups = ["Fern"]
        let result = try read(text)
        #expect(result.accounts == [wanted])
        #expect(result.skipped.isEmpty)
    }

    static let codeless = ["", "hunter2", "hunter2\nlogin: ada\npin: 2345\ntotp:"]

    @Test(arguments: codeless)
    func anEntryWithNoCodeIsLeftAlone(text: String) throws { #expect(try read(text).entryCount == 0) }

    static let doubtful = [
        "hunter2\ntotp: \(Samples.key)\ndigits: 8", "hunter2\ntotp: yes", "otpauth://totp/a?digits=6",
        "hunter2\notp: sms", "hunter2\notp: yubikey", "hunter2\ntotp: FIDO2", Samples.key,
        "hunter2\n2fa: \(Samples.key)",
    ]

    @Test(arguments: doubtful)
    func aDoubtfulOneIsSkipped(text: String) throws { #expect(try read(text).skipped.count == 1) }

    @Test(arguments: [("fern", "fern", []), ("web/fern.test/ada", "fern.test:ada", ["web/fern.test"])])
    func thePathGivesTheLabelAndTheGroup(path: String, label: String, groups: [String]) throws {
        let account = try #require(try read(Samples.uri, at: path).accounts.first)
        #expect(account.label.text == label)
        #expect(account.groups == groups)
    }

    @Test func aListOfURIsKeepsItsOwnLabels() throws {
        #expect(try read("\(Samples.uri)\n\(Self.uri)", at: "all").accounts.map(\.label.text) == ["Fern:ada", "all"])
    }

    @Test func gopassKeepsTheNextCounterInAField() throws {
        let text = "pw\notpauth://hotp/a?secret=\(Samples.key)&counter=1\ncounter: 12"
        #expect(try read(text).accounts.map(\.generator.counter) == [12])
    }

    @Test(arguments: [("\ncounter: 12", 12), ("", 0)])
    func gopassKeepsABareHOTPKeyInAField(line: String, counter: Int) throws {
        #expect(try read("pw\nhotp: \(Samples.key)\(line)").accounts.map(\.generator.counter) == [counter])
    }
}
