import Game

extension Console {
    /// How long each of an ultra-rare GET's six digits takes to turn over.
    private static let turningTime: Duration = .milliseconds(120)

    /// Celebrates what has been collected, or the best `limit` of it. The best comes last, where it stays on the screen.
    package func print(gain: Gain, odds: Odds, limit: Int = .max) {
        let rank = { (step: Gain.Step) in
            (step.newCards.isEmpty ? 1 : 0, gain.album.catalogue[step.find.pattern]?.count ?? .max)
        }
        for step in gain.steps.sorted(by: { rank($0) > rank($1) }).suffix(limit) {
            print(Reveal(step, in: gain.album, odds: odds))
        }
        print(lines: display.feats(of: gain))
    }

    /// Shows a GET. An ultra-rare one turns over digit by digit, until a key is pressed.
    package func print(_ reveal: Reveal) {
        let lines = { [self] (count: Int) in
            reveal.lines(on: display, drawsFrames: display.terminal != nil || origin == .hotkey, digitCount: count)
        }
        let whole = lines(6)
        if reveal.isUltraRare, display.canRedraw, let terminal = display.terminal, terminal.isOurs,
            whole.count < terminal.size.rows, whole.allSatisfy({ $0.width < terminal.size.columns })
        {
            try? terminal.withoutEcho(keysAsPressed: true) {
                for count in 0..<6 {
                    print(lines: lines(count))
                    try flush()
                    let isSkipped = !Poll.wait([Poll.Interest(terminal.descriptor)], for: Self.turningTime).isEmpty
                    write("\u{1B}[\(whole.count)A")
                    if isSkipped { break }
                }
            }
        }
        print(lines: whole)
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

    private static func remark(onCard isNew: Bool) -> Styled {
        isNew ? Styled("A new card!", .good) : Styled("No new card.", .dim)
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

    /// What some GETs have achieved between them: the score, milestones, completed patterns and badges.
    package func feats(of gain: Gain) -> [Styled] {
        let hasCard = gain.newCards.contains { $0.day == nil }
        let score: [Styled] = hasCard ? [" That makes " + Styled(gain.album.score, .bold) + "."] : []
        let prize = { (text: String) in prose("\(star) \(text)", indent: 1, .prize) }

        // Patterns that are completed together hold much the same GETs, so only the rarest is drawn.
        let finished = gain.finishedSets.sorted { $0.pattern.count < $1.pattern.count }
        var lines = score + gain.milestones.flatMap { prize($0.cheer) }
        if let rarest = finished.first { lines += [""] + grid(of: rarest) }
        for set in finished { lines += prize("COMPLETE! You have all \(set.heldCount) cards of \(set.pattern.name).") }
        for badge in gain.newBadges { lines += prize("New badge: \(badge.name) (\(badge.task)).") }
        return lines
    }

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
