import Accounts
import Game
import Support
import Synchronization
import TestSupport

func uri(_ label: String, key: String = Samples.key, type: String = "totp", _ parameters: String = "") -> String {
    "otpauth://\(type)/\(label.percentEncoded)?secret=\(key)\(parameters)"
}

private let foundKeys = Mutex<[String: String]>([:])

/// The first of a seeded row of keys that fits. That takes thousands of tries, so each search is made only once.
private func firstKey(seed: Int, named search: String, fitting fits: (Generator) -> Bool) throws -> String {
    let name = "\(search), from \(seed)"
    if let key = foundKeys.withLock({ $0[name] }) { return key }

    var random = SeededRandom(seed: seed)
    while true {
        let generator = try Generator(secret: SecretBytes(random.bytes(20)))
        guard fits(generator) else { continue }
        let key = BinaryText.base32.text(generator.secret)
        foundKeys.withLock { $0[name] = key }
        return key
    }
}

/// A key whose code at `start` is best described as `pattern`, and which has no other default GET nearby.
func key(withGet pattern: String, at start: Moment, period: Int = 30) throws -> String {
    let enabled = Catalogue().enabled
    let step = start.unixSeconds / period
    let wanted = enabled.filter { $0.name == pattern }
    return try firstKey(seed: start.unixSeconds, named: "\(pattern) every \(period) s") { generator in
        let code = generator.code(forCounter: step)
        guard !wanted.matching(code).isEmpty, enabled.matching(code).first?.name == pattern else { return false }
        let nearby = (step - 400 / period - 2..<step + 30).filter { $0 != step }
        return nearby.allSatisfy { enabled.matching(generator.code(forCounter: $0)).isEmpty }
    }
}

/// A key whose code at `start` ends in those digits, and which has no other default GET then or just before, unless the
/// digits are one themselves, as 1111 is.
func key(endingIn digits: String, at start: Moment, period: Int = 30) throws -> String {
    let step = start.unixSeconds / period
    let enabled = Catalogue().enabled
    // 48 adds no pattern of its own to a date.
    let unavoidable = enabled.matching("48" + digits)

    return try firstKey(seed: start.unixSeconds, named: "\(digits) every \(period) s") { generator in
        let code = generator.code(forCounter: step)
        return code.hasSuffix(digits) && enabled.matching(code) == unavoidable
            && (step - 12..<step).allSatisfy { enabled.matching(generator.code(forCounter: $0)).isEmpty }
    }
}

/// A GET of quads that starts a few seconds from now on the real clock.
struct ComingGet {
    static let period = 4

    let start: Moment
    let key: String

    /// On a busy machine the search can use up the time, and is then made again for a later start.
    init() throws {
        var start: Moment
        var key: String
        repeat {
            start = Moment(unixSeconds: (FakeClock.now.unixSeconds / Self.period + 3) * Self.period)
            key = try TestKit.key(withGet: "quads", at: start, period: Self.period)
        } while start - FakeClock.now < .seconds(2 * Self.period)

        self.start = start
        self.key = key
    }

    var end: Moment { start.plus(Self.period) }
    var uri: String { TestKit.uri("Fernwood:ada", key: key, "&period=\(Self.period)") }
    var code: String { (try? Account(uri: uri).generator.code(at: start)?.text) ?? "" }
}

func sleep(until time: Moment) {
    while FakeClock.now < time { SystemClock().sleep(for: .milliseconds(20)) }
    SystemClock().sleep(for: .milliseconds(200))
}
