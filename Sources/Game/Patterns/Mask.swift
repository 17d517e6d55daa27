/// Six places, each a fixed digit, a `?` for any digit, or a letter for a digit that recurs.
struct Mask: Equatable, Sendable {
    private static let placeValues: [Int] = [100_000, 10_000, 1000, 100, 10, 1]
    private static let any: UInt8 = UInt8(ascii: "?")

    private static let places: Range<Int> = 0..<6

    /// The mask's characters.
    /// They are in a vector rather than an array, since every collected GET is matched against every mask.
    private var symbols: SIMD8<UInt8> = .zero
    /// For each place, the one that decides its digit: for a letter, the first that has it.
    private var leadingPlaces: SIMD8<UInt8> = .zero
    /// All ones in each place that has a fixed digit. With `fixedDigits`, it turns most tails away in one step.
    private var fixedPlaces: SIMD8<UInt8> = .zero
    private var fixedDigits: SIMD8<UInt8> = .zero

    init?(_ text: String) {
        let given = Array(text.lowercased().utf8)
        guard given.count == 6, given.allSatisfy({ $0.isDigit || $0.isLetter || $0 == Self.any }) else { return nil }

        for (place, symbol) in given.enumerated() {
            symbols[place] = symbol
            leadingPlaces[place] = UInt8(symbol.isLetter ? given.firstIndex(of: symbol) ?? place : place)
            guard symbol.isDigit else { continue }

            fixedPlaces[place] = .max
            fixedDigits[place] = symbol - UInt8(ascii: "0")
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
    var significantPlaces: [Int] { Self.places.filter { symbols[$0] != Self.any } }

    /// How many values match: ten for each digit that is free to vary.
    var count: Int {
        let free = Self.places.filter { !symbols[$0].isDigit && leadingPlaces[$0] == $0 }
        return free.reduce(1) { product, _ in product * 10 }
    }

    /// The fixed first digit, or nil if a match can start with any.
    var firstDigit: Int? { symbols[0].isDigit ? Int(symbols[0] - UInt8(ascii: "0")) : nil }

    func matches(_ tail: Tail) -> Bool {
        guard (tail.digits & fixedPlaces) == fixedDigits else { return false }
        return Self.places.allSatisfy { tail.digits[$0] == tail.digits[Int(leadingPlaces[$0])] }
    }

    /// Visits only the matching values, so that a rare pattern costs next to nothing.
    func forEachValue(_ body: (Int) -> Void) {
        var base = 0
        var weights = [Int](repeating: 0, count: 6)

        for place in Self.places {
            let symbol = symbols[place]
            if symbol.isDigit {
                base += Int(symbol - UInt8(ascii: "0")) * Self.placeValues[place]
            } else {
                weights[Int(leadingPlaces[place])] += Self.placeValues[place]
            }
        }
        Self.visit(base, weights.filter { $0 > 0 }[...], body)
    }

    /// Visits each value that the free digits can make. Each weight is what one free digit adds to the value.
    private static func visit(_ value: Int, _ weights: ArraySlice<Int>, _ body: (Int) -> Void) {
        guard let weight = weights.first else { return body(value) }
        let rest = weights.dropFirst()
        for digit in 0..<10 {
            if rest.isEmpty { body(value + digit * weight) } else { visit(value + digit * weight, rest, body) }
        }
    }
}
