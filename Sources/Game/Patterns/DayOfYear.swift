/// A month and a day, with no year. Each is one of the calendar's 366 cards.
package struct DayOfYear: Hashable, Sendable {
    package static let all: [DayOfYear] = (101...1231).compactMap(DayOfYear.init(endOf:))

    private static let monthLengths: SIMD16<UInt8> = [0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0, 0, 0]
    private static let secondsInMeanYear: Int = 31_556_952
    private static let secondsInDay: Int = 86_400

    package let month: Int
    package let day: Int

    /// The day that a number's last four digits spell as MMDD, or nil if they spell none.
    package init?(endOf number: Int) {
        month = number / 100 % 100
        day = number % 100
        guard (1...12).contains(month), day >= 1, day <= Self.monthLengths[month] else { return nil }
    }

    package init(of moment: Moment, in zone: CalendarTime.Zone) {
        let date = CalendarTime(moment, in: zone)
        month = date.month
        day = date.day
    }

    /// The date as the number MMDD.
    package var number: Int { 100 * month + day }
    package var isLeapDay: Bool { number == 229 }
    /// The date in words, such as "27 December".
    package var name: String { "\(day) \(TimeText.fullMonthNames[month - 1])" }

    /// Whether it is the date at that moment.
    package func isDate(of moment: Moment, in zone: CalendarTime.Zone) -> Bool {
        isNear(moment) && self == DayOfYear(of: moment, in: zone)
    }

    /// Whether the moment is within a few days of this date.
    /// This rough test spares a scan nearly every look-up in the time zone, which is slow.
    private func isNear(_ moment: Moment) -> Bool {
        let roughlyThen = moment.unixSeconds % Self.secondsInMeanYear / Self.secondsInDay
        let roughlyThis = (month - 1) * 365 / 12 + day - 1
        let gap = abs(roughlyThen - roughlyThis)
        return min(gap, 365 - gap) <= 5
    }
}
