/// A round number of cards, which gets a line of its own when it is reached.
package struct Milestone: Sendable {
    package let cheer: String
    private let count: Int
    private let isOfCalendar: Bool

    static let all: [Milestone] = [
        cards(25, "25 cards. It has the makings of a hobby."),
        cards(50, "50 cards. Some people only log in."),
        cards(200, "200 cards. You read number plates differently now."),
        cards(300, "300 cards. What is left is the good stuff."),
        cards(400, "400 cards. The end of the album is in sight."),
        cards(
            Pattern.builtIn.reduce(0) { $0 + $1.cardCount }, "Every card in the album. There is always the calendar."),
        days(7, "Seven days in the calendar: a week, in some order."),
        days(30, "30 days in the calendar, as September has."),
        days(100, "100 days in the calendar. Governments are judged on less."),
        days(183, "Half of the calendar. It is downhill from here."),
        days(300, "300 days in the calendar. Mind the gaps."),
        days(365, "One day of the calendar to go."),
        days(366, "The whole calendar, leap day and all. Take tomorrow off."),
    ]

    func isReached(in album: Album) -> Bool {
        (isOfCalendar ? album.calendar.heldCount : album.sets.builtIn.heldCount) >= count
    }

    private static func cards(_ count: Int, _ cheer: String) -> Milestone {
        Milestone(cheer: cheer, count: count, isOfCalendar: false)
    }
    private static func days(_ count: Int, _ cheer: String) -> Milestone {
        Milestone(cheer: cheer, count: count, isOfCalendar: true)
    }
}
