import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

/// Valid keys come in, however a site groups them.
struct KeyGroupingTests {
    /// Text with marked ends, in which KEY stands for the key, and the gaps that can stand between its groups there.
    static let places: [(text: String, gaps: [String])] = [
        ("otpauth://totp/a?secret=KEY&issuer=Fern", [" ", "-", "%20", "+"]),
        ("otpauth://totp/a?secret=KEY", ["-", "%20", "+"]),
        (#"[{"label":"a","issuer":"Fern","secret":"KEY"}]"#, [" ", "-"]),
        (#"{"encrypted":false,"items":[{"name":"a","login":{"totp":"KEY"}}]}"#, [" ", "-"]),
        ("name,totp\na,KEY", [" ", "-", "\u{A0}"]), ("name,totp\na,otpauth://totp/a?secret=KEY", [" "]),
        ("key=KEY&size=6", ["-", "%20"]),
    ]

    private func written(_ key: [UInt8], size: Int, gap: String, _ random: inout SeededRandom) -> String {
        let text = random.pick([BinaryText.base32.text(key), BinaryText.base32.text(key).lowercased()])
        return stride(from: 0, to: text.count, by: size).map { text.dropFirst($0).prefix(size) }.joined(separator: gap)
    }

    @Test(arguments: places.indices)
    func everyKeyInEvenGroupsComesInWhereItsEndsAreMarked(place: Int) throws {
        var random = SeededRandom(seed: place)
        let (template, gaps) = Self.places[place]

        for length in 10...64 {
            for size in Array(1...13) + [999] {
                let key = random.bytes(length)
                let text = template.replacingOccurrences(
                    of: "KEY", with: written(key, size: size, gap: random.pick(gaps), &random))
                #expect(try importedEntries(text).accounts.map(\.generator.secret) == [SecretBytes(key)], "\(text)")
            }
        }
    }

    /// The limits are the figures of checkem-import(7).
    @Test(arguments: [
        ([10, 16, 20, 32, 40, 64], [3, 4, 5, 6, 8, 999], 0), (Array(10...64), [999], 0), (Array(10...64), [4], 36),
    ])
    func looseKeysAreRightOrSeldomRefused(lengths: [Int], sizes: [Int], mostPerCent: Int) throws {
        var random = SeededRandom(seed: 1)
        var refusals = 0

        for _ in 0..<2000 {
            let key = random.bytes(random.pick(lengths))
            let text = written(key, size: random.pick(sizes), gap: " ", &random)
            guard let account = try? AccountDraft(typed: text).validated() else {
                refusals += 1
                continue
            }
            #expect(account.generator.secret == SecretBytes(key))
        }
        #expect(refusals <= mostPerCent * 20)
    }

    @Test(arguments: ["jbswy3dpehpk3pxp personal", "Your key is JBSWY3DPEHPK3PXP", "code jbsw y3dp ehpk 3pxp"])
    func wordsBesideAKeyInAFieldAreStillRefused(text: String) {
        #expect(throws: AccountError.textBesideSecret) { try AccountDraft(field: text).validated() }
    }

    @Test(arguments: ["3DA%20BCD%20EFG%20HIJ%20KLM%20NOP%20QRS%20TUV", "3DABCDEFGHIJKLMNOPQRSTUV"])
    func aKeyThatStartsLikeQuotedPrintableComesIn(key: String) throws {
        #expect(try Account(uri: uri("a", key: key)).generator.secret.count == 15)
    }
}
