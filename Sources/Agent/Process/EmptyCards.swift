import Game

/// The patterns in which a GET would fill an empty card: a bit for each built-in one, one for the calendar, and one for
/// all of the user's.
///
/// A click can fill a card days before the vault is next opened, so the agent has to tell for itself what is still new.
struct EmptyCards: Equatable, Sendable, BitwiseCopyable {
    /// The lowest bit that no built-in pattern may have. A test checks that.
    static let calendarBit: Int = UInt32.bitWidth - 2
    private static let customBit: Int = UInt32.bitWidth - 1

    private var bits: UInt32 = 0

    init(_ cards: [Card]) {
        for card in cards {
            bits |=
                1
                << (Pattern.builtIn.firstIndex { $0.name == card.pattern.name }
                    ?? (card.pattern.isCalendar ? Self.calendarBit : Self.customBit))
        }
    }

    var isEmpty: Bool { bits == 0 }
    var hasDay: Bool { bits & 1 << Self.calendarBit != 0 }

    /// The cards that a GET with `digits` would still fill once `other` has been collected.
    func remaining(for digits: Int, after other: Schedule.Get) -> EmptyCards {
        var shared = Pattern.builtIn.compactMap { pattern in
            pattern.card(for: Tail(value: digits)).flatMap {
                $0 == pattern.card(for: Tail(value: other.digits)) ? $0 : nil
            }
        }
        if other.emptyCards.hasDay, let day = DayOfYear(endOf: digits), day == DayOfYear(endOf: other.digits) {
            shared.append(Card(day))
        }

        var rest = self
        rest.bits &= ~EmptyCards(shared).bits
        if digits == other.digits { rest.bits &= ~(1 << Self.customBit) }
        return rest
    }
}
