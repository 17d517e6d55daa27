import Support
import Testing

@testable import Game
@testable import TestKit

struct PatternTests {
    @Test func matchingOneCodeAgreesWithTheDefinitions() {
        let samples =
            Array(stride(from: 0, to: 1_000_000, by: 1111)) + PatternDefinitions.singles.keys + [101_111, 10, 700_000]
        for value in samples {
            #expect(
                Set(Pattern.builtIn.matching("12" + value.padded(to: 6)).map(\.name))
                    == Set(PatternDefinitions.definedNames(of: value)))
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
        ("a1b?ba", 1000), ("abcdef", 1_000_000),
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
