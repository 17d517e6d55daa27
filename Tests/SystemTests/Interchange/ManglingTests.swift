import Accounts
import Support
import TestSupport
import Testing

@testable import Formats
@testable import TestKit

/// Good input, mangled as mail, web pages and people do, gives the original account or a refusal.
///
/// A line that is simply cut off, with nothing after it to say so, is not tried: nothing could tell it from a whole one.
struct ManglingTests {
    private typealias Mangling = @Sendable (String, inout SeededRandom) -> String

    private static let words = [
        "Your secret key is", "Key:", "code", "Thanks", "ada", "(keep this safe)", "Copy", "2FA",
    ]

    private static func wrapped(_ text: String, width: Int, lineEnd: String) -> String {
        stride(from: 0, to: text.count, by: width).map { text.dropFirst($0).prefix(width) }.joined(separator: lineEnd)
    }

    /// What is done to the characters.
    private static let escapings: [Mangling] = [
        { text, _ in text },
        { text, random in
            text.replacingOccurrences(
                of: "&", with: random.pick(["&amp;", "&#038;", "&amp;amp;", #"\u0026"#, "%26", ";", " & ", ""]))
        },
        { text, random in text.replacingOccurrences(of: "=", with: random.pick(["=3D", "&#61;", #"\="#, " = "])) },
        { text, random in
            "https://chart.test/qr?size=200x200&data=" + text.percentEncoded + random.pick(["", "&ecc=M"])
        },
        { text, random in wrapped(text, width: random.number(5...30), lineEnd: random.pick(["\u{200B}", "\u{AD}"])) },
    ]

    /// What is put around them.
    private static let settings: [Mangling] = [
        { text, _ in text },
        { text, random in random.pick(words) + random.pick([" ", "\n", "\t"]) + text },
        { text, random in text + random.pick([" ", "\n", "\n\n", "\t", ". "]) + random.pick(words) },
        { text, random in
            random.pick(["<#>", "\"#\",", "[add](#)", "<a href='#'>add</a>", "`#`", "(#).", "> #"])
                .replacingOccurrences(of: "#", with: text)
        },
    ]

    /// How the lines are broken.
    private static let wrappings: [Mangling] = [
        { text, _ in text },
        { text, random in
            wrapped(
                text, width: random.number(20...100),
                lineEnd: random.pick(["\n", "\r\n", "\n> ", "=\n", "\n  ", "<br>"]))
        },
    ]

    private func mangled(_ text: String, _ random: inout SeededRandom) -> String {
        [Self.escapings, Self.settings, Self.wrappings].reduce(text) { random.pick($1)($0, &random) }
    }

    private func randomAccount(_ random: inout SeededRandom) throws -> Account {
        let generator = try Generator(
            kind: random.pick([
                .totp(period: .usual), .totp(period: try Period(seconds: 60)), .hotp(counter: 120), .steam,
            ]),
            secret: SecretBytes(random.bytes(random.pick([10, 16, 20, 32, 64]))),
            algorithm: random.pick(Algorithm.allCases), digits: random.pick([6, 8, 10]))
        return Account(
            label: Label(issuer: random.pick(["Fern", "Moss Bank"]), name: "ada@fern.test"), generator: generator)
    }

    @Test(arguments: 0..<4)
    func aMangledURIIsRightOrRefused(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var readCount = 0

        for _ in 0..<500 {
            let account = try randomAccount(&random)
            let (path, query) = try #require(account.uri.cut(at: "?"))
            let parameters = query.components(separatedBy: "&").shuffled(using: &random).joined(separator: "&")
            let text = mangled(path + "?" + parameters, &random)

            let result = try? importedEntries(text)
            let accounts = result?.accounts ?? []
            #expect(accounts.allSatisfy { $0.generator == account.generator && $0.label == account.label }, "\(text)")
            #expect(result == nil || accounts.count == 1 || result?.skipped.isEmpty == false, "\(text)")
            readCount += accounts.count
        }
        #expect(readCount > 150, "refusing everything is no answer")
    }

    @Test(arguments: 0..<4)
    func aMangledKeyIsRightOrRefused(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var readCount = 0

        for _ in 0..<500 {
            let secret = SecretBytes(random.bytes(random.pick([10, 16, 20, 32])))
            let key = random.pick([{ (key: String) in key }, { $0.lowercased() }])(BinaryText.base32.text(secret))
            let shown = Self.wrapped(
                key, width: random.pick([4, 4, 8, 999]), lineEnd: random.pick([" ", "-", "\u{A0}"]))
            let text = mangled(random.pick(["", "", "key="]) + shown, &random)

            guard let account = try? AccountDraft(typed: text).validated() else { continue }
            #expect(account.generator.secret == secret, "\(text)")
            readCount += 1
        }
        #expect(readCount > 50, "refusing everything is no answer")
    }
}
