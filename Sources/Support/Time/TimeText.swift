/// Moments, as users type and read them.
package enum TimeText {
    /// How close to the present a date must be to be shown without its year.
    private static let yearlessSpan: Duration = .days(180)

    private static let weekdays: [String] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]
    package static let fullMonthNames: [String] = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]
    package static let monthNames: [String] = fullMonthNames.map { String($0.prefix(3)) }

    /// Reads RFC 3339, a local date with or without a time, or `@SECONDS`.
    package static func parse(_ text: String) throws(Failure) -> Moment {
        guard let time = unixTime(text) ?? calendarTime(text.trimmed.uppercased()) else {
            throw .usage(
                "\(text.quotedForError) is not a time on the calendar",
                remedy: "write 2027-01-09, \"2027-01-09 04:51\", 2027-01-09T04:51:30Z, @1799470290, +2h or -30s")
        }
        guard (Moment.epoch...Moment.latest).contains(time) else {
            throw .usage("\(text.quotedForError) is out of range", remedy: "choose a time in the years 1970 to 9999")
        }
        return time
    }

    package static func rfc3339(_ time: Moment) -> String {
        let shown = CalendarTime(time, in: .utc)
        let date = shown.date
        return "\(date.year)-\(date.month.padded(to: 2))-\(date.day.padded(to: 2))T\(clock(shown.time))Z"
    }

    /// The local time of day, as in 14:03:30.
    package static func clock(_ time: Moment) -> String { clock(CalendarTime(time, in: .local).time) }

    /// The local date, as in "Sat 9 Jan", with the year when it is far from `now`.
    package static func date(_ time: Moment, now: Moment) -> String {
        let shown = CalendarTime(time, in: .local)
        let year = needsYear(time, now: now) ? " \(shown.date.year)" : ""
        return "\(weekdays[shown.weekday]) \(shown.date.day) \(monthNames[shown.date.month - 1])\(year)"
    }

    package static func needsYear(_ time: Moment, now: Moment) -> Bool { max(time - now, now - time) > yearlessSpan }

    package static func dateAndClock(_ time: Moment, now: Moment) -> String { date(time, now: now) + " " + clock(time) }

    /// The distance from `now`, as in "in 15 days" or "3 hours ago".
    package static func relative(_ time: Moment, now: Moment) -> String {
        if time == now { return "now" }
        return time > now ? "in \(DurationText.rough(time - now))" : "\(DurationText.rough(now - time)) ago"
    }

    private static func clock(_ shown: CalendarTime.TimeOfDay) -> String {
        [shown.hour, shown.minute, shown.second].map { $0.padded(to: 2) }.joined(separator: ":")
    }

    private static func unixTime(_ text: String) -> Moment? {
        text.after(prefix: "@").flatMap { Int($0) }.map(Moment.init(unixSeconds:))
    }

    private static func calendarTime(_ text: String) -> Moment? {
        guard let (dateText, rest) = text.cut(at: "T") ?? text.cut(at: " ") else {
            return date(text).flatMap(startOfDay)
        }

        let clockText = rest.prefix { $0 != "Z" && $0 != "+" && $0 != "-" }
        let zoneText = rest.dropFirst(clockText.count)
        guard let date = date(dateText), let time = timeOfDay(clockText.trimmed) else { return nil }

        if zoneText.isEmpty { return CalendarTime.moment(on: date, at: time, in: .local) }
        guard let offset = offset(zoneText) else { return nil }
        return CalendarTime.moment(on: date, at: time, in: .utc).map { $0 - offset }
    }

    private static func date(_ text: String) -> CalendarTime.Date? {
        guard let parts = numbers(text, "-"), parts.count == 3 else { return nil }
        return CalendarTime.Date(year: parts[0], month: parts[1], day: parts[2])
    }

    /// Reads a time such as 04:51:30. The seconds may be left out, and a fraction is dropped.
    private static func timeOfDay(_ text: String) -> CalendarTime.TimeOfDay? {
        let (whole, fraction) = text.cut(at: ".") ?? (text, "0")
        guard fraction.isDigits, let parts = numbers(whole, ":"), (2...3).contains(parts.count) else { return nil }
        return CalendarTime.TimeOfDay(hour: parts[0], minute: parts[1], second: parts.count == 3 ? parts[2] : 0)
    }

    /// The first moment of a local day. Where summer time starts at midnight, the day starts at 01:00.
    private static func startOfDay(_ date: CalendarTime.Date) -> Moment? {
        for minutes in stride(from: 0, to: 180, by: 15) {
            let time = CalendarTime.TimeOfDay(hour: minutes / 60, minute: minutes % 60, second: 0)
            if let moment = CalendarTime.moment(on: date, at: time, in: .local) { return moment }
        }
        return nil
    }

    /// How far ahead of UTC a zone such as `Z` or `-05:30` is.
    private static func offset(_ zone: Substring) -> Duration? {
        if zone.first == "Z" { return zone.count == 1 ? .zero : nil }
        guard let parts = numbers(String(zone.dropFirst()), ":"), parts.count == 2, parts[0] < 24, parts[1] < 60
        else { return nil }

        let distance = Duration.hours(parts[0]) + .minutes(parts[1])
        return zone.first == "-" ? .zero - distance : distance
    }

    private static func numbers(_ text: String, _ separator: Unicode.Scalar) -> [Int]? {
        let pieces = text.components(separatedBy: separator)
        let values = pieces.compactMap { $0.isDigits ? Int($0) : nil }
        return values.count == pieces.count ? values : nil
    }
}
