import Support

/// SplitMix64, so that a failing property test fails the same way again.
package struct SeededRandom: RandomNumberGenerator {
    private var state: UInt64

    package init(seed: Int) { state = UInt64(truncatingIfNeeded: seed) }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        let first = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        let second = (first ^ first >> 27) &* 0x94D0_49BB_1331_11EB
        return second ^ second >> 31
    }

    package mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }

    package mutating func bytes(_ count: Int) -> [UInt8] { (0..<count).map { _ in UInt8(truncatingIfNeeded: next()) } }

    package mutating func pick<Value>(_ choices: [Value]) -> Value { choices[number(0...choices.count - 1)] }

    /// Key URIs for `Site0:ada`, `Site1:ada` and so on, one to a line.
    package mutating func uris(_ count: Int, type: String = "totp", parameters: String = "") -> String {
        (0..<count).map { "otpauth://\(type)/Site\($0):ada?secret=\(BinaryText.base32.text(bytes(20)))\(parameters)\n" }
            .joined()
    }
}
