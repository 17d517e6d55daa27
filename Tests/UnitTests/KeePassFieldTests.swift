import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

struct KeePassFieldTests {
    private static let key = Samples.key

    private func read(_ fields: [String: String], more: String = "") throws -> ImportedEntries {
        try importedEntries(Samples.keePass(Samples.keePassEntry("Fern", fields, more: more)))
    }

    static let ways = [
        (["otp": "otpauth://totp/Old:name?secret=\(key)&digits=7"], "totp", "&digits=7"),
        (["otp": "otpauth://hotp/a?secret=\(key)&counter=9"], "hotp", "&counter=9"),
        (["otp": "otpauth://totp/a?secret=\(key)&digits=5&encoder=steam"], "steam", ""),
        (["otp": "key=\(key)&size=8&otpHashMode=Sha256"], "totp", "&digits=8&algorithm=SHA256"),
        (["TOTP Settings": "key=\(key)&step=45"], "totp", "&period=45"),
        (["TOTP Seed": key], "totp", ""),
        (["TOTP Seed": key, "TOTP Settings": "60;8"], "totp", "&period=60&digits=8"),
        (["TOTP Seed": key, "TOTP Settings": "30;S"], "steam", ""),
        (["TOTP Seed": key, "otp": "otpauth://totp/a?secret=\(key)", "TimeOtp-Secret-Base32": key], "totp", ""),
        (["TimeOtp-Secret-Base32": key, "TimeOtp-Algorithm": "HMAC-SHA-512"], "totp", "&algorithm=SHA512"),
        (["TimeOtp-Secret-Hex": "31323334353637383930", "TimeOtp-Length": "8"], "totp", "&digits=8"),
        (["TimeOtp-Secret-Base64": "MTIzNDU2Nzg5MA==", "TimeOtp-Period": "15"], "totp", "&period=15"),
        (["HmacOtp-Secret": "1234567890", "HmacOtp-Counter": "4"], "hotp", "&counter=4"),
    ]

    @Test(arguments: ways)
    func eachWayToKeepAKeyGivesOneAccount(fields: [String: String], type: String, parameters: String) throws {
        let wanted = try Account(uri: "otpauth://\(type)/Fern:ada?secret=\(Self.key)\(parameters)")
        let result = try read(fields)
        #expect(result.accounts == [wanted])
        #expect(result.skipped.isEmpty)
    }

    @Test func anEarlierVersionIsIgnored() throws {
        let history = "<History>\(Samples.keePassEntry("Old", ["otp": "key=MFRGGZDF"]))</History>"
        #expect(try read(["TOTP Seed": Self.key], more: history).accounts.map(\.label.text) == ["Fern:ada"])
        #expect(try read([:], more: history).entryCount == 0)
    }

    @Test func whatCannotBeTakenIsNamed() throws {
        #expect(try read(["otp": "{REF:O@I:0123}"]).skipped.map(\.entry) == ["Fern:ada (top group)"])
        for fields in [["Notes": Samples.uri], ["totp seed": Self.key]] {
            var imported = ImportedEntries()
            let source = Source(Array(Samples.keePass(Samples.keePassEntry("Fern", fields)).utf8)) { _ in }
            #expect(throws: ImportError.keysNotRead) { try imported.take(source, as: ImportFormat.otherApps) }
            #expect(imported.warnings.first?.problem.hasPrefix("Fern (top group) seems") == true)
        }

        let encrypted = #"<String><Key>TOTP Seed</Key><Value Protected="True">MFRGGZDF</Value></String>"#
        #expect(try read([:], more: encrypted).skipped.map(\.reason.problem) == ["its key is still encrypted"])
    }

    @Test func aCutFileGivesNothing() {
        let file = Samples.keePass(Samples.keePassEntry("Fern", ["otp": Samples.uri]))
        #expect(throws: ImportError.cutShort) { try importedEntries(String(file.dropLast(20))) }
    }
}
