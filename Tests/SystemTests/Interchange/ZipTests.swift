import Accounts
import Formats
import Support
import TestSupport
import Testing

@testable import TestKit

@Suite(.needs(.bsdtar))
struct ZipTests {
    private let machine: Machine
    private var home: Sandbox { machine.home }

    init() throws {
        machine = try Machine()
        try home.write("theirs", "sésame\n")
    }

    /// Packs the files, and whatever else is in the folder `in`, as a.zip.
    @discardableResult
    private func pack(_ files: [String: String], cipher: String? = nil) throws -> [UInt8] {
        for (name, text) in files { try home.write("in/" + name, text) }
        let options = cipher.map { "--options zip:encryption=\($0) --passphrase sésame" } ?? ""
        let outcome = try home.shell("cd in && bsdtar -acf ../a.zip \(options) *")
        try #require(outcome.status == 0, "\(outcome.errors)")
        return try home.bytes("a.zip")
    }

    private func importArchive() throws -> Sandbox.Outcome {
        try machine.run("import", home.path + "/a.zip", "--file-passphrase-file", home.path + "/theirs")
    }

    static let archives = [
        ["export.data": Samples.onePassword, "export.attributes": "{}", "files/codes.txt": uri("Attached")],
        ["Proton Pass/data.json": Samples.protonPass, "Proton Pass/files/a": "b"],
        ["data.json": Samples.bitwarden, "attachments/a/codes.txt": uri("Attached")],
        ["raivo-otp-export.json": Samples.raivo, "raivo-otp-export.html": "<html>\(Samples.uri)</html>"],
        ["winauth-2026-01-01.txt": Samples.uri + "&icon=WinAuth\r\n", "__MACOSX/._winauth": "x"],
    ]

    @Test(arguments: archives, [nil, "aes256", "zipcrypt"])
    func eachAppsArchiveGivesItsAccountOnce(files: [String: String], cipher: String?) throws {
        let archive = try pack(files, cipher: cipher)
        let result = try importedEntries(archive)
        #expect(result.accounts.map(\.label.text) == ["Fern:ada"])
        #expect(result.skipped.isEmpty)
        #expect(result.warnings.isEmpty)
        #expect(readers(claiming: archive).count == 1)

        let outcome = try importArchive()
        #expect(outcome.status == 0)
        #expect(outcome.errors.contains(text: "not encrypted") == (cipher == nil))
        if cipher != nil { #expect(try refusal(of: archive, password: "sesame").status == .passphrase) }
    }

    @Test func inAnyOtherArchiveEachFileIsReadOrNamed() throws {
        try pack([
            "credentials.csv": Samples.dashlane, "payments.csv": "type,code\ncard,hunter2\n",
            "half.json": String(Samples.raivo.prefix(40)), "möre.txt": uri("Moss") + "\notpauth://totp/keyless",
        ])
        let outcome = try importArchive()

        for words in ["left out: payments.csv", "skipped: half.json: ", "möre.txt, line 2"] {
            #expect(outcome.failed(1, saying: words))
        }
        #expect(try machine.labels() == ["Fern:ada", "Moss"])
        #expect(!outcome.errors.contains(text: "hunter"))
    }

    @Test func dashlanesSecureNotesAreNoSkippedEntries() throws {
        try pack([
            "credentials.csv": Samples.dashlane,
            "securenotes.csv": "title,note\nWifi,\"see\nhttps://f.test\nor ask\"\n",
        ])
        #expect(try importArchive().failed(0, saying: "left out: securenotes.csv"))
    }

    @Test func aCutOrAlteredArchiveGivesNothing() throws {
        var random = SeededRandom(seed: 15)
        var archive = try pack(["a.txt": random.uris(20), "b.txt": random.uris(20)])
        for length in stride(from: 4, to: archive.count - 22, by: 41) {
            #expect(try refusal(of: Array(archive.prefix(length))).problem.contains(text: "cut short"))
        }

        archive[300] ^= 1
        #expect(try refusal(of: archive).problem.contains(text: "damaged"))
    }

    @Test func theLimitIsOnWhatComesOut() throws {
        try home.shell("mkdir -p in/files; head -c 34M /dev/urandom >in/files/film")
        try pack(["export.data": Samples.onePassword])
        #expect(try importArchive().status == 0)

        try home.shell("rm -r in/*; truncate -s 17M in/a in/b")
        var bomb = try pack([:])
        #expect(try refusal(of: bomb).problem.contains(text: "32 MiB"))

        // The same, with every size written as 1 MiB.
        for start in bomb.indices where bomb[start...].starts(with: [0, 0, 0x10, 0x01]) { bomb[start + 3] = 0 }
        let problem = try refusal(of: bomb).problem
        #expect(problem.contains(text: "32 MiB") || problem.contains(text: "damaged"))
    }

    @Test(arguments: [
        (["[Content_Types].xml": "<Types/>", "sheet.xml": "<a/>"], "as CSV"),
        (["a": "words", "b": "more"], "nothing in a format"),
        (["notes.txt": "words"], "notes.txt: it is in no format"),
    ])
    func anArchiveWithNoExportSaysSo(files: [String: String], words: String) throws {
        #expect("\(try refusal(of: pack(files)))".contains(text: words))
    }

    @Test func archivesNestOnlyTwoDeep() throws {
        try pack(["a.txt": Samples.uri])
        try home.shell("bsdtar -acf b.zip a.zip; bsdtar -acf c.zip b.zip")
        #expect(try importedEntries(home.bytes("b.zip")).accounts.count == 1)
        #expect(try refusal(of: home.bytes("c.zip")).problem.contains(text: "too many layers"))
    }
}
