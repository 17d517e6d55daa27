import Game

extension Console {
    /// The most cards listed under a large grid. More would push it off the screen.
    private static let mostListedUnderLargeGrid: Int = 4

    /// Prints a pattern's cards for `collection PATTERN`. Unless `listsAll`, a large set lists only its newest.
    package func print(set: CardSet, in game: Game, now: Moment, listsAll: Bool) {
        let progress = Styled("\(set.heldCount) of \(set.pattern.cardCount)", set.isComplete ? .prize : .bold)
        let heading = [display.name(set.pattern), progress, Styled(display.meaning(set.pattern), .dim)]
        print(lines: Table.lines([.fixed, .fixed, .prose.dropped(1)], [heading], display: display))
        if set.isWorthFinishing { print(lines: display.grid(of: set)) }

        let held = set.pattern.cards.compactMap { set[$0] }
        let isCutShort = !listsAll && set.pattern.cardCount > 10 && held.count > Self.mostListedUnderLargeGrid
        let listed =
            isCutShort ? held.sorted { $0.filledAt > $1.filledAt }.prefix(Self.mostListedUnderLargeGrid) : held[...]

        let columns: [Table.Column] = [.fixed, .number.dropped(1), .fixed.dropped(2), .label, .fixed]
        print(lines: Table.lines(columns, listed.map { row(for: $0, of: set.pattern, now: now) }, display: display))
        if isCutShort {
            print(prose: "Those are the newest; --all lists the other \(held.count - listed.count).", .dim)
        }

        if let outlook = game.outlook(for: set) { print(prose: advice(outlook), .dim) }
    }

    /// The list that `collection --cards` shows.
    package func print(cardsOf sets: [CardSet]) {
        let rows = sets.flatMap { set in
            set.pattern.cards.map { card in
                let state = set[card] == nil ? Styled("empty", .dim) : Styled("held", .good)
                return [display.name(set.pattern), Styled(card.text), state]
            }
        }
        print(lines: Table.lines([.fixed, .fixed, .fixed], rows, display: display))
    }

    private func row(for slot: CardSet.Slot, of pattern: Pattern, now: Moment) -> [Styled] {
        [
            display.code(slot.best.code.text, as: pattern), Styled(display.times(slot.findCount), .dim),
            Styled(TimeText.date(slot.best.code.start, now: now)), Styled(slot.best.account.sanitized),
            Styled(slot.best.isWild ? "wild" : "", .good),
        ]
    }
}

extension Game {
    /// A sentence on how to get a pattern's missing cards, or nil if none is missing.
    fileprivate func outlook(for set: CardSet) -> String? {
        let pattern = set.pattern
        guard !set.isComplete else { return nil }
        guard catalogue.isEnabled(pattern) else {
            return "It is off, so only other GETs fill it; `checkem settings on \(pattern.name)` changes that."
        }

        let emptyShare = Double(pattern.cardCount - set.heldCount) / Double(pattern.cardCount)
        return odds.meanWait(for: pattern).map { wait in
            "A new one comes by about every \(DurationText.rough(wait / emptyShare))."
        }
    }
}

extension Display {
    private static let boxWidth: Int = 11

    /// The corners, clockwise from the top left, and the sides of a card.
    private struct Frame {
        let corners: [String]
        let across: String
        let down: String
    }

    func grid(of set: CardSet) -> [Styled] {
        let cards = set.pattern.cards
        guard cards.count > 10 else {
            let boxes = cards.map { box(for: $0, showing: set[$0]?.best.lastSixDigits) }
            return grid(blocks: boxes, cellWidth: Self.boxWidth, atMost: cards.count == 6 ? 6 : 5)
        }

        // Only colour can tell a faint code from a held one.
        let cells = cards.map { card in
            guard set[card] == nil else { return Styled(card.text, .card(set.pattern.rarity)) }
            return Styled(isColoured ? card.text : String(repeating: isUnicode ? "·" : ".", count: 6), .dim)
        }
        return grid(cells, cellWidth: 6, atMost: 10)
    }

    /// A count such as "×3", or empty for one.
    fileprivate func times(_ count: Int) -> String { count == 1 ? "" : (isUnicode ? "×" : "x") + count.grouped }

    /// A card with the digits that fill it, or an empty one.
    func box(for card: Card, showing digits: String?) -> [Styled] {
        let frame = frame(isHeld: digits != nil)
        let style = digits == nil ? Style.dim : .rarity(card.pattern.rarity)
        let isCode = card.pattern.hasCardForEachCode

        let title = isCode ? "" : " \(card.day == nil ? card.text : "day") "
        let top = frame.across + title + String(repeating: frame.across, count: Self.boxWidth - 3 - title.count)
        let bottom = String(repeating: frame.across, count: Self.boxWidth - 2)
        let wanted = isCode ? Styled(code(card.text).text, .dim) : blankCode
        let face = digits.map { code($0, as: card.pattern) } ?? wanted

        return [
            Styled(frame.corners[0] + top + frame.corners[1], style),
            Styled(frame.down, style) + " " + face + " " + Styled(frame.down, style),
            Styled(frame.corners[3] + bottom + frame.corners[2], style),
        ]
    }

    private func frame(isHeld: Bool) -> Frame {
        switch (isHeld, isUnicode) {
        case (true, true): Frame(corners: ["┏", "┓", "┛", "┗"], across: "━", down: "┃")
        case (false, true): Frame(corners: ["┌", "┐", "┘", "└"], across: " ", down: " ")
        case (true, false): Frame(corners: ["+", "+", "+", "+"], across: "-", down: "|")
        case (false, false): Frame(corners: [".", ".", "'", "'"], across: " ", down: " ")
        }
    }
}
