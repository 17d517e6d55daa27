import Failures
import Text

/// Moments, as users type and read them.
package enum TimeText {
    /// A date this close to the present is shown without its year.
    private static let yearlessSpan: Duration = .days(180)

    private static let weekdays: [String] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]
    private static let months: [String] = [
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ]

    /// Reads RFC 3339, a local date with or without a time, or `@SECONDS`.
    package static func parse(_ text: String) throws(Failure) -> Moment {
        let seconds = text.after(prefix: "@")
        guard
            let time = seconds.map({ Int($0).map(Moment.init(unixSeconds:)) })
                ?? calendarTime(text.trimmed.uppercased())
        else {
            throw .usage(
                "\(text.echoed) is not a time on the calendar",
                remedy: "write 2027-01-09, \"2027-01-09 04:51\", 2027-01-09T04:51:30Z or @1799470290")
        }
        guard (Moment.epoch...Moment.latest).contains(time) else {
            throw .usage("\(text.echoed) is out of range", remedy: "choose a time in the years 1970 to 9999")
        }
        return time
    }

    package static func rfc3339(_ time: Moment) -> String {
        let shown = CalendarTime(time, in: .utc)
        return "\(shown.year)-\(shown.month.padded(to: 2))-\(shown.day.padded(to: 2))T\(clock(shown))Z"
    }

    /// As in 14:03:30, local time.
    package static func clock(_ time: Moment) -> String { clock(CalendarTime(time, in: .local)) }

    /// As in "Sat 9 Jan", with the year when it is far from `now`.
    package static func date(_ time: Moment, now: Moment) -> String {
        let shown = CalendarTime(time, in: .local)
        let year = needsYear(time, now: now) ? " \(shown.year)" : ""
        return "\(weekdays[shown.weekday]) \(shown.day) \(months[shown.month - 1])\(year)"
    }

    package static func needsYear(_ time: Moment, now: Moment) -> Bool { max(time - now, now - time) > yearlessSpan }

    package static func dateAndClock(_ time: Moment, now: Moment) -> String { date(time, now: now) + " " + clock(time) }

    /// As in "in 15 days" or "3 hours ago".
    package static func relative(_ time: Moment, now: Moment) -> String {
        let length = DurationText.rough(max(time - now, now - time))
        return time == now ? "now" : time > now ? "in \(length)" : "\(length) ago"
    }

    private static func clock(_ shown: CalendarTime) -> String {
        [shown.hour, shown.minute, shown.second].map { $0.padded(to: 2) }.joined(separator: ":")
    }

    private static func calendarTime(_ text: String) -> Moment? {
        guard let (date, rest) = text.cut(at: "T") ?? text.cut(at: " ") else { return startOfDay(text) }

        let clock = rest.prefix { $0 != "Z" && $0 != "+" && $0 != "-" }
        let (wholeClock, fraction) = clock.trimmed.cut(at: ".") ?? (clock.trimmed, "0")
        guard fraction.isDigits, let day = numbers(date, "-"), day.count == 3,
            let time = numbers(wholeClock, ":"), (2...3).contains(time.count)
        else { return nil }

        let parts = Array((day + time + [0]).prefix(6))
        let zone = rest.dropFirst(clock.count)
        if zone.isEmpty { return CalendarTime.moment(of: parts, in: .local) }
        guard let offset = offset(zone) else { return nil }
        return CalendarTime.moment(of: parts, in: .utc).map { $0 - .seconds(offset) }
    }

    /// Where summer time starts at midnight, the day starts at 01:00.
    private static func startOfDay(_ text: String) -> Moment? {
        guard let day = numbers(text, "-"), day.count == 3 else { return nil }

        let quarterHours = (0..<12).lazy.map { [$0 / 4, $0 % 4 * 15, 0] }
        return quarterHours.compactMap { CalendarTime.moment(of: day + $0, in: .local) }.first
    }

    private static func offset(_ zone: Substring) -> Int? {
        if zone.first == "Z" { return zone.count == 1 ? 0 : nil }
        guard let parts = numbers(String(zone.dropFirst()), ":"), parts.count == 2, parts[0] < 24, parts[1] < 60
        else { return nil }
        return (parts[0] * 3600 + parts[1] * 60) * (zone.first == "-" ? -1 : 1)
    }

    private static func numbers(_ text: String, _ separator: Unicode.Scalar) -> [Int]? {
        let pieces = text.components(separatedBy: separator)
        let values = pieces.compactMap { $0.isDigits ? Int($0) : nil }
        return values.count == pieces.count ? values : nil
    }
}
