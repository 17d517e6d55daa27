import Game

extension Console {
    /// The page that `collection calendar` shows: a row for each month. It fits 80 by 24.
    package func print(calendarOf game: Game, today: DayOfYear) {
        let album = game.album
        let heading = [
            display.name(.calendar), Styled(album.calendarScore, .bold),
            Styled("a code that ends in the date, as \(today.number.padded(to: 4)) today", .dim),
        ]
        print(lines: Table.lines([.fixed, .fixed, .prose.dropped(1)], [heading], display: display))

        let year = YearGrid(calendar: album.calendar, today: today, display: display)
        print(lines: ["", year.ruler] + (1...12).map(year.row) + [""])
        print(lines: display.flowing(year.legend))

        let streaks = [("Streak ", album.currentStreak(on: today)), ("Longest ", Records(album).longestStreak)]
        print(lines: display.flowing(streaks.map { Styled($0, .dim) + Styled($1.counting("day"), .bold) }))
        print(prose: outlook(for: today, in: game))
    }

    /// A sentence about today's card. It goes by the odds alone, and reveals nothing of the codes to come.
    private func outlook(for today: DayOfYear, in game: Game) -> String {
        if let slot = game.album.calendar[Card(today)] {
            return "You have \(today.name): \(slot.best.code.text), from \(slot.best.account.sanitized)."
        }
        guard game.catalogue.playsCalendar else {
            return advice("The calendar is off; `checkem settings on calendar` changes that.")
        }

        let pace =
            game.odds.meanWait(for: .calendar).map { " A date comes by about every \(DurationText.rough($0))." } ?? ""
        return "\(today.name) is still missing." + pace
    }
}

/// The days of the calendar as marks, in the colours of their months.
private struct YearGrid {
    /// A colour for each month: once round the colour wheel, in middle tones.
    private static let monthColours: [Int] = [33, 38, 36, 35, 70, 106, 178, 172, 166, 167, 133, 63]
    private static let fullWidth: Int = 74

    let calendar: CardSet
    let today: DayOfYear
    let display: Display

    private var isWide: Bool { display.columns ?? .max >= Self.fullWidth }
    private var step: Int { isWide ? 2 : 1 }

    private var heldMark: String { display.isUnicode ? "■" : "#" }
    private var todayMark: String { display.isUnicode ? "□" : "o" }

    var ruler: Styled {
        [1, 5, 10, 15, 20, 25, 30].reduce(Styled()) { line, day in
            line + .spaces(5 + step * (day - 1) - line.width) + Styled(String(day), .dim)
        }
    }

    var legend: [Styled] {
        [
            [3, 7, 11].reduce(Styled()) { $0 + Styled(heldMark, .colour(Self.monthColours[$1])) }
                + Styled(" held", .dim), Styled(display.star, .prize) + Styled(" wild", .dim),
            Styled(todayMark, .bold) + Styled(" today", .dim), Styled("\(display.emptyMark) missing", .dim),
        ]
    }

    func row(ofMonth month: Int) -> Styled {
        let days = DayOfYear.all.filter { $0.month == month }
        let name = Styled(" \(TimeText.monthNames[month - 1]) ", month == today.month ? .bold : .dim)
        let line = days.reduce(name) { $0 + mark(of: $1) + .spaces(step - 1) }
        guard isWide else { return line }

        let held = days.count { calendar[Card($0)] != nil }
        let tally = Styled("\(held)/\(days.count)", held == days.count ? .prize : held > 0 ? .plain : .dim)
        return line + .spaces(Self.fullWidth - 1 - line.width - tally.width) + tally
    }

    private func mark(of day: DayOfYear) -> Styled {
        guard let slot = calendar[Card(day)] else {
            return day == today ? Styled(todayMark, .bold) : Styled(display.emptyMark, .dim)
        }
        return slot.best.isWild
            ? Styled(display.star, .prize) : Styled(heldMark, .colour(Self.monthColours[day.month - 1]))
    }
}
