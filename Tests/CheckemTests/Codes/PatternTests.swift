import Failures
import Testing
import Text

@testable import Patterns

struct PatternTests {
    /// The patterns of a value, worked out from their definitions and without masks.
    private static func definedNames(of value: Int) -> [String] {
        let a = value / 100_000
        let b = value / 10_000 % 10
        let c = value / 1000 % 10
        let d = value / 100 % 10
        let e = value / 10 % 10
        let f = value % 10
        var names = [String]()
        var run = 0
        var longest = 0
        var rest = value
        var likeA = 0
        var likeB = 0
        var previous = -1
        var place = 0
        while place < 6 {
            run = rest % 10 == previous ? run + 1 : 1
            previous = rest % 10
            if run > longest { longest = run }
            if previous == a { likeA += 1 }
            if previous == b { likeB += 1 }
            rest = rest / 10
            place = place + 1
        }
        if longest > 1 { names += ["dubs", "trips", "quads", "quints", "sexts"].prefix(longest - 1) }
        if likeA == 5 || likeB == 5 { names.append("near-sexts") }
        if value % 10_101 == 0 { names.append("repeated-twos") }
        if value % 1001 == 0 { names.append("repeated-threes") }
        if a == f, b == e, c == d { names.append("palindrome") }
        if value % 100_000 == 0 { names.append("hundred-thousands") }
        if value < 10 { names.append("units") }
        if value < 100 { names.append("tens") }
        if risingFives.contains(value / 10) || risingFives.contains(value % 100_000) { names.append("near-counting") }
        if let name = singles[value] { names.append(name) }
        return names
    }

    private static let risingFives: Set = [1234, 12345, 23456, 34567, 45678, 56789, 67890]
    private static let singles = Dictionary(
        uniqueKeysWithValues: [
            "counting": [12345, 123_456, 234_567, 345_678, 456_789, 567_890],
            "countdown": [543_210, 654_321, 765_432, 876_543, 987_654, 98765],
            "pi": [314_159], "e": [271_828], "phi": [161_803], "root-two": [141_421], "apery": [120_206],
            "euler-gamma": [57722],
            "light-speed": [299_792, 299_108], "planck": [661_034], "avogadro": [601_023], "gravity": [671_011],
            "boltzmann": [141_023],
            "charge": [161_019], "fine-structure": [723], "permittivity": [891_012],
        ].flatMap { name, values in values.map { ($0, name) } })

    @Test func everyPatternOverAllMillionCodes() {
        var members: [String: [Int]] = [:]
        for value in 0..<Bitmap.valueCount {
            for name in Self.definedNames(of: value) { members[name, default: []].append(value) }
        }
        #expect(members.count == 29 && Pattern.builtIn.count == 29)
        for pattern in Pattern.builtIn {
            let bitmap = Bitmap([pattern])
            let defined = members[pattern.name] ?? []
            #expect(defined.count == pattern.count && bitmap.count == pattern.count, "\(pattern.name)")
            #expect(defined.allSatisfy(bitmap.contains), "\(pattern.name)")
            #expect([pattern].matching(pattern.example) == [pattern])
        }
    }

    @Test func matchingOneCodeAgreesWithTheDefinitions() {
        let samples = Array(stride(from: 0, to: 1_000_000, by: 1111)) + Self.singles.keys + [101_111, 10, 700_000]
        for value in samples {
            #expect(
                Set(Pattern.builtIn.matching("12" + value.padded(to: 6)).map(\.name))
                    == Set(Self.definedNames(of: value)))
        }
        #expect(Pattern.builtIn.matching("77777").isEmpty)
    }

    @Test func rarestComesFirstWithTiesInTableOrder() {
        #expect(
            Catalogue().byRarity.matching("000000").prefix(5).map(\.name) == [
                "sexts", "hundred-thousands", "units", "repeated-twos", "tens",
            ])
        #expect(Catalogue().enabled.filter { $0.rarity == .common }.map(\.name) == ["quads"])
    }

    @Test(arguments: [
        ("aabbcc", 1000), ("12??Aa", 1000), ("??????", 1_000_000), ("1337", 300), ("11", 45739), ("123456", 1),
    ])
    func customMasksAreCounted(mask: String, count: Int) throws {
        let pattern = try Pattern(custom: "mine", mask: mask)
        #expect(pattern.count == count)
        #expect([pattern].matching(pattern.example) == [pattern])
    }

    @Test(arguments: [
        ("Mine", "1337"), ("1st", "1337"), ("a b", "1337"), ("mine", "1"), ("mine", "abab"), ("mine", "1234567"),
        ("mine", "12345é"),
    ])
    func badNamesAndMasksAreRefused(name: String, mask: String) {
        #expect(throws: Failure.self) { try Pattern(custom: name, mask: mask) }
    }

    @Test func theMatchingDigitsAreKnown() throws {
        let tail = try #require(Tail("277770"))
        #expect(Catalogue()["quads"]?.matchingPlaces(in: tail) == [1, 2, 3, 4])
    }
}
