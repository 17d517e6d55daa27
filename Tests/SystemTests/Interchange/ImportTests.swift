import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

struct ImportTests {
    @Test(arguments: Samples.plainFiles.indices)
    func eachPlainFormatHoweverItWasSaved(index: Int) throws {
        let (app, text, hasNote, hasGroup) = Samples.plainFiles[index]
        var wanted = try Account(uri: Samples.uri)
        wanted.note = hasNote ? "a note" : ""
        wanted.groups = hasGroup ? ["Work"] : []
        let little = text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
        let big = text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] }
        let texts = [
            text, "\u{FEFF}" + text, text.replacingOccurrences(of: "\n", with: "\r\n"),
            text.replacingOccurrences(of: "\n", with: "\r"),
            "\n \n" + text + "\n\n",
        ]
        for bytes in texts.map({ Array($0.utf8) }) + [[0xFF, 0xFE] + little, [0xFE, 0xFF] + big] {
            let result = try importedEntries(bytes)
            #expect(result.accounts == [wanted], "\(app)")
            #expect(result.skipped.isEmpty, "\(app)")
            #expect(result.warnings.isEmpty, "\(app)")
        }
    }

    @Test(arguments: [",", ";", "\t"])
    func aTripThroughASpreadsheetChangesNothing(separator: String) throws {
        let rows = [
            "sep=|", "My \"passwords||", "# exported, at last", "", " TITLE |User Name|otpauth |Notes", "|||",
            "Fern|ada|\(Samples.key)|\"a|b\"",
            "Title|Username|OTPAuth|Notes", "No code|bo||",
        ]
        let result = try importedEntries(rows.joined(separator: "\r\n").replacingOccurrences(of: "|", with: separator))
        #expect(result.accounts.map(\.label.text) == ["Fern:ada"])
        #expect(result.accounts.first?.note == "a\(separator)b")
        #expect(result.skipped.isEmpty)
        let list = try importedEntries("My codes\n\"\(uri("a"))\"\(separator)\(separator)\n\(separator)\n")
        #expect(list.accounts.count == 1)
        #expect(list.skipped.isEmpty)
    }

    @Test func badEntriesAreNamedAndSpoilNothingElse() throws {
        let machine = try Machine(accounts: [uri("Present", key: "MFRGGZDFMZTWQ2LK")])
        let rows = [
            "Present,hunter2,MFRGGZDFMZTWQ2LK", "Bad key,hunter2,0189", "Good,hunter2,\(Samples.key)",
            "Shifted,hunter,two,\(uri("x"))", "Cut,\"hunter2,MFRGG",
        ]
        let path = try machine.home.write("passwords.csv", "Title,Password,OTPAuth\n" + rows.joined(separator: "\n"))
        let before = try machine.home.bytes(machine.home.vault)
        #expect(
            try machine.run("import", path, "--dry-run").output.contains(text: "1 added, 1 already present, 3 skipped"))
        #expect(try machine.home.bytes(machine.home.vault) == before)

        let outcome = try machine.run("import", path)
        #expect(outcome.status == 1)
        #expect(!(outcome.output + outcome.errors).contains(text: "hunter"))
        for words in [
            "Bad key (line 3): character 1", "line 5: its otpauth URI is in the wrong column", "line 6: a quote",
            "Keep the old app",
        ] {
            #expect(outcome.errors.contains(text: words))
        }
        #expect(try machine.labels() == ["Present", "Good"])
        #expect(try machine.ok("backups", "--json").rows.count == 2)
    }

    @Test func theStepsAfterAnImportEndWithDeletingTheExport() throws {
        let machine = try Machine()
        let path = try machine.home.write("codes.txt", Samples.uri)
        let steps = { (words: [String]) in
            try machine.run(["import"] + words).errors.cut(at: "Next:\n")?.after.split(separator: "\n").map {
                $0.prefix(19)
            }
        }

        #expect(try steps([path, "--dry-run"]) == nil)
        #expect(try steps([path]) == ["1. Check a code: co", "2. Make a recovery ", "3. Only then delete"])
        // They are given once. After that, only a plain export is worth a word.
        let again = try machine.ok("import", path).errors
        #expect(!again.contains(text: "Next:"))
        #expect(again.contains(text: "Once a code has worked, delete"))

        let other = try Machine()
        try other.ok("recovery", "new")
        let steam = try other.ok("import", other.home.write("a.maFile", Samples.steamGuard))
        #expect(steam.errors.contains(text: "2. Only then stop using"))
        #expect(try !machine.run("shell", "--demo", input: "import \(path)\n").errors.contains(text: "delete"))
    }

    @Test func eachAppsOdditiesAreUnderstood() throws {
        let binned = try importedEntries(Samples.ente.replacingOccurrences(of: "false", with: "true"))
        #expect(binned.binned == ["Fern:ada (line 1)"])
        #expect(binned.accounts.isEmpty)
        #expect(
            try importedEntries(Samples.keePassXC.replacingOccurrences(of: "Work", with: "Recycle Bin")).binned.count
                == 1)
        #expect(
            try importedEntries(Samples.stratum.replacingOccurrences(of: #""Type":2"#, with: #""Type":3"#)).skipped
                .first?.reason.problem
                .contains(text: "Mobile-OTP") == true)
        let freeOTP =
            #"{"tokens":[{"type":"HOTP","label":"a","counter":-1,"secret":[-1,0]},{"type":"TOTP","issuerExt":"Steam","secret":[1]}]}"#
        #expect(try importedEntries(freeOTP).accounts.map(\.generator.kind) == [.hotp(counter: 0), .steam])
        #expect(
            try importedEntries(Samples.proton.replacingOccurrences(of: Samples.uri, with: "steam://+/8")).accounts
                .first?.generator.secret
                == SecretBytes([0xFB, 0xFF]))
        #expect(
            try importedEntries(Samples.bitwarden.replacingOccurrences(of: Samples.uri, with: "steam://MFRGG")).accounts
                .first?.label.text
                == "Fern:ada")
    }

    @Test func aMissingGoogleCodeIsNamed() throws {
        var random = SeededRandom(seed: 5)
        let codes = GoogleTransfer.uris(for: try importedEntries(random.uris(25)).accounts)
        let partial = try importedEntries(codes[0] + "\n" + codes[2].percentDecoded)
        #expect(partial.accounts.count == 15)
        #expect(partial.missingTransferCodes.map(\.problem) == ["Google's export has 3 QR codes; missing here: 2"])
        #expect(try importedEntries(codes.joined(separator: "\n")).missingTransferCodes.isEmpty)
        #expect(try importedEntries(String(codes[0].prefix(100))).skipped.count == 1)
    }

    static let refusedFiles = [
        ("", "empty"), ("PK\u{3}\u{4}", "cut short"), ("Rar!\u{1A}", "unpack"),
        ("just some words\nand more", "no format"),
        (#"{"header":{},"db":"#, "cut short at line 1"),
        (String(Samples.bitwarden.dropLast()), "cut short at line 2"),
        (String(repeating: "[", count: 100_000), "limit of 64"),
        (#"{"encrypted":true,"items":[]}"#, "Password protected"),
        (Samples.encryptedShells[0].replacingOccurrences(of: "32768", with: "1073741824"), "2 GiB"),
        (
            Samples.encryptedShells[1].replacingOccurrences(
                of: #""opsLimit":1"#, with: #""opsLimit":99999999999999999999"#),
            "2 GiB"
        ),
        (
            Samples.encryptedShells[2].replacingOccurrences(of: #""kdfMemory":64"#, with: #""kdfMemory":2049"#),
            "2 GiB"
        ),
        (String(repeating: uri("a") + "\n", count: 10_001), "10,000 accounts"),
    ].enumerated().map { Refusal(number: $0, text: $1.0, words: $1.1) }

    @Test(arguments: refusedFiles)
    func wholeFilesAreRefusedWithTheirCause(file: Refusal) throws {
        #expect("\(try refusal(of: Array(file.text.utf8)))".contains(text: file.words))
    }

    struct Refusal: CustomTestStringConvertible {
        let number: Int
        let text: String
        let words: String
        var testDescription: String { "\(number): \(words)" }
    }

    @Test func anEndlessStreamIsRefused() throws {
        let home = try Machine().home
        for command in ["import /dev/zero", "import -", "add -"] {
            #expect(try home.shell("yes | checkem --passphrase-file passphrase \(command)").failed(1, saying: "32 MiB"))
        }
    }

    @Test(arguments: ["", ",", " "])
    func joinedURIsAreEachTaken(separator: String) throws {
        let result = try importedEntries(
            uri("a", "&issuer=A&lock=false") + separator + uri("b", key: "MFRGG", "&digits=8") + "\tnext column")
        #expect(result.accounts.map { "\($0.label.text) \($0.generator.digits)" } == ["A:a 6", "b 8"])
        #expect(try importedEntries(uri("a") + "\tMFRGG").skipped.count == 1)
    }

    @Test(arguments: [
        "A,u,ada,hunter2,KEY", "Acme, Inc,u,ada,correcthorsebattery,hunter,KEY",
        "A,u,ada,hunter2,otpauth://totp/A?secret=KEY",
        "A,u,ada,\"hunter2,,KEY\nB,u,bo,\"hunter3,,MFRGG",
    ])
    func aRowWhoseCellsHaveShiftedIsSkippedByItsLineAlone(row: String) throws {
        let result = try importedEntries(
            "Title,URL,Username,Password,Notes,OTPAuth\n" + row.replacingOccurrences(of: "KEY", with: Samples.key))
        #expect(result.accounts.isEmpty)
        #expect(result.skipped.map(\.entry) == ["line 2"])
    }

    @Test func commentsAndSecondHeadersInCSV() throws {
        let rows = [
            "# Title, Username, Password, TOTP", "Title,URL,Username,Password,Notes,OTPAuth", "# old ones, \"work",
            "#chat,u,ada,pw,,MFRGGZDFMZTWQ2LK",
            "# one, two, three, four, five, six", "Title,OTPAuth,Favorite,Username", "B,\(Samples.key),false,bo",
        ]
        let result = try importedEntries(rows.joined(separator: "\n"))
        #expect(result.accounts.map(\.label.text) == ["#chat:ada", "B:bo"])
        #expect(result.skipped.isEmpty)
    }

    @Test func notesStayOutOfJSONAndProseIsNoKey() throws {
        let machine = try Machine()
        #expect(try !machine.ok("import", "-", "--json", input: Samples.keePassXC).output.contains(text: "a note"))
        #expect(try machine.run("add", "-", input: "this page does have some more words in it").status == 1)
        #expect(try machine.run("add", "authenticatorbackup").status == 1)
        #expect(try machine.run("add", "-", input: "JBSWY3DPEHPK3PX0").failed(1, saying: "character 16"))
        try machine.ok("add", "-", input: "JBSWY3DP\u{A0}EHPK3PXP")
        #expect(try machine.labels() == ["Fern:ada", "unnamed"])
    }

    @Test func aegisMeansSHA1ByMD5ExceptForMobileOTP() throws {
        let file = Samples.plainFiles[1].text.replacingOccurrences(of: "SHA256", with: "MD5")

        #expect(try importedEntries(file).accounts.map(\.generator.algorithm) == [.sha1])
        #expect(try importedEntries(file.replacingOccurrences(of: "totp", with: "motp")).skipped.count == 1)
    }

    @Test func twoFASKeepsOldLabelsAndTheOrderWithinGroups() throws {
        let services = [("H", 0, "c"), ("W", 1, "Fern:b"), ("W", 0, "a")].map { group, position, label in
            #"{"name":"Fern","secret":"MFRGG","groupId":"\#(group)","order":{"position":\#(position)},"otp":{"label":"\#(label)"}}"#
        }
        let file =
            #"{"schemaVersion":2,"groups":[{"id":"W"},{"id":"H"}],"services":[\#(services.joined(separator: ","))]}"#

        #expect(try importedEntries(file).accounts.map(\.label.text) == ["Fern:a", "Fern:b", "Fern:c"])
    }
}
