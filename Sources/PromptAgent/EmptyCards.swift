import Patterns

/// The patterns in which a GET would fill an empty card: a bit for each built-in one, and one for all of the user's.
///
/// A click can fill a card days before the vault is next opened, so the agent has to tell for itself what is still new.
struct EmptyCards: Equatable, Sendable, BitwiseCopyable {
    /// The bit for the user's own patterns. A test checks that no built-in one has it.
    static let customBit: Int = UInt32.bitWidth - 1

    private var bits: UInt32 = 0

    init(_ cards: [Card]) {
        for card in cards {
            bits |= 1 << (Pattern.builtIn.firstIndex { $0.name == card.pattern.name } ?? Self.customBit)
        }
    }

    var isEmpty: Bool { bits == 0 }

    /// What is left for a GET with `digits`, once one with `other` has been collected.
    func remaining(for digits: Int, after other: Int) -> EmptyCards {
        guard digits != other else { return EmptyCards([]) }

        let shared = Pattern.builtIn.compactMap { pattern in
            pattern.card(for: Tail(value: digits)).flatMap { $0 == pattern.card(for: Tail(value: other)) ? $0 : nil }
        }

        var rest = self
        rest.bits &= ~EmptyCards(shared).bits
        return rest
    }
}
