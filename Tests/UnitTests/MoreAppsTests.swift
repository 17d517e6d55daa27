import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

struct MoreAppsTests {
    @Test(arguments: (Samples.plainFiles.map(\.text) + Samples.encryptedShells + [Samples.steamGuard]).indices)
    func onlyOneReaderClaimsEachSample(index: Int) {
        let text = (Samples.plainFiles.map(\.text) + Samples.encryptedShells + [Samples.steamGuard])[index]
        #expect(readers(claiming: Array(text.utf8)).count == 1, "\(text)")
    }

    @Test(arguments: [
        #"{"accounts":[{"iban":"DE00","name":"Savings"}]}"#, #"{"accounts":{"a":{"name":"b"}}}"#,
        #"{"items":["milk"]}"#,
        #"{"version":0.6,"elements":[{"type":"node"}]}"#, #"{"vaults":{"a":{"path":"/notes"}}}"#, #"[{"kind":"cat"}]"#,
    ])
    func otherJSONIsNobodysExport(text: String) {
        #expect(throws: ImportError.unrecognised) { try importedEntries(text) }
    }

    static let steamFiles = [Samples.steamGuard, #"{"accounts":{"1":\#(Samples.steamGuard)}}"#]

    @Test(arguments: steamFiles)
    func aSteamFileGivesItsLoginKeyAndIsToBeKept(text: String) throws {
        let result = try importedEntries(text)
        #expect(try result.accounts == [Account(uri: "otpauth://steam/Steam:ada?secret=\(Samples.key)")])
        #expect(result.warnings.first?.remedy?.contains(text: "keep the file") == true)
    }

    @Test func anItemGivesAnAccountForEachKeyAndABadOneSpoilsNoOther() throws {
        let extra = ["MFRGGZDFMZTWQ2LK", "otpauth://totp/keyless"].map {
            #"{"type":"totp","data":{"totpUri":"\#($0)"}},"#
        }
        let file = Samples.protonPass.replacingOccurrences(of: #"Fields":["#, with: #"Fields":["# + extra.joined())
        let result = try importedEntries(file)

        #expect(result.accounts.map { "\($0.label.text) \($0.generator.digits)" } == ["Fern:ada 8", "Fern:ada 6"])
        #expect(result.skipped.map(\.entry) == ["Fern (item 1)"])
    }

    @Test(arguments: [
        (Samples.protonPass.replacingOccurrences(of: #""state":1"#, with: #""state":2"#), 0),
        (Samples.onePassword.replacingOccurrences(of: #""state":"active""#, with: #""trashed":true"#), 0),
        (Samples.onePassword.replacingOccurrences(of: "active", with: "archived"), 1),
    ])
    func theBinIsLeftOutAndTheArchiveIsNot(file: String, count: Int) throws {
        let result = try importedEntries(file)
        #expect(result.accounts.count == count)
        #expect(result.binned.count == 1 - count)
    }

    @Test func otherKindsOfCodeAreReadOrNamed() throws {
        let counted = Samples.raivo.replacingOccurrences(of: "TOTP", with: "HOTP")
            .replacingOccurrences(of: #""counter":"0""#, with: #""counter":"7""#)
        let steam = Samples.exchangeAccount.replacingOccurrences(of: "sha256", with: "steam")
        let yandex = #"{"version":2,"elements":[{"secret":"MFRGG","label":"a","type":"YANDEX","pin":"1234"}]}"#

        #expect(try importedEntries(counted).accounts.map(\.generator.kind) == [.hotp(counter: 7)])
        #expect(try importedEntries(steam).accounts.map(\.generator.kind) == [.steam])
        #expect(try importedEntries(yandex).skipped.count == 1)
    }
}
