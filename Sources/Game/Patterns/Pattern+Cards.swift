/// What tells a pattern's cards apart, when it has too many codes for a card each.
enum CardDigit: Sendable {
    case first
    /// The digit of the first longest run, as 7 in 477122.
    case ofLongestRun
    case commonest
}

/// One place in the album.
package struct Card: Equatable, Sendable {
    package let pattern: Pattern
    /// What the card shows: six digits, one digit, or a day as MMDD.
    package let face: Int

    package var text: String { face.padded(to: pattern.isCalendar ? 4 : pattern.hasCardForEachCode ? 6 : 1) }
    /// The day of a calendar card.
    package var day: DayOfYear? { pattern.isCalendar ? DayOfYear(endOf: face) : nil }
}

extension Card {
    package init(_ day: DayOfYear) { self.init(pattern: .calendar, face: day.number) }
}

extension Pattern {
    package var hasCardForEachCode: Bool { count <= 150 && !isCalendar }

    /// Whether a card with one digit stands for the first digit of the code, and not for a repeated one.
    package var isToldByFirstDigit: Bool { cardDigit == .first }
    package var cardCount: Int { isCalendar ? DayOfYear.all.count : hasCardForEachCode ? count : cardDigits.count }

    /// The pattern's cards, in the order of their faces.
    package var cards: [Card] {
        if isCalendar { return DayOfYear.all.map(Card.init) }
        guard hasCardForEachCode else { return cardDigits.map { Card(pattern: self, face: $0) } }

        var faces: Set<Int> = []
        forEachValue { faces.insert($0) }
        return faces.sorted().map { Card(pattern: self, face: $0) }
    }

    /// The card that a tail fills, or nil unless it matches the pattern.
    package func card(for tail: Tail) -> Card? { matches(tail) ? Card(pattern: self, face: face(of: tail)) : nil }

    /// The face of the card that a matching tail fills.
    package func face(of tail: Tail) -> Int {
        if isCalendar { return tail.value % 10_000 }
        guard !hasCardForEachCode else { return tail.value }

        switch cardDigit {
        case .first: return Int(tail.digits[0])
        case .ofLongestRun: return Int(tail.digitOfLongestRun)
        case .commonest: return Int(tail.commonestDigit)
        }
    }

    /// The digits that have a card. A mask such as `13????` can only ever fill one.
    private var cardDigits: [Int] {
        (0...9).filter { digit in masks.contains { $0.firstDigit == nil || $0.firstDigit == digit } }
    }
}

extension Tail {
    fileprivate var digitOfLongestRun: UInt8 {
        var best = (digit: digits[0], length: 1)
        var length = 1

        for place in 1..<6 {
            length = digits[place] == digits[place - 1] ? length + 1 : 1
            if length > best.length { best = (digits[place], length) }
        }
        return best.digit
    }

    fileprivate var commonestDigit: UInt8 {
        let all = (0..<6).map { digits[$0] }
        return all.max { left, right in all.count { $0 == left } < all.count { $0 == right } } ?? 0
    }
}
