import Accounts
import Support
import Testing

@testable import TestKit

struct GeneratorTests {
    private func rfcKey(_ length: Int) -> SecretBytes {
        SecretBytes(String(repeating: "1234567890", count: 7).utf8.prefix(length))
    }

    @Test func counterCodesMatchRFC4226() throws {
        let generator = try Generator(kind: .hotp(counter: 0), secret: rfcKey(20))
        let codes = "755224 287082 359152 969429 338314 254676 287922 162583 399871 520489"
        #expect((0..<10).map(generator.code(forCounter:)).joined(separator: " ") == codes)
    }

    @Test(arguments: [
        (59, "94287082 46119246 90693936"), (1_111_111_109, "07081804 68084774 25091201"),
        (1_111_111_111, "14050471 67062674 99943326"),
        (1_234_567_890, "89005924 91819424 93441116"), (2_000_000_000, "69279037 90698825 38618901"),
        (20_000_000_000, "65353130 77737706 47863826"),
    ])
    func timedCodesMatchRFC6238(time: Int, codes: String) throws {
        let generators = try zip(Algorithm.allCases, [20, 32, 64]).map {
            try Generator(secret: rfcKey($1), algorithm: $0, digits: 8)
        }
        #expect(
            generators.compactMap { $0.code(at: Moment(unixSeconds: time))?.text }.joined(separator: " ")
                == codes)
    }

    @Test func everyLengthIsATailOfTheTruncatedValue() throws {
        for digits in 4...10 {
            // RFC 4226 gives 82162583 as the whole value for counter 7.
            #expect(
                try Generator(secret: rfcKey(20), digits: digits).code(forCounter: 7) == "0082162583".suffix(digits))
        }
    }

    @Test func steamSpellsTheValueInBase26FromTheLowEnd() throws {
        // 1284755224, the value for counter 0, is 12, 12, 3, 11, 3 in base 26.
        #expect(try Generator(kind: .steam, secret: rfcKey(20)).code(at: 29)?.text == "GG5F5")
    }
}
