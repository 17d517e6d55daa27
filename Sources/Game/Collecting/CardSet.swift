/// One pattern's cards, and which of them the player holds.
package struct CardSet: Sendable {
    /// What a held card shows.
    package struct Slot: Sendable {
        package fileprivate(set) var best: Find
        package fileprivate(set) var findCount: Int = 1
        package let filledAt: Moment
        fileprivate var rank: Rank
    }

    /// The order of a card's GETs, best first: the rarer, then the wild one, then the earlier.
    struct Rank: Comparable {
        /// How many codes match the GET's rarest pattern.
        let commonness: Int
        let isWild: Bool
        let start: Moment

        static func < (left: Rank, right: Rank) -> Bool {
            (left.commonness, left.isWild ? 0 : 1, left.start) < (right.commonness, right.isWild ? 0 : 1, right.start)
        }
    }

    package let pattern: Pattern
    /// The held cards, by their faces.
    private var slots: [Int: Slot] = [:]

    init(_ pattern: Pattern) { self.pattern = pattern }

    package subscript(card: Card) -> Slot? { slots[card.face] }

    package var heldCount: Int { slots.count }

    package var isComplete: Bool { heldCount == pattern.cardCount }

    /// Whether completing the pattern counts as an achievement. A constant with only a card or two does not.
    package var isWorthFinishing: Bool { pattern.cardCount > 2 }

    package var best: Find? { slots.values.min { $0.rank < $1.rank }?.best }

    /// Whether a tail that matches the pattern would fill an empty card.
    func lacks(_ tail: Tail) -> Bool { slots[pattern.face(of: tail)] == nil }

    func lacks(value: Int) -> Bool { slots.isEmpty || lacks(Tail(value: value)) }

    mutating func add(_ find: Find, showing tail: Tail, rank: Rank) {
        let face = pattern.face(of: tail)
        guard var slot = slots[face] else {
            slots[face] = Slot(best: find, filledAt: find.code.start, rank: rank)
            return
        }

        slot.findCount += 1
        if rank < slot.rank {
            slot.best = find
            slot.rank = rank
        }
        slots[face] = slot
    }
}
