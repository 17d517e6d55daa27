/// An achievement, worked out from the collected GETs.
///
/// More GETs never undo one, and none depends on a setting, a pattern of the player's own or the time zone.
package struct Badge: Sendable {
    package let name: String
    /// How the badge is earned, as an instruction.
    package let task: String
    private let isShown: @Sendable (Album) -> Bool

    package static let all: [Badge] = [
        Badge(name: "Check 'em", task: "collect a GET") { !$0.finds.isEmpty },
        Badge(name: "Wild", task: "really log in with a GET") { $0.finds.contains(where: \.isWild) },
        Badge(name: "Last gasp", task: "collect a GET in the last second of its life") {
            $0.finds.contains(where: \.wasLastSecond)
        },
        Badge(name: "Double up", task: "collect GETs that were live on two accounts at once", isShown: \.hasOverlap),
        Badge(name: "Regular", task: "collect in four weeks running") { album in
            let weeks = album.weeks
            return weeks.contains { weeks.isSuperset(of: $0..<$0 + 4) }
        },
        Badge(name: "Evergreen", task: "collect in 26 different weeks") { $0.weeks.count >= 26 },
        Badge(name: "Full set", task: "complete a built-in pattern of six cards or more") {
            $0.sets.builtIn.finishedCount > 0
        },
        Badge(name: "Centurion", task: "hold 100 built-in cards") { $0.sets.builtIn.heldCount >= 100 },
        Badge(name: "Deja vu", task: "collect the same six digits twice", isShown: \.hasRepeat),
        Badge(name: "Mirror", task: "collect a code and its reverse, like 277770 and 077772") { album in
            var seen: Set<Int> = []
            return album.finds.lazy.compactMap { Tail($0.code.text) }.contains { tail in
                seen.insert(tail.value)
                return tail.reversed != tail && seen.contains(tail.reversed.value)
            }
        },
        Badge(name: "Eureka", task: "collect a constant of maths or physics") {
            $0.sets.contains { $0.pattern.isConstant && $0.heldCount > 0 }
        },
        Badge(name: "Jackpot", task: "collect 777777") { $0.finds.contains { $0.code.text.hasSuffix("777777") } },
    ]

    package func isEarned(by album: Album) -> Bool { isShown(album) }
}

extension Album {
    package var badges: [Badge] { Badge.all.filter { $0.isEarned(by: self) } }

    /// The weeks that have a collected GET.
    fileprivate var weeks: Set<Int> { Set(finds.lazy.map(\.week)) }

    fileprivate var hasOverlap: Bool {
        var longestLived: Find?

        for find in finds.sorted(by: { $0.code.start < $1.code.start }) {
            if let other = longestLived, find.code.start < other.code.end, find.accountID != other.accountID {
                return true
            }
            if find.code.end > longestLived?.code.end ?? .epoch { longestLived = find }
        }
        return false
    }

    /// Whether the same six digits were collected at different times.
    /// One key under two labels gives every code twice, but at the same time.
    fileprivate var hasRepeat: Bool {
        var starts: [String: Moment] = [:]
        return finds.contains { find in
            let earlier = starts.updateValue(find.code.start, forKey: find.lastSixDigits)
            return earlier != nil && earlier != find.code.start
        }
    }
}
