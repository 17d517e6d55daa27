import OneTimeCodes
import Patterns

/// What some finds have just done for the album.
package struct Gain: Sendable {
    /// One find's part in it.
    package struct Step: Sendable {
        package let find: Find
        /// Rarest first.
        package let newCards: [Card]
    }

    package let steps: [Step]
    /// As it is now.
    package let album: Album
    package let finishedSets: [CardSet]
    package let newBadges: [Badge]

    package init(of finds: [Find], to before: Album) {
        var album = before
        steps = finds.map { find in
            defer { album.add(find) }
            return Step(find: find, newCards: album.newCards(in: find.code.text))
        }

        self.album = album
        finishedSets = album.sets.filter { $0.isComplete && $0.isWorthFinishing && !before[$0.pattern].isComplete }
        newBadges = finds.isEmpty ? [] : album.badges.filter { !$0.isEarned(by: before) }
    }

    package var newCardCount: Int { steps.reduce(0) { $0 + $1.newCards.count } }
}
