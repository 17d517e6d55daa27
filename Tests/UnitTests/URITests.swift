import Accounts
import Support
import TestSupport
import Testing

@testable import TestKit

struct URITests {
    @Test(arguments: [
        ("Moss:bo?", "Moss", "bo"), ("Moss%3a%20bo?", "Moss", "bo"),
        ("bo+tag@moss.test?issuer=Moss+Ltd&", "Moss Ltd", "bo+tag@moss.test"),
        ("A%3A%20B:bo?issuer=A%3A%20B&", "A: B", "bo"), ("Other:bo?issuer=Moss&", "Moss", "Other:bo"),
        ("Moss : bo?ISSUER=Moss&amp;", "Moss", "bo"),
        (":bo?issuer&", "", "bo"), ("?", "", "unnamed"), ("100%25%2541?", "", "100%%41"),
        ("100% Bank:who?me?", "100% Bank", "who?me"),
        ("Caf%E9:bo?", "Caf%E9", "bo"), ("Moss:%CC%81bo?", "Moss", "\u{301}bo"), ("a#b?", "", "a#b"),
    ])
    func aLabelSplitsIntoIssuerAndName(middle: String, issuer: String, name: String) throws {
        #expect(try Account(uri: "otpauth://totp/\(middle)secret=MFRGG").label == Label(issuer: issuer, name: name))
    }

    @Test(arguments: [
        "OTPAUTH://TOTP/a?Secret=mfrg-gzdf&Algorithm=sha-256",
        " <otpauth://totp/a?secret=MFRG+GZDF%3D%3D&algorithm=HmacSHA256> ",
        "QR-Code:otpauth://totp/a?secret=MFRG\u{A0}GZDF&algorithm=Algorithm.sha256&period=&digits=null",
        "otpauth://totp?secret=MFRGGZDFA&algorithm=SHA256&period=30.0",
    ])
    func decorationChangesNothing(text: String) throws {
        #expect(try Account(uri: text).generator == Generator(secret: SecretBytes("abcde".utf8), algorithm: .sha256))
    }

    @Test(arguments: [
        "otpauth://steam/a?secret=MFRGG", "steam://MFRGG", "otpauth://totp/a?secret=MFRGG&digits=6&encoder=Steam",
        "otpauth://totp/Steam:a?secret=MFRGG", "otpauth://totp/a?secret=MFRGG&AMP;#38;steam",
        "otpauth://totp/a?secret=MFRGG&amp%3Bencoder=steam",
    ])
    func steamHasManySpellings(text: String) throws {
        #expect(try Account(uri: text).generator == Generator(kind: .steam, secret: SecretBytes("abc".utf8)))
    }

    @Test(arguments: [
        ("otpauth://totp/a?secret=MF RG1", AccountError.secretNotBase32(position: 6)),
        ("otpauth://totp/a?secret=A", .emptySecret),
        ("otpauth://totp/a", .noSecretParameter), (uri("a", "&digits=11"), .unsupportedDigits(11)),
        (uri("a", "&digits=six"), .unsupportedDigits(nil)),
        (uri("a", "&period=0"), .unsupportedPeriod(0)), (uri("a", "&period=86401"), .unsupportedPeriod(86_401)),
        (uri("a", type: "hotp", "&counter=-1"), .unsupportedCounter),
        (uri("a", type: "hotp", "&counter=99999999999999999999"), .unsupportedCounter),
        (uri("a", "&algorithm=MD5"), .unsupportedAlgorithm("MD5")),
        (uri("a", type: "yaotp"), .unsupportedType("yaotp")),
        (uri("a", "&secret=MFRGG"), .conflictingParameter("secret")),
        (uri(String(repeating: "é", count: 513)), .labelTooLong),
        (uri("a", key: String(repeating: "A", count: 1640)), .secretTooLong), ("https://moss.test/app", .webLink),
        ("phonefactor://activate_account?code=1", .pushEnrolment), ("hello", .notAKeyURI),
    ])
    func aBadURIIsRefusedWithItsCause(text: String, error: AccountError) {
        #expect(throws: error) { try Account(uri: text) }
        #expect(!"\(error.report)".contains(text: Samples.key))
    }

    @Test func aKeyOfImpossibleLengthIsNoticed() throws {
        for (key, looksCut) in [("MFRGGZDFA", true), (String(Samples.key.dropLast()), true), ("MFRGGZDFAA", false)] {
            let draft = try AccountDraft(uri: uri("a", key: key))
            #expect(try draft.secretLooksCut(in: draft.validated()) == looksCut)
        }
    }
}
