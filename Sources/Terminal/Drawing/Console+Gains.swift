import Game

extension Console {
    /// Celebrates what `collect` has taken.
    package func print(gain: Gain) {
        for step in gain.steps { print(step, in: gain.album) }
        if gain.newCards.contains(where: { $0.day == nil }) {
            print(" That makes " + Styled(gain.album.score, .bold) + ".")
        }
        for milestone in gain.milestones { print(prose: "\(display.star) \(milestone.cheer)", .prize) }

        // Patterns that are completed together hold much the same GETs, so only the rarest is drawn.
        let finished = gain.finishedSets.sorted { $0.pattern.count < $1.pattern.count }
        if let rarest = finished.first { print(lines: [""] + display.grid(of: rarest)) }
        for set in finished {
            print(
                prose: "\(display.star) COMPLETE! You have all \(set.heldCount) cards of \(set.pattern.name).", .prize)
        }

        for badge in gain.newBadges {
            print(prose: "\(display.star) New badge: \(badge.name) (\(badge.task)).", .prize)
        }
    }

    /// What `collect` says of a GET that the agent has caught, and whose code may still be good.
    ///
    /// `word` goes before "GET". It is nil under `discreet`, which turns nothing over until the vault is opened.
    package func print(caughtFaceDown word: String?, isNew: Bool, turnsOverAt time: Moment, now: Moment) {
        let rarity = word.flatMap { Catalogue()[$0]?.rarity ?? Rarity(rawValue: $0) } ?? .common
        let kind = word.map { Styled($0.sanitized, .rarity(rarity)) + " " } ?? ""
        print(" Caught, face down: a " + kind + "GET. " + Self.remark(onCard: isNew))

        let when = time - now < .hours(12) ? TimeText.clock(time) : TimeText.dateAndClock(time, now: now)
        print(prose: "It turns over \(word == nil ? "" : "at \(when), or ")when you open the vault.", .dim)
    }

    /// What `collect` says of a GET that the agent has caught, once its code is spent. `verb` starts the line.
    package func print(_ verb: String, spentCode digits: String, of name: String, isNew: Bool) {
        let pattern = Catalogue()[name]
        let kind = pattern.map(display.name) ?? Styled(name.sanitized, .bold)
        print(" \(verb) " + Styled(digits.sanitized, .bold) + ": " + kind + ". " + Self.remark(onCard: isNew))
        if let explanation = pattern.flatMap(display.explanation) { print(prose: explanation, .dim) }
    }

    private static func remark(onCard isNew: Bool) -> Styled {
        isNew ? Styled("A new card!", .good) : Styled("No new card.", .dim)
    }

    private func print(_ step: Gain.Step, in album: Album) {
        let find = step.find
        let pattern = album.catalogue[find.pattern]
        let opening = " Collected " + Styled(find.code.text, .bold) + ": " + (pattern.map(display.name) ?? "")
        print(
            opening + (step.isFirst ? ", your first." : ".")
                + Styled(step.newCards.isEmpty ? " No new card." : "", .dim))

        // A date needs explaining only once.
        let explanation = pattern.flatMap { $0.isCalendar && !step.isFirst ? nil : display.explanation($0) }
        let remarks = [explanation, step.isFirst ? pattern?.cheer : nil].compactMap { $0 }
        if !remarks.isEmpty { print(prose: remarks.joined(separator: " "), .dim) }

        guard let card = step.newCards.first else { return }

        let streak =
            card.day.map(album.streak(endingOn:)).flatMap { $0 > 1 ? " That is \($0) days in a row." : nil } ?? ""
        let others = step.newCards.dropFirst().map(\.name).joined(separator: ", ").nonEmpty.map { " Also \($0)." } ?? ""
        print(
            prose: "New card: \(card.name) (\(step.heldInSet) of \(card.pattern.cardCount)).\(streak)\(others)", .good)
    }
}

extension Card {
    /// The card's name, such as "quads of 7s", "tens 000042" or "27 December".
    var name: String {
        if let day { return day.name }
        guard pattern.hasCardForEachCode else {
            return pattern.name + (pattern.isToldByFirstDigit ? " starting with \(text)" : " of \(text)s")
        }
        return pattern.cardCount == 1 ? pattern.name : "\(pattern.name) \(text)"
    }
}

extension Gain {
    private static let mostNamed: Int = 3

    /// Says what has come of the GETs that were caught while the vault was locked. Nil if nothing has.
    package func newsOfCatches(isFaceUp: Bool) -> String? {
        guard !steps.isEmpty else { return nil }

        let gets = steps.prefix(5).map { "\($0.find.code.text) (\($0.find.pattern))" }
        let what = isFaceUp && gets.count == steps.count ? gets.joined(separator: ", ") : steps.count.counting("GET")
        return (["Collected \(what) while the vault was locked."] + (isFaceUp ? news : [])).joined(separator: " ")
    }

    /// What is new, in sentences for one line. They never spell out a code.
    package var news: [String] {
        let names = newCards.prefix(Self.mostNamed).map { $0.pattern.hasCardForEachCode ? $0.pattern.name : $0.name }
        let more = newCards.count > names.count ? " and \(newCards.count - names.count) more" : ""
        let cards =
            names.isEmpty
            ? "No new card."
            : "\(newCards.count == 1 ? "New card" : "New cards"): \(names.joined(separator: ", "))\(more)."

        return [cards] + finishedSets.map { "That completes \($0.pattern.name)!" } + milestones.map(\.cheer)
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
            let fact = pattern.flatMap(explanation).map { " " + $0 } ?? ""
            return headline + code(find.code.text, as: pattern) + " on \(find.account.sanitized).\(fact) "
                + Styled(game.album.isNew(find) ? "A new card! " : "", .good)
                + Styled(game.album.finds.isEmpty ? "Type `collect`." : "", .dim)
        }

        let others = finds.count - lines.count
        return lines + (others > 0 ? [Styled(" And \(others.grouped) more.", .dim)] : [])
    }
}
