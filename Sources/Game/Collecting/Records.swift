/// The player's personal bests, worked out from the collected GETs.
package struct Records: Sendable {
    /// The best GET of the rarest pattern that has one.
    /// A pattern of the player's own could be made to order, and does not count.
    package let rarest: (find: Find, pattern: Pattern)?
    /// The most GETs in one week.
    package let bestWeek: Int
    package let longestStreak: Int
    package let wildCount: Int

    package init(_ album: Album) {
        let sets = (album.sets.builtIn + [album.calendar]).filter { $0.heldCount > 0 }
        rarest = sets.min { $0.pattern.count < $1.pattern.count }.flatMap { set in set.best.map { ($0, set.pattern) } }
        bestWeek = Dictionary(album.finds.map { ($0.week, 1) }, uniquingKeysWith: +).values.max() ?? 0
        longestStreak = DayOfYear.all.map(album.streak(endingOn:)).max() ?? 0
        wildCount = album.finds.count(where: \.isWild)
    }
}

extension Album {
    /// How many days in a row the calendar holds, back from this one. Filling last year's gap joins two streaks.
    ///
    /// It runs through New Year, and over an empty 29 February.
    package func streak(endingOn last: DayOfYear) -> Int {
        let days = DayOfYear.all
        let end = days.firstIndex(of: last) ?? 0
        let isHeld = { (day: DayOfYear) in calendar[Card(day)] != nil }

        return days.indices.lazy.map { days[(end - $0 + days.count) % days.count] }.prefix {
            isHeld($0) || $0.isLeapDay
        }.count(where: isHeld)
    }

    /// The streak that is still alive: today's card may be yet to come.
    package func currentStreak(on today: DayOfYear) -> Int {
        let yesterday = DayOfYear.all.last { $0.number < today.number } ?? DayOfYear.all[DayOfYear.all.count - 1]
        return streak(endingOn: calendar[Card(today)] == nil ? yesterday : today)
    }
}

extension Find {
    /// The number of the GET's week. Weeks start on Monday in UTC, and 1970 began three days into one.
    var week: Int { (code.start.unixSeconds + Duration.days(3).wholeSeconds) / Duration.days(7).wholeSeconds }
}
