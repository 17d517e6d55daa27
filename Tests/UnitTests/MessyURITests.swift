import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

/// In these tables, KEY stands for the key, and the right account is `Samples.uri`.
struct MessyURITests {
    private static let start = "otpauth://totp/Fern:ada?secret=KEY"
    private static let whole = start + "&issuer=Fern&algorithm=SHA256&digits=8&period=60"

    private func read(_ text: String) throws -> ImportedEntries {
        try importedEntries(text.replacingOccurrences(of: "KEY", with: Samples.key))
    }

    static let decorated: [String] =
        ["&amp;", "&#038;", "&#x26;", "&amp;amp;", #"\u0026"#, #"\&"#, ";", "?", "&\u{200B}"].map {
            whole.replacingOccurrences(of: "&", with: $0)
        } + [
            "Open \(whole) ", "Use \(whole) in your app", "\(whole). Then log in.", "| Fern | \(whole) | x |",
            "\(whole) # work", "\(whole)\t2024-01-01", "> > \(whole)", "1. \(whole)", "See (\(whole)).",
            "[Add](\(whole))", "\(whole).",
            #"<a href="\#(whole)" class="x">Add it</a>"#, "<p>\(whole)</p>", #"  "uri": "\#(whole)","#,
            "“\(whole)”", "Fern,\(whole),ada", whole.replacingOccurrences(of: "/", with: #"\/"#),
            "otpauth://totp/Fern:ada?period=60&digits=8&algorithm=SHA256&secret=KEY&issuer=Fern.",
            whole + "&algo=sha256&size=200&image=https://fern.test/logo?size=8",
            whole.replacingOccurrences(of: "issuer=Fern", with: "issuer=Fernperiod%3D60"),
        ]

    @Test(arguments: decorated)
    func decorationIsUnderstood(text: String) throws {
        let result = try read(text)
        let wanted = try Account(uri: Samples.uri)

        #expect(result.accounts.map(\.generator) == [wanted.generator])
        #expect(result.skipped.isEmpty)
        #expect(result.accounts.map(\.label) == [wanted.label])
    }

    @Test(arguments: [
        "https://chart.test/qr?chl=ONCE&size=200x200",
        #"<img src="https://chart.test/?a=1&amp;data=ONCE">"#, "ONCE", "https://chart.test/qr?chl=HALF&chs=200x200",
    ])
    func aURIInsideALinkIsRead(link: String) throws {
        let once = Samples.uri.percentEncoded
        let half = "otpauth://totp/" + Samples.uri.dropFirst("otpauth://totp/".count).description.percentEncoded
        let text = link.replacingOccurrences(of: "ONCE", with: once)

        #expect(try read(text.replacingOccurrences(of: "HALF", with: half)).accounts == [Account(uri: Samples.uri)])
    }

    static let doubtful: [(text: String, cause: String)] = [
        (start + "\nMFRGG&digits=8", "wrapped"), (start + "\n> MFRGGZDF", "wrapped"),
        (start + "&issuer=Fern\n\n&digits=8", "wrapped"),
        (start + "&period=6\n0", "wrapped"), (start + "&\n#038;digits=8", "wrapped"),
        (start + "<wbr>MFRGGZDF", "wrapped"),
        (start + "&issuer=Fern\tdigits=8", "wrapped"), (start + "&dig", "cut short"), (start + "&digits=", "cut short"),
        (start + "...", "cut short"), (start + " with 8 digits", "text"), (start + "&digits:8", "value for digits"),
        (start + "&crypto=sha256", "value for algorithm"), (start + "&period=6\n\n0", "wrapped"),
        (start + "&issuer=Fern has 8 digits", "words"),
        (start + "digits=8", "digits= has run into"), (start + "&issuer=Fern%26digits%3D8", "value for digits"),
        (start + "&issuer=Fernperiod%3D60", "value for period"), (start + "&algo=SHA256", "value for algorithm"),
        (start + "&peroid=60", "value for period"), (start + "&ampdigits=8", "value for digits"),
        ("https://filter.test/?url=" + start.percentEncoded.percentEncoded, "link"),
        (start + "&type=hotp", "value for type"), (start + "&t0=15", "cannot follow"),
        ("otpauth://totp/Fern?secret=3DKEY", "quoted-printable"),
        ("otpauth://totp/Steam:ada?secret=KEY&digits=8", "Steam"),
        ("key=KEY&colour=green", "cannot follow"), ("duo://made-up", "Duo"), ("FIDO:/0123", "passkey"),
    ]

    @Test(arguments: doubtful)
    func whatCouldChangeTheCodeStopsTheEntry(text: String, cause: String) throws {
        let result = try read(text)

        #expect(result.accounts.isEmpty)
        #expect(result.skipped.count == 1)
        #expect("\(result.skipped)".contains(text: cause))
        #expect(!"\(result.skipped)".contains(text: Samples.key))
    }

    @Test func aHeadingBetweenWholeURIsSpoilsNeither() throws {
        let result = try read(
            [Self.whole, "Moss", Self.start + "&issuer=Fern", "Reed", Self.start, "Thanks", Self.start, "AWS"].joined(
                separator: "\n"))

        #expect(result.accounts.count == 4)
        #expect(result.skipped.map(\.entry) == ["line 2", "line 4", "line 6", "line 8"])
    }

    @Test func anAmpersandInTheIssuerIsKeptWhenTheLabelHasItToo() throws {
        #expect(try Account(uri: "otpauth://totp/AT&T:ada?secret=MFRGG&issuer=AT&T").label.text == "AT&T:ada")
    }

    @Test(arguments: [
        "key=KEY&step=60&size=8&type=Totp&otpHashMode=Sha256",
        "size=8&amp;step=60&amp;otpHashMode=Sha256&amp;key=KEY%3d",
        "key=31323334353637383930&encoding=hex&step=60&size=8&otpHashMode=Sha256",
        "secret=KEY&digits=8&period=60&algorithm=SHA256",
    ])
    func keeOtpStringsAreRead(text: String) throws {
        #expect(try read(text).accounts.map(\.generator) == [Account(uri: Samples.uri).generator])
    }

    @Test func aGoogleCodeThatIsCutBetweenAccountsIsRefused() throws {
        let code = try #require(GoogleTransfer.uris(for: [Account(uri: uri("a")), Account(uri: uri("b"))]).first)
        let payload = try #require(BinaryText.base64.bytes(GoogleTransfer.data(in: code) ?? ""))
        let firstAccount = BinaryText.base64.text(payload.prefix(2 + Int(payload[1])))

        #expect(try read("otpauth-migration://offline?data=" + firstAccount).accounts.isEmpty)
    }

    @Test func aKeptParameterThatWouldCastDoubtIsNotExported() throws {
        var account = try Account(uri: Samples.uri)
        account.otherParameters = ["algo": "SHA1", "lock": "true"]

        #expect(try Account(uri: account.uri).otherParameters == ["lock": "true"])
    }

    @Test(arguments: ["digits: 8\n" + start, "site,digits,what\nFern,8," + start])
    func aTitleThatNamesAParameterStopsTheFile(text: String) {
        #expect(throws: ImportError.unknownColumns(line: 1)) { try read(text) }
    }

    @Test(arguments: ["JBSWY3DPEHPK3PXP " + whole, whole + "\notpauth:/totp/Oak?secret=MFRGG"])
    func aKeyBesideAGoodURIIsReported(text: String) throws {
        let result = try read(text)

        #expect(result.accounts.count == 1)
        #expect(result.skipped.count == 1)
    }
}
