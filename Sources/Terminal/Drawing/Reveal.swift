import Game

/// A GET as it is turned over. The rarer it is, the more is made of it.
package struct Reveal {
    /// The widths of an ultra-rare GET's frame: with room for wide digits, and on a narrow terminal.
    private static let wideFrame: Int = 60
    private static let narrowFrame: Int = 38

    private let verb: String
    private let code: String
    private let name: String
    /// Nil for a pattern of the player's own, while the vault is locked.
    private let pattern: Pattern?
    private let isNew: Bool
    /// What the GET has added, and how long this vault waits for one. Neither is known while it is locked.
    private var step: Gain.Step?
    private var wait: Duration?
    private var streak: Int = 0

    package init(_ step: Gain.Step, in album: Album, odds: Odds) {
        verb = "Collected"
        code = step.find.code.text
        name = step.find.pattern
        pattern = album.catalogue[name]
        isNew = !step.newCards.isEmpty
        self.step = step
        wait = pattern.flatMap(odds.meanWait)
        streak = step.newCards.first?.day.map(album.streak(endingOn:)) ?? 0
    }

    /// A GET that the agent has caught, once its code is spent.
    package init(_ verb: String, spentCode code: String, of name: String, isNew: Bool) {
        self.verb = verb
        self.code = code.sanitized
        self.name = name.sanitized
        self.isNew = isNew
        pattern = Catalogue()[name]
    }

    package var isUltraRare: Bool { pattern?.rarity == .ultraRare }

    /// Whether there is more to it than a line.
    package var isDrawn: Bool { isUltraRare || isNew }

    /// The lines. Without `drawsFrames` there are only words, and a frame has only its first `digitCount` digits.
    package func lines(on display: Display, drawsFrames: Bool, digitCount: Int = 6) -> [Styled] {
        guard let pattern, isDrawn else {
            return [
                " " + headline(on: display) + Styled(isNew ? " A new card!" : " No new card.", isNew ? .good : .dim)
            ] + (explanation(on: display).map { display.prose($0, indent: 1, .dim) } ?? [])
        }

        let narrow = display.narrowed(by: 13)
        let facts = [
            explanation(on: display), "Odds: \(pattern.odds).",
            isUltraRare || step?.isFirst != false ? pattern.cheer : nil,
        ]
        let words = { (display: Display, hasFacts: Bool) in
            [" " + headline(on: display)] + display.prose(cardNews, indent: 1, isNew ? .good : .dim)
                + (hasFacts ? display.prose(facts.compactMap { $0 }.joined(separator: " "), indent: 1, .dim) : [])
        }

        let columns = display.columns ?? 80
        guard drawsFrames, columns >= Self.narrowFrame + 1 else { return words(display, true) }
        guard !isUltraRare else {
            return frame(for: pattern, digitCount: digitCount, on: display) + words(display, false)
        }

        let card = step?.newCards.first ?? Tail(code).flatMap(pattern.card) ?? pattern.cards[0]
        let box = display.box(for: card, showing: String(code.suffix(6))).map { " " + $0 }
        return columns >= 64 ? display.sideBySide(box, words(narrow, true), gap: 1) : box + words(display, true)
    }

    private func headline(on display: Display) -> Styled {
        Styled(verb + " ") + Styled(code, .bold) + ": " + (pattern.map(display.name) ?? Styled(name, .bold))
            + (step?.isFirst == true ? ", your first." : ".")
    }

    /// A date needs explaining only once.
    private func explanation(on display: Display) -> String? {
        pattern.flatMap { $0.isCalendar && step?.isFirst == false ? nil : display.explanation($0) }
    }

    private var cardNews: String {
        guard let step, let card = step.newCards.first else { return isNew ? "A new card!" : "No new card." }
        let others = step.newCards.count > 1 ? ", and \((step.newCards.count - 1).counting("lesser card"))" : ""
        return "New card: \(card.name) (\(step.heldInSet) of \(card.pattern.cardCount))\(others)."
            + (streak > 1 ? " That is \(streak) days in a row." : "")
    }

    private func frame(for pattern: Pattern, digitCount: Int, on display: Display) -> [Styled] {
        let isWide = display.columns ?? 80 > Self.wideFrame + 1
        let inner = (isWide ? Self.wideFrame : Self.narrowFrame) - 2
        let parts = Array(display.isUnicode ? "╔╗╚╝═║" : "++++=|").map(String.init)
        let border = { (text: String) in Styled(text, .rarity(.ultraRare)) }
        let centred = { (text: Styled, filler: (Int) -> Styled) in
            filler((inner - text.width) / 2) + text + filler((inner - text.width + 1) / 2)
        }
        let rule = { (count: Int) in border(String(repeating: parts[4], count: max(0, count))) }
        let prose = { (text: String, style: Style) in Display.wrap(text, width: inner - 2).map { Styled($0, style) } }

        let title = Styled(" \(display.star) \(pattern.name.uppercased().prefix(22)) GET \(display.star) ", .prize)
        let digits = LargeDigits.rows(
            of: String(code.suffix(6)), shownCount: digitCount, isWide: isWide, isUnicode: display.isUnicode)
        let waiting = wait.map { prose("This vault waits about \(DurationText.rough($0)) for one.", .dim) } ?? []
        let meaning = prose(display.meaning(pattern).capitalizedFirst + ".", .plain)
        let facts: [Styled] = [Styled(pattern.odds, .prize)] + meaning + waiting
        let body: [Styled] = [digits, facts, prose(pattern.cheer, .bold)].flatMap { $0 + [Styled()] }

        let top = border(parts[0]) + centred(title, rule) + border(parts[1])
        let bottom = border(parts[2]) + centred(Styled(" checkem ", .dim), rule) + border(parts[3])
        let side = border(parts[5])
        let rows: [Styled] = ([Styled()] + body).map { side + centred($0, Styled.spaces) + side }
        return ([top] + rows + [bottom]).map { Styled.spaces(1) + $0 }
    }
}
