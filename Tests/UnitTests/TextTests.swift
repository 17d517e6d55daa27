import Terminal
import TestSupport
import Testing

@testable import Support
@testable import TestKit

struct TextTests {
    @Test(arguments: [
        ("2027-01-09T04:51:30Z", 1_799_470_290), ("2027-01-09t06:21:30.9+01:30", 1_799_470_290),
        ("2027-01-08 23:51:30-05:00", 1_799_470_290), ("@0", 0),
    ])
    func aTimeIsReadInEachForm(text: String, time: Int) throws { #expect(try TimeText.parse(text).unixSeconds == time) }

    @Test(arguments: [
        "", "tomorrow", "2027-02-30", "2027-01-09T25:00Z", "@-1", "@99999999999999999999", "1969-12-31T00:00:00Z",
        "2027-01-09T04:51Zx",
    ])
    func whatIsNotATimeIsRefused(text: String) { #expect(throws: Failure.self) { try TimeText.parse(text) } }

    @Test func aDurationIsReadInEachUnit() throws {
        #expect(
            try ["90s", "1.5h", "2W", "1000y"].map(DurationText.parse).map(\.wholeSeconds) == [
                90, 5400, 1_209_600, 31_536_000_000,
            ])
        for bad in ["", "5", "h", "-1s", "1e3s", "1001y", "99999999999999999999999d"] {
            #expect(throws: Failure.self) { try DurationText.parse(bad) }
        }
    }

    @Test func jsonReadsBackWhatItWrites() throws {
        let text = #" {"a":[1,-2.5e3,true,null,"\ud83d\ude00\n\u202e\"\\"],"secret":"A\u0042"} "#
        let json = try JSON(parsing: text.utf8, secretKey: "secret")
        #expect(json["secret"].secret == SecretBytes("AB".utf8))
        #expect(json.text == #"{"a":[1,-2.5e3,true,null,"😀\u000a\u202e\"\\"],"secret":"AB"}"#)
    }

    @Test func anObjectBehavesAsADictionaryWhateverTheOrderOfItsMembers() throws {
        var random = SeededRandom(seed: 6)
        let keys = ["", "a", "ab", "b", "é", "e\u{301}", "z", "a key that is longer than fifteen bytes"]

        for _ in 0..<200 {
            let members = (0..<random.number(0...9)).map { (random.pick(keys), JSON.integer($0)) }
            var expected = Dictionary(members) { $1 }
            var record = try #require(Record(json: JSON(parsing: JSON.line(members).utf8)))
            #expect(record.json == .object(expected))

            let changed = random.pick(keys)
            let value: JSON? = random.pick([nil, "new"])
            record[key: changed] = value
            expected[changed] = value
            #expect(keys.map { record[key: $0] } == keys.map { expected[$0] })
            #expect(record.members.map(\.key) == expected.keys.sorted())
        }
    }

    @Test func jsonRefusesWhatIsBrokenOrTooDeep() throws {
        for bad in ["", "{", "[1,]", #"{"a"}"#, #""\x""#, "nan", "0x10", "1 2"] {
            #expect(throws: JSONError.self) { try JSON(parsing: bad.utf8) }
        }
        let nested = { (depth: Int) in
            (String(repeating: "[", count: depth) + String(repeating: "]", count: depth)).utf8
        }
        _ = try JSON(parsing: nested(64))
        #expect(throws: JSONError.tooDeep) { try JSON(parsing: nested(65)) }
    }

    @Test func textIsFoldedMeasuredAndMadeHarmless() {
        #expect("CAFÉ Straße Øst".folded == "cafe strasse ost")
        #expect("が".folded != "か".folded)
        #expect("東京e\u{301}".width == 5)
        #expect("a\u{1B}[2J\u{202E}\u{9B}\n".sanitized == "a\u{FFFD}[2J\u{FFFD}\u{FFFD}\u{FFFD}")
    }

    @Test func linesAreSplitWithPOSIXQuotingAndNoExpansion() throws {
        let words = try ShellWords(#"a\ b 'c"d' "e\"\n$HOME" ~/f g~ '~' '' $(x) # it's a comment"#, home: "/h")
            .complete()
        #expect(words == ["a b", #"c"d"#, #"e"\n$HOME"#, "/h/f", "g~", "~", "", "$(x)"])
        #expect(throws: Failure.self) { try ShellWords("code 'open").complete() }
    }

    static let damagedFiles: [([UInt8], String)] = [
        ([0x41, 0xE9, 0x42], "A\u{FFFD}B"), ([0xFF, 0xFE, 0x41, 0, 0x00, 0xD8, 0x42, 0, 0x43], "A\u{FFFD}B"),
        ([0xFE, 0xFF, 0xD8, 0x3D, 0xDE, 0x00, 0xD8, 0x3D], "😀\u{FFFD}"),
    ]

    @Test(arguments: damagedFiles)
    func aUnitThatIsNoCharacterSpoilsNoOther(bytes: [UInt8], text: String) {
        #expect(String(fileContents: bytes) == text)
    }
}
