/// The last six digits of a code, on which a GET is judged.
package struct Tail: Equatable, Sendable {
    let digits: SIMD8<UInt8>

    /// The tail of a code, or nil unless the code is six or more digits.
    package init?(_ code: String) {
        guard code.utf8.count >= 6, code.utf8.allSatisfy(\.isDigit) else { return nil }
        var digits = SIMD8<UInt8>.zero
        for (place, symbol) in code.utf8.suffix(6).enumerated() { digits[place] = symbol - UInt8(ascii: "0") }
        self.digits = digits
    }

    package init(value: Int) {
        var digits = SIMD8<UInt8>.zero
        var rest = value.magnitude

        for place in (0..<6).reversed() {
            digits[place] = UInt8(rest % 10)
            rest /= 10
        }
        self.digits = digits
    }

    package var value: Int { (0..<6).reduce(0) { 10 * $0 + Int(digits[$1]) } }

    package var reversed: Tail { Tail(value: (0..<6).reversed().reduce(0) { 10 * $0 + Int(digits[$1]) }) }
}
