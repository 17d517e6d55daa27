import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

/// In these tables, KEY stands for the key.
struct RecordTests {
    private func read(_ text: String) throws -> ImportedEntries {
        try importedEntries(text.replacingOccurrences(of: "KEY", with: Samples.key))
    }

    @Test(arguments: Samples.records)
    func eachLayoutGivesItsAccount(name: String, text: String) throws {
        let result = try importedEntries(text)
        #expect(try result.accounts.map(\.generator) == [Account(uri: Samples.uri).generator], "\(result.skipped)")
        #expect(result.accounts.map(\.label) == [Label(issuer: "Fern", name: "ada")])
        #expect(!result.leavesKeysBehind)
        #expect(result.remarks.joined().contains(text: "as the key"))
    }

    @Test(arguments: [("// exported today\n", ""), ("My keys\n\n```json\n", "\n```\n")])
    func linesAroundJSONChangeNothing(above: String, below: String) throws {
        let text = Samples.records[0].text
        #expect(try importedEntries(above + text + below).accounts == importedEntries(text).accounts)
    }

    static let kinds: [(String, String)] = [
        (#"[{"name":"a","secret":"48656c6c6f21deadbeef","type":"hex"}]"#, "totp/a?secret=JBSWY3DPEHPK3PXP"),
        (
            #"[{"name":"a","secret":"48656c6c6f21deadbeef","type":"hhex","counter":4}]"#,
            "hotp/a?secret=JBSWY3DPEHPK3PXP&counter=4"
        ),
        (#"[{"name":"a","secret":"KEY","type":"battle"}]"#, "totp/a?secret=KEY&digits=8"),
        (#"[{"name":"a","secret":"KEY","otp_type":"steamtotp","digits":5}]"#, "steam/a?secret=KEY"),
        (#"[{"name":"a","secret":"KEY","isSteam":true,"icon":{"type":"png","size":8}}]"#, "steam/a?secret=KEY"),
        (
            #"{"tokens":[{"account_type":"github","name":"a","decrypted_seed":"KEY","digits":7}]}"#,
            "totp/a?secret=KEY&digits=7"
        ),
        (#"[{"label":"a","secret":"KEY","interval":60}]"#, "totp/a?secret=KEY&period=60"),
        (#"[{"key":"a-site","name":"a","seed":"KEY"}]"#, "totp/a?secret=KEY"),
        (
            "name,HmacOtp-Secret-Hex,HmacOtp-Counter\na,48656c6c6f21deadbeef,0",
            "hotp/a?secret=JBSWY3DPEHPK3PXP&counter=0"
        ),
        ("a 8 KEY\n", "totp/a?secret=KEY&digits=8"), ("a 6 KEY 00000000000000000004\n", "hotp/a?secret=KEY&counter=5"),
        ("KEY\n\" STEP_SIZE 60\n\" TOTP_AUTH\n", "totp/a?secret=KEY&period=60"),
        ("KEY\n\" HOTP_COUNTER 3\n", "hotp/a?secret=KEY&counter=3"),
    ]

    @Test(arguments: kinds)
    func whatShapesTheCodesIsFollowed(text: String, uri: String) throws {
        let right = try Account(uri: "otpauth://" + uri.replacingOccurrences(of: "KEY", with: Samples.key))
        #expect(try read(text).accounts.map(\.generator) == [right.generator])
    }

    static let doubtful: [(String, String)] = [
        (#"[{"name":"a","secret":"KEY","clock_skew":30}]"#, "clock_skew"),
        (#"[{"name":"a","secret":"KEY","pin":"1234"}]"#, "pin"),
        (#"[{"name":"a","secret":"KEY","refresh_rate":60}]"#, "refresh_rate"),
        (#"[{"name":"a","secret":"KEY","timeStep":30000}]"#, "timeStep"),
        (#"[{"name":"a","secret":"KEY","encrypted":true}]"#, "encrypted"),
        (#"[{"name":"a","encrypted_seed":"c2VjcmV0"}]"#, "encrypted_seed"),
        (#"{"period":60,"list":[{"name":"a","secret":"KEY"}]}"#, "period"),
        (#"[{"name":"a","secret":"KEY","how":"SHA512"}]"#, "algorithm"),
        (#"[{"name":"a","secret":"KEY","type":2}]"#, "not supported"),
        (#"[{"name":"a","secret":"correcthorsebattery"}]"#, "password"),
        ("name,secret\na,correcthorsebatterystaple", "password"), ("KEY\n\" TIME_SKEW 4\n\" TOTP_AUTH", "TIME_SKEW"),
        ("a 6 KEY 60", "cells"),
    ]

    @Test(arguments: doubtful)
    func aRecordInDoubtIsRefusedByName(text: String, cause: String) throws {
        let result = try read(text)
        #expect(result.accounts.isEmpty)
        #expect(result.skipped.count == 1)
        #expect("\(result.skipped)".contains(text: cause))
    }

    @Test(arguments: ["url,username,password,name\nhttps://a.test,ada,KEY,Fern", #"[{"title":"a","password":"KEY"}]"#])
    func aPasswordIsNeverAKey(text: String) throws {
        let file = text.replacingOccurrences(of: "KEY", with: Samples.key)
        #expect(try refusal(of: Array(file.utf8)).problem.contains(text: "a table of passwords"))
    }

    @Test func scratchCodesBecomeRecoveryCodes() throws {
        #expect(
            try read("KEY\n\" TOTP_AUTH\n12345678\n87654321\n").accounts.map(\.note) == ["[ ] 12345678\n[ ] 87654321"])
    }

    @Test(arguments: 0..<200)
    func fieldsCanBeRenamedReorderedAndNested(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let accounts = try (0..<random.number(1...3)).map { index in
            let parameters =
                "&digits=\(random.number(6...8))&period=\(random.pick([15, 30, 60]))&algorithm=\(random.pick(Algorithm.allCases).rawValue)"
            return try Account(uri: uri("Site\(index):ada", key: BinaryText.base32.text(random.bytes(20)), parameters))
        }
        let names = [
            ["issuer", "service", "Title"], ["username", "account", "Login", "user_name"],
            ["secret", "TOTP Secret", "otp_seed", "twoFactorKey"],
            ["digits", "codeLength", "OTP Digits"], ["period", "time_step", "Interval"],
            ["algorithm", "algo", "hashAlgorithm"],
        ].map { random.pick($0) }
        let order = names.indices.shuffled(using: &random)
        let rows = accounts.map { account in
            let generator = account.generator
            return [
                account.label.issuer, "ada", BinaryText.base32.text(generator.secret), "\(generator.digits)",
                "\(generator.period?.seconds ?? 0)", generator.algorithm.rawValue,
            ]
        }

        let places = names.map { _ in random.pick([[], [], ["details"], ["details", "more"], ["settings"]]) }
        func object(_ row: [String], at path: [String]) -> JSON {
            var members: [String: JSON] = [:]
            for index in order where places[index].starts(with: path) {
                let inner = places[index].dropFirst(path.count).first
                members[inner ?? names[index]] = inner.map { object(row, at: path + [$0]) } ?? .string(row[index])
            }
            return .object(members)
        }
        let objects = rows.map { object($0, at: []) }
        var json: JSON =
            random.pick([true, false])
            ? .array(objects) : .object(Dictionary(uniqueKeysWithValues: zip(["x1", "x2", "x3"], objects)))
        for _ in 0..<random.number(0...3) {
            json = .object([random.pick(["data", "export", "list"]): json, "app": "made up"])
        }
        let separator = random.pick([",", ";", "\t", " | ", "   "])
        let table = ([names] + rows).map { row in order.map { row[$0] }.joined(separator: separator) }.joined(
            separator: "\n")

        for text in [json.text, table] {
            let result = try importedEntries(text)
            let isRight = result.accounts == accounts
            #expect(isRight, "\(text) \(result.skipped)")
        }
    }
}
