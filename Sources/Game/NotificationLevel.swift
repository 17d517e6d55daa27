import Patterns

/// Which GETs are worth interrupting the player for.
package enum NotificationLevel: Equatable, Sendable {
    /// The commonest rarity that keeps to a dozen a day.
    case automatic
    case off
    /// This rarity, and any rarer.
    case upTo(Rarity)
}

extension Game {
    private static let mostNotificationsADay: Double = 12

    /// What the level comes to for these accounts. Nil means no notifications.
    package func commonestNotifiedRarity(at level: NotificationLevel) -> Rarity? {
        switch level {
        case .off:
            nil
        case .upTo(let rarity):
            rarity
        case .automatic:
            Rarity.allCases.last { rarity in
                odds.expectedPerDay(catalogue.enabled.filter { $0.rarity <= rarity }) <= Self.mostNotificationsADay
            }
        }
    }
}
