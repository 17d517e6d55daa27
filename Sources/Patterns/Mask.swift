import Text

/// Six places, each a fixed digit, a `?` for any digit, or a letter for a digit that recurs.
struct Mask: Equatable, Sendable {
    private static let placeValues: [Int] = [100_000, 10_000, 1000, 100, 10, 1]
    private static let any: UInt8 = UInt8(ascii: "?")

    private let symbols: [UInt8]

    init?(_ text: String) {
        symbols = Array(text.lowercased().utf8)
        guard symbols.count == 6, symbols.allSatisfy({ $0.isDigit || $0.isLetter || $0 == Self.any }) else {
            return nil
        }
    }

    /// One mask for each position that `run` can take in six places.
    static func anywhere(_ run: String) -> [Mask] {
        let spare = max(0, 6 - run.utf8.count)
        return (0...spare).compactMap {
            Mask(String(repeating: "?", count: $0) + run + String(repeating: "?", count: spare - $0))
        }
    }

    /// The places that take part in the pattern, from 0 on the left.
    var significantPlaces: [Int] { symbols.indices.filter { symbols[$0] != Self.any } }

    /// Nil if a match can start with any.
    var firstDigit: Int? { symbols[0].isDigit ? Int(symbols[0] - UInt8(ascii: "0")) : nil }

    func matches(_ tail: Tail) -> Bool {
        for (place, symbol) in symbols.enumerated() where symbol != Self.any {
            let wanted = symbol.isDigit ? symbol - UInt8(ascii: "0") : tail.digits[leadingPlace(of: place)]
            if tail.digits[place] != wanted { return false }
        }
        return true
    }

    /// Visits only the matching values, so that a rare pattern costs next to nothing.
    func forEachValue(_ body: (Int) -> Void) {
        var base = 0
        var weights = [Int](repeating: 0, count: 6)

        for (place, symbol) in symbols.enumerated() {
            if symbol.isDigit {
                base += Int(symbol - UInt8(ascii: "0")) * Self.placeValues[place]
            } else {
                weights[leadingPlace(of: place)] += Self.placeValues[place]
            }
        }
        Self.visit(base, weights.filter { $0 > 0 }[...], body)
    }

    /// The place that decides this one's digit: for a letter, the first that has it.
    private func leadingPlace(of place: Int) -> Int {
        symbols[place] == Self.any ? place : symbols.firstIndex(of: symbols[place]) ?? place
    }

    /// Each weight is what one free digit adds to the value.
    private static func visit(_ value: Int, _ weights: ArraySlice<Int>, _ body: (Int) -> Void) {
        guard let weight = weights.first else { return body(value) }
        let rest = weights.dropFirst()
        for digit in 0..<10 {
            if rest.isEmpty { body(value + digit * weight) } else { visit(value + digit * weight, rest, body) }
        }
    }
}
