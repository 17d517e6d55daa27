import Game

extension Console {
    private static let badgeWidth: Int = 13

    /// The page that `collection` shows. It fits 80 by 24.
    package func print(album: Album, today: DayOfYear) {
        printScores(of: album, today: today)

        let builtIn = album.sets.builtIn
        let left = display.overview(of: builtIn.filter { !$0.pattern.isConstant })
        let right = display.overview(ofConstants: builtIn.filter(\.pattern.isConstant))
        print(lines: display.sideBySide(left, right))
        printOwnSets(album.sets.filter { $0.pattern.type == .custom })
        print(lines: display.records(Records(album)))
        let badges = Badge.all.map { display.name(of: $0, isEarned: $0.isEarned(by: album)) }
        print(
            lines: display.grid(
                badges, cellWidth: Self.badgeWidth, gap: 0, atMost: display.columns == nil ? 6 : Badge.all.count))
    }

    /// The page that `collection --badges` shows.
    package func print(badgesOf album: Album) {
        let rows = Badge.all.map { badge in
            let isEarned = badge.isEarned(by: album)
            return [display.name(of: badge, isEarned: isEarned), Styled(badge.task, isEarned ? .plain : .dim)]
        }
        print(lines: Table.lines([.fixed, .prose], rows, display: display))
    }

    private func printScores(of album: Album, today: DayOfYear) {
        let sets = album.sets
        let tally = "\(sets.finishedCount.counting("complete pattern")), \(album.finds.count.counting("GET"))"
        let row = [
            Styled(album.score, .bold), display.progressBar(sets.heldCount, of: sets.cardCount, width: 20, .good),
            Styled(tally, .dim),
        ]

        let calendar = album.calendar
        let calendarRow = [
            Styled(album.calendarScore, .bold),
            display.progressBar(calendar.heldCount, of: calendar.pattern.cardCount, width: 20, .good),
            Styled(
                calendar[Card(today)] == nil ? "calendar: no code with today's date yet" : "calendar: you have today's",
                .dim),
        ]
        let rows = album.catalogue.playsCalendar ? [row, calendarRow] : [row]
        print(lines: Table.lines([.fixed, .fixed.dropped(1), .prose], rows, display: display))
    }

    /// Prints the user's own patterns on one line, so that the page stays one screen however many there are.
    private func printOwnSets(_ sets: [CardSet]) {
        guard !sets.isEmpty else { return print() }

        var line = Styled()
        for (index, set) in sets.enumerated() {
            let best = set.best.map { " " + display.code($0.lastSixDigits, as: set.pattern) } ?? ""
            let item = " " + display.name(of: set) + " " + display.tally(of: set) + best + " "
            let rest = Styled(" and \(sets.count - index) more", .dim)

            guard line.width + item.width + rest.width <= display.columns ?? .max else {
                return print(line + rest)
            }
            line += item
        }
        print(line)
    }
}

extension Album {
    /// The score as text, such as "37 of 461 cards".
    package var score: String { "\(sets.heldCount.grouped) of \(sets.cardCount.grouped) cards" }
    var calendarScore: String { "\(calendar.heldCount) of \(calendar.pattern.cardCount) days" }
}

extension Display {
    var star: String { isUnicode ? "★" : "*" }

    /// The placeholder for a code that is not shown.
    var blankCode: Styled { Styled(isUnicode ? "··· ···" : "... ...", .dim) }

    /// How many cells of a bar are filled: at least one once anything is held, and all only when nothing is missing.
    static func cellsFilled(by held: Int, of total: Int, width: Int) -> Int {
        held == 0 ? 0 : max(1, held * width / total)
    }

    func progressBar(_ held: Int, of total: Int, width: Int = 10, _ style: Style) -> Styled {
        bar(Double(Self.cellsFilled(by: held, of: total, width: width)) / Double(width), width: width, style)
    }

    func name(of set: CardSet) -> Styled { set.heldCount > 0 ? name(set.pattern) : Styled(set.pattern.name) }

    fileprivate func name(of badge: Badge, isEarned: Bool) -> Styled {
        isEarned ? Styled(star, .prize) + " " + Styled(badge.name) : Styled("\(emptyMark) \(badge.name)", .dim)
    }

    fileprivate func tally(of set: CardSet) -> Styled {
        let text = "\(set.heldCount)/\(set.pattern.cardCount)"
        return set.isComplete ? Styled("\(star) \(text)", .prize) : Styled(text, set.heldCount > 0 ? .plain : .dim)
    }

    fileprivate func overview(of sets: [CardSet]) -> [Styled] {
        let rows = sets.map {
            [name(of: $0), marks(of: $0), tally(of: $0), bestCode(in: $0)] + details(of: $0.pattern)
        }
        let columns: [Table.Column] = [.fixed, .fixed.tight.dropped(1), .number, .fixed.dropped(2), .number, .fixed]
        return Table.lines(columns, [heading("pattern", "cards", "held", "best")] + rows, display: self)
    }

    private func heading(_ titles: String...) -> [Styled] {
        (titles + zip(["odds", "what it is"], details(of: .calendar)).map { $1.width > 0 ? $0 : "" }).map {
            Styled($0, .dim)
        }
    }

    /// A pattern's odds and meaning, as far as a wide terminal has room for them.
    private func details(of pattern: Pattern) -> [Styled] {
        let width = columns ?? 0
        let meaning = pattern.isConstant ? meaning(pattern).components(separatedBy: ",")[0] : meaning(pattern)
        return [Styled(width >= 112 ? pattern.odds : "", .dim), Styled(width >= 180 ? meaning : "", .dim)]
    }

    fileprivate func overview(ofConstants sets: [CardSet]) -> [Styled] {
        let rows = sets.map { [marks(of: $0), name(of: $0), bestCode(in: $0)] + details(of: $0.pattern) }
        return Table.lines(
            [.number, .fixed.tight, .fixed, .number, .fixed], [heading("", "constant", "code")] + rows, display: self)
    }

    /// The player's records, without the rarest pattern's name if that keeps them on one line. Empty before the first
    /// GET is collected.
    fileprivate func records(_ records: Records) -> [Styled] {
        guard let (find, pattern) = records.rarest else { return [] }
        let rarest = Styled("Rarest ", .dim) + code(find.lastSixDigits, as: pattern)
        let others = [
            Styled("Best week ", .dim) + Styled(records.bestWeek.counting("GET")),
            Styled("Longest streak ", .dim) + Styled(records.longestStreak.counting("day")),
            Styled("Wild ", .dim) + Styled(records.wildCount.grouped),
        ]

        let named = flowing([rarest + " " + name(pattern)] + others)
        let unnamed = flowing([rarest] + others)
        return unnamed.count < named.count ? unnamed : named
    }

    var emptyMark: String { isUnicode ? "·" : "." }

    private func bestCode(in set: CardSet) -> Styled {
        set.best.map { code($0.lastSixDigits, as: set.pattern) } ?? blankCode
    }

    /// A mark for each card, or a bar where there are too many.
    private func marks(of set: CardSet) -> Styled {
        let style = Style.rarity(set.pattern.rarity)
        guard set.pattern.cardCount <= 10 else { return progressBar(set.heldCount, of: set.pattern.cardCount, style) }

        return set.pattern.cards.reduce(Styled()) { marks, card in
            guard set[card] != nil else { return marks + Styled(isUnicode ? "○" : "-", .dim) }
            return marks + Styled(isUnicode ? "●" : "#", style)
        }
    }
}
