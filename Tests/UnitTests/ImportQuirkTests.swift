import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

/// What other apps really write. In these tables, KEY stands for the key.
struct ImportQuirkTests {
    private func bytes(_ text: String) -> [UInt8] {
        Array(text.replacingOccurrences(of: "KEY", with: Samples.key).utf8)
    }

    @Test(arguments: [
        ("Password Name,Password,TOTP\nFern,x,KEY", "Fern"), ("Site,User Name,otp\nFern,ada,KEY", "Fern:ada"),
        ("type,name,email,username,password,totp\nlogin,Fern,ada@f.test,,x,KEY", "Fern:ada@f.test"),
        (#"[{"label":"fern: ada","issuer":"Fern","secret":"KEY"}]"#, "Fern:ada"),
        (#"[{"label":"Fern","issuer":"Fern","secret":"KEY"}]"#, "Fern:Fern"),
        ("otpauth://totp/Fern:Fern:ada?secret=KEY&issuer=Fern", "Fern:ada"),
        ("otpauth://totp/Fern:Fernando?secret=KEY", "Fern:Fernando"),
        ("otpauth://totp/Fern+:a+b?secret=KEY&issuer=Fern+", "Fern+:a+b"),
        ("otpauth://totp/Fern+Bank:ada?secret=KEY&issuer=Fern+Bank", "Fern Bank:ada"),
    ])
    func theLabelIsFoundAndHasItsIssuerOnce(text: String, label: String) throws {
        #expect(try importedEntries(bytes(text)).accounts.map(\.label.text) == [label])
    }

    @Test(arguments: [
        (#"[{"label":"ada","issuer":"Steam","secret":"KEY","digits":5,"type":"TOTP"}]"#, "steam"),
        ("otpauth://totp/Steam%20Guard?secret=KEY&digits=5", "steam"),
        (#"[{"label":"ada","issuer":"Steam","secret":"KEY","digits":6,"type":"TOTP"}]"#, "totp"),
        (#"[{"label":"ada","issuer":"Fern","secret":"KEY","digits":5,"type":"TOTP"}]"#, "totp"),
    ])
    func steamIsKnownByItsNameAndFiveDigits(text: String, type: String) throws {
        #expect(try importedEntries(bytes(text)).accounts.map(\.generator.type) == [type])
    }

    @Test func winAuthsCounterIsTheLastUsedAndItsTrionIsRefused() throws {
        let result = try importedEntries(
            bytes(
                """
                otpauth://hotp/a?secret=KEY&digits=6&counter=4&icon=WinAuth
                otpauth://hotp/b?secret=KEY&digits=6&counter=4
                otpauth://totp/Trion:c?secret=KEY&digits=8&issuer=Trion&icon=Trion
                """))
        #expect(result.accounts.map(\.generator.counter) == [5, 4])
        #expect(result.skipped.map(\.reason) == [AccountError.unsupportedType("Trion").report])
        #expect(try Account(uri: result.accounts[0].uri).generator.counter == 5)
    }

    @Test(arguments: [
        ("Title,Field,Value\nFern,Username,ada,TOTP,KEY", "header"), ("Fern,ada,KEY\nMoss,bo,KEY", "header"),
        (#"{"tokens":[],"other":["KEY"]}"#, "seems to hold keys"), ("name,totp,notes\nFern,,KEY", "seems to hold keys"),
    ])
    func aFileWithKeysAndNoAccountIsRefused(text: String, cause: String) throws {
        #expect(try "\(refusal(of: bytes(text)))".contains(text: cause))
    }

    @Test(arguments: [
        ("Moss,KEY\nname,totp\nFern,KEY", "line 1 seems to have a key"),
        ("name,totp,notes\nFern,KEY,\nMoss,,2FA: KEY", "Moss (line 3) seems to have a key"),
        (
            #"{"encrypted":false,"items":[{"name":"a","login":{"totp":"KEY"}},{"name":"Moss","fields":[{"value":"KEY"}]}]}"#,
            "Moss (item 2) seems to have a key"
        ), ("password,totp\nx,KEY", "tried `issuer`"),
    ])
    func whatIsLeftOutOrNotFoundIsNamed(text: String, warning: String) throws {
        let result = try importedEntries(bytes(text))
        #expect(result.accounts.count == 1)
        #expect(result.warnings.contains { $0.problem.contains(text: warning) }, "\(result.warnings)")
    }

    @Test func keePassXCReadsDigitsAsTheLettersThatTheyLookLike() throws {
        let xml = Samples.keePass(Samples.keePassEntry("Fern", ["TOTP Seed": "0LB2 1OB3 8OL4 GEZD"]))
        let wanted = try Account(uri: uri("Fern", key: "OLB2LOB3BOL4GEZD")).generator
        #expect(try importedEntries(xml).accounts.map(\.generator) == [wanted])
    }

    @Test func keePassOTPsInnerDatabaseIsNamed() throws {
        let data = "<Meta><CustomData><Item><Key>KeePassOTP.DB</Key><Value>AAAA</Value></Item></CustomData></Meta>"
        let result = try importedEntries("<KeePassFile>\(data)</KeePassFile>")
        #expect(result.skipped.map(\.entry) == ["the KeePassOTP plug-in's database"])
    }
}
