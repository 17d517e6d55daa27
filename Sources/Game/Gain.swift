import OneTimeCodes
import Patterns

/// What some finds have just done for the album.
package struct Gain: Sendable {
    /// One find's part in it.
    package struct Step: Sendable {
        package let find: Find
        /// Rarest first.
        package let newCards: [Card]
        /// Whether it is the player's first of its pattern.
        package let isFirst: Bool
        /// How many cards the set of its first new card had then, that one included.
        package let heldInSet: Int
    }

    package let steps: [Step]
    /// As it is now.
    package let album: Album
    package let finishedSets: [CardSet]
    package let newBadges: [Badge]
    package let milestones: [Milestone]

    package init(of finds: [Find], to before: Album) {
        var album = before
        steps = finds.map { find in
            defer { album.add(find) }
            let isFirst = album.catalogue[find.pattern].map { album[$0].heldCount == 0 } ?? false
            let newCards = album.newCards(of: find)
            return Step(
                find: find, newCards: newCards, isFirst: isFirst,
                heldInSet: newCards.first.map { album[$0.pattern].heldCount + 1 } ?? 0)
        }

        self.album = album
        finishedSets = album.sets.filter { $0.isComplete && $0.isWorthFinishing && !before[$0.pattern].isComplete }
        newBadges = finds.isEmpty ? [] : album.badges.filter { !$0.isEarned(by: before) }
        milestones = Milestone.all.filter { $0.isReached(in: album) && !$0.isReached(in: before) }
    }

    package var newCards: [Card] { steps.flatMap(\.newCards) }
}
