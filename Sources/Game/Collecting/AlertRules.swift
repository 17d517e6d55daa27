/// What the player has asked to be interrupted for.
package enum AlertLevel: Equatable, Sendable {
    /// As many GETs as fit a daily budget.
    case automatic
    case off
    /// This rarity, and any rarer.
    case upTo(Rarity)
}

/// When the GETs of one pattern are worth interrupting the player for.
package enum AlertRule: String, Sendable {
    case never
    /// Only for a GET that fills an empty card.
    case whenNew = "new"
    case always

    package func applies(isNew: @autoclosure () -> Bool) -> Bool {
        switch self {
        case .never: false
        case .whenNew: isNew()
        case .always: true
        }
    }
}

/// A rule for each pattern in play.
///
/// They follow from the odds, and never from the GETs to come: which ones are passed over would hint at the rest.
package struct AlertRules: Sendable {
    fileprivate var byPattern: [String: AlertRule] = [:]

    package subscript(pattern: String) -> AlertRule { byPattern[pattern] ?? .never }

    package func apply(to find: Find, in album: Album) -> Bool {
        if album.newDay(of: find) != nil, self[Pattern.calendar.name] != .never { return true }
        // A day that is held is no news, even if the code happens to fill another card.
        return album.catalogue[find.pattern]?.isCalendar != true && self[find.pattern].applies(isNew: album.isNew(find))
    }
}

extension Game {
    private static let mostPromptsADay: Double = 48
    private static let mostNotificationsADay: Double = 12

    /// The shortest time between desktop notifications of the day's card.
    /// With many accounts, that card comes by every hour or two.
    package static let calendarNotificationGap: Duration = .hours(8)

    /// The codes that go under one pattern, by how often they come.
    private struct Share {
        let pattern: String
        let newPerDay: Double
        let repeatsPerDay: Double
    }

    /// The commonest rarity that the prompt can always flag within its budget. Nil if even the rarest is too many.
    package var automaticPromptRarity: Rarity? {
        Rarity.allCases.last { rarity in
            odds.expectedPerDay(catalogue.enabled.filter { $0.rarity <= rarity }) <= Self.mostPromptsADay
        }
    }

    /// What the prompt flags, and the shell announces.
    package func promptRules(at level: AlertLevel) -> AlertRules {
        switch level {
        case .off: AlertRules()
        case .upTo(let rarity): rules(upTo: rarity, otherwise: .never)
        case .automatic: rules(upTo: automaticPromptRarity, otherwise: .whenNew)
        }
    }

    package func notificationRules(at level: AlertLevel) -> AlertRules {
        switch level {
        case .off: AlertRules()
        case .upTo(let rarity): rules(upTo: rarity, otherwise: .never)
        case .automatic: automaticNotifications.rules
        }
    }

    /// A search that finds every GET to which any of the rules can apply, and few others.
    package func search(forAnyOf rules: [AlertRules]) -> GetSearch {
        let repeating = catalogue.enabled.filter { pattern in rules.contains { $0[pattern.name] == .always } }
        let patterns = rules.allSatisfy(\.byPattern.isEmpty) ? [] : catalogue.inPlay
        return GetSearch(in: entries, for: patterns, missingFrom: album, repeating: repeating, zone: zone)
    }

    /// The rules for automatic notifications, and how many a day to expect. The budget goes first to the day's card,
    /// then to other new cards, rarest first, and then to repeats of the same patterns.
    package var automaticNotifications: (rules: AlertRules, expectedPerDay: Double) {
        let shares = shares
        var rules = AlertRules()
        var total = 0.0

        if catalogue.playsCalendar {
            let chancesPerDay = odds.expectedPerDay(codeCount: Pattern.calendar.count)
            rules.byPattern[Pattern.calendar.name] = .whenNew
            total = chancesPerDay / (1 + chancesPerDay * (Self.calendarNotificationGap / .days(1)))
        }

        for share in shares where total + share.newPerDay <= Self.mostNotificationsADay {
            rules.byPattern[share.pattern] = .whenNew
            total += share.newPerDay
        }
        for share in shares
        where rules[share.pattern] == .whenNew && total + share.repeatsPerDay <= Self.mostNotificationsADay {
            rules.byPattern[share.pattern] = .always
            total += share.repeatsPerDay
        }
        return (rules, total)
    }

    private func rules(upTo commonest: Rarity?, otherwise: AlertRule) -> AlertRules {
        var rules = AlertRules()
        for pattern in catalogue.inPlay {
            let isRareEnough = commonest.map { pattern.rarity <= $0 } ?? false
            rules.byPattern[pattern.name] = isRareEnough ? (pattern.isCalendar ? .whenNew : .always) : otherwise
        }
        return rules
    }

    /// Each enabled pattern's share of the GETs, rarest first.
    private var shares: [Share] {
        let missing = album.missingCodes(of: catalogue.enabled)
        var taken = Bitmap([])

        return catalogue.enabled.map { pattern in
            var newCount = 0
            var repeatCount = 0

            pattern.forEachValue { value in
                guard !taken.contains(value) else { return }
                taken.insert(value)
                if missing.contains(value) { newCount += 1 } else { repeatCount += 1 }
            }
            return Share(
                pattern: pattern.name, newPerDay: odds.expectedPerDay(codeCount: newCount),
                repeatsPerDay: odds.expectedPerDay(codeCount: repeatCount))
        }
    }
}
