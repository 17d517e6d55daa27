import Basics
import Game
import OneTimeCodes
import Patterns

extension Console {
    /// Celebrates what `collect` has taken.
    package func print(gain: Gain) {
        for step in gain.steps { print(step, in: gain.album) }
        if gain.newCardCount > 0 { print(" That makes " + Styled(gain.album.score, .bold) + ".") }

        // Sets that end together hold much the same finds, so only the rarest is drawn.
        let finished = gain.finishedSets.sorted { $0.pattern.count < $1.pattern.count }
        if let rarest = finished.first { print(lines: [""] + display.grid(of: rarest)) }
        for set in finished {
            print(prose: "\(display.star) FULL SET! You have all \(set.heldCount) \(set.pattern.name).", .prize)
        }

        for badge in gain.newBadges {
            print(prose: "\(display.star) New badge: \(badge.name) (\(badge.task)).", .prize)
        }
    }

    private func print(_ step: Gain.Step, in album: Album) {
        let find = step.find
        let pattern = album.catalogue[find.pattern]
        let opening = " Collected " + Styled(find.code.text, .bold) + ": " + (pattern.map(display.name) ?? "") + "."
        guard let pattern, !step.newCards.isEmpty else { return print(opening + Styled(" No new card.", .dim)) }

        print(opening)
        print(prose: (pattern.isConstant ? "That is \(display.meaning(pattern)). " : "") + pattern.cheer, .dim)

        let names = step.newCards.map { $0.pattern.name + ($0.pattern.hasCardForEachCode ? "" : " of \($0.text)s") }
        print(prose: "\(names.count == 1 ? "New card" : "New cards"): \(names.joined(separator: ", ")).", .good)
    }
}

extension Gain {
    /// What is new, in sentences for one line. They give no digits of a code.
    package var news: [String] {
        let cards = newCardCount == 0 ? "No new card." : "\(newCardCount.counting("new card")): \(album.score)."
        return [cards] + finishedSets.map { "FULL SET of \($0.pattern.name)!" }
            + newBadges.map { "New badge: \($0.name)." }
    }
}

extension Display {
    private static let mostAnnouncements: Int = 5

    /// The lines with which the shell announces GETs that have just started.
    package func announcements(of finds: [Find], in game: Game) -> [Styled] {
        let lines = finds.prefix(Self.mostAnnouncements).map { find -> Styled in
            let pattern = game.catalogue[find.pattern]
            let headline = Styled(" \(find.pattern) GET! ", .rarity(pattern?.rarity ?? .common))
            let fact = pattern.flatMap { $0.isConstant ? " That is \(meaning($0))." : nil } ?? ""
            return headline + code(find.code.text, as: pattern) + " on \(find.account.sanitized).\(fact) "
                + Styled(game.album.isNew(find) ? "A new card! " : "", .good) + Styled("Type `collect`.", .dim)
        }

        let others = finds.count - lines.count
        return lines + (others > 0 ? [Styled(" And \(others.grouped) more.", .dim)] : [])
    }
}
