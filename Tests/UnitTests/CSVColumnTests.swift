import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

/// In these tables, KEY stands for the key.
struct CSVColumnTests {
    private func read(_ text: String) throws -> ImportedEntries {
        try importedEntries(text.replacingOccurrences(of: "KEY", with: Samples.key))
    }

    static let soundFiles = [
        "name,totp,digits,period,algorithm\nFern,KEY,8,60,SHA256",
        "Title;OTP;TOTP Digits;Time step (s);Algo;Type;Size\nFern;KEY;8.0;60;sha-256;TOTP;8",
        "type,name,login_totp,digits\nlogin,Fern,otpauth://totp/?secret=KEY&period=60&algorithm=SHA256,8",
        "Issuer,Account,Secret,Digits,Period,Algorithm,Type\nFern,ada,KEY,8,60,SHA256,Time based",
        "name,digits,period,uri\nFern,8,60,otpauth://totp/?secret=KEY&algorithm=SHA256",
        "Title,TOTP Seed,TOTP Settings\nFern,KEY,60;8;SHA256",
        "Title,TOTP\nFern,key=KEY&step=60&size=8&otpHashMode=Sha256",
        "Title,TOTP,OTPAuth\nFern,KEY,\(Samples.uri)", "Title,TOTP,OTPAuth\nFern,,\(Samples.uri)",
    ]

    @Test(arguments: soundFiles)
    func columnsThatShapeTheCodesAreRead(text: String) throws {
        #expect(try read(text).accounts.map(\.generator) == [Account(uri: Samples.uri).generator])
    }

    @Test func typeAndCounterColumnsAndTheTitleSteam() throws {
        let result = try read(
            "name,totp,type,counter,TOTP Settings\nA,KEY,HOTP,7,\nB,KEY,,,30;S\nSteam,KEY,,,\nC,KEY,,0,\nD,KEY,,3,")

        #expect(
            result.accounts.map(\.generator.kind) == [
                .hotp(counter: 7), .steam, .steam, .totp(period: .usual), .hotp(counter: 3),
            ])
    }

    static let doubtfulFiles = [
        ("name,totp,digits\nFern,\(Samples.uri),6", "value for digits"),
        ("name,totp,length\nFern,KEY,8", "value for digits"),
        ("name,totp,type\nFern,KEY,yandex", "not supported"), ("name,totp,epoch\nFern,KEY,15", "cannot follow"),
        ("name,totp,Period in seconds\nFern,KEY,60", "value for period"), ("name,totp\nFern,Authy", "only a word"),
        ("name,totp\nFern;KEY", "cells"), ("name,username,totp\nFern,KEY,ada@fern.test", "line 2"),
        ("name,totp,otpauth\nFern,MFRGGZDFMZTWQ2LK,\(Samples.uri)", "different keys"),
        ("name,totp\nFern,my key is KEY", "words"),
        ("name,totp\nFern,none", "having none"), ("name,totp\nFern,fido2", "too short"),
        ("name;totp\nFern;otpauth://totp/a?secret=KEY&amp;digits=8", "separator"),
        ("name,totp\nFern,\"otpauth://totp/a?secret=KEY\nMFRGG\"", "wrapped"),
    ]

    @Test(arguments: doubtfulFiles)
    func aRowThatIsInDoubtIsSkipped(text: String, cause: String) throws {
        let result = try read(text)

        #expect(result.accounts.isEmpty)
        #expect(result.skipped.count == 1)
        #expect("\(result.skipped)".contains(text: cause))
        #expect(!"\(result.skipped)".contains(text: Samples.key))
    }

    @Test func aRowThatStartsLikeACommentIsStillARow() throws {
        let result = try read("folder,name,notes,totp\n# Work,A,\"two\nlines\",KEY\n#,B,,KEY\n# Home, C, , KEY")

        #expect(result.accounts.map(\.groups) == [["# Work"], ["#"], ["# Home"]])
    }

    @Test func aKeyThatIsOnlyInAnotherColumnIsMentioned() throws {
        #expect(try read("name,notes,totp\nFern,\(Samples.uri),\nMoss,KEY,\nOak,,KEY").warnings.count == 2)
    }

    @Test(arguments: ["Papierkorb", "Corbeille/Old", "ゴミ箱"])
    func keePassXCsBinIsKnownInOtherLanguages(group: String) throws {
        #expect(try read(Samples.keePassXC.replacingOccurrences(of: "Work", with: group)).binned.count == 1)
    }
}
