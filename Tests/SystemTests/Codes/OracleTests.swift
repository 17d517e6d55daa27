import Accounts
import Support
import TestSupport
import Testing

@testable import Game
@testable import TestKit

/// Codes and patterns against outside programs and whole enumerations.
struct OracleTests {
    @Test(.needs(.oathtool))
    func agreesWithOathtoolOnRandomKeys() throws {
        var random = SeededRandom(seed: 1)
        var script = ""
        var codes = [String]()
        for _ in 0..<150 {
            let key = random.bytes(random.number(1...200))
            let algorithm = random.pick(Algorithm.allCases)
            let digits = random.number(6...8)
            let period = random.number(1...300)
            let time = random.number(0...1 << 33)
            let generator = try Generator(
                kind: .totp(period: Period(seconds: period)), secret: SecretBytes(key), algorithm: algorithm,
                digits: digits)
            codes.append(try #require(generator.code(at: Moment(unixSeconds: time))).text)
            script +=
                "oathtool --totp=\(algorithm.rawValue) -d \(digits) -s \(period) -N @\(time) \(BinaryText.hex.text(key))\n"
        }
        #expect(try Sandbox().shell(script).lines == codes)
    }

    @Test func everyPatternMatchesItsDefinitionOverAllMillionCodes() {
        var members: [String: [Int]] = [:]
        for value in 0..<Bitmap.valueCount {
            for name in PatternDefinitions.definedNames(of: value) { members[name, default: []].append(value) }
        }
        #expect(members.count == 29)
        #expect(Pattern.builtIn.count == 29)
        for pattern in Pattern.builtIn {
            let bitmap = Bitmap([pattern])
            let defined = members[pattern.name] ?? []
            #expect(defined.count == pattern.count, "\(pattern.name)")
            #expect(bitmap.count == pattern.count, "\(pattern.name)")
            #expect(defined.allSatisfy(bitmap.contains), "\(pattern.name)")
            #expect([pattern].matching(pattern.example) == [pattern])
        }
    }

    #if arch(x86_64)
        @Test(.needs(.qemu), arguments: ["Nehalem", "Haswell"])
        func olderProcessorsFindTheSameGets(cpu: String) throws {
            let home = try Machine(accounts: [
                uri("one"), uri("two", "&algorithm=SHA256"), uri("three", "&algorithm=SHA512"),
            ]).home
            let words = "\(Sandbox.binary) --passphrase-file passphrase next --from @1800000000 --within 5d --json"
            let native = try home.shell(words).lines
            #expect(native.count > 50)
            #expect(try home.shell("qemu-x86_64 -cpu \(cpu) " + words).lines == native)
        }
    #endif
}
