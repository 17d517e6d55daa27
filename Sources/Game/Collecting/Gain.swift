/// What some newly collected GETs have added to the album.
package struct Gain: Sendable {
    /// What one GET added.
    package struct Step: Sendable {
        package let find: Find
        /// The cards that the GET filled: any day of the calendar, and then the rest, rarest first.
        package let newCards: [Card]
        /// Whether the GET is the player's first of its pattern.
        package let isFirst: Bool
        /// How many cards the player then held in the pattern of the first new card, that one included.
        package let heldInSet: Int
    }

    package let steps: [Step]
    /// The album with the GETs added.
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
