/// Moments, as users type and read them.
package enum TimeText {
    /// How close to the present a date must be to be shown without its year.
    private static let yearlessSpan: Duration = .days(180)

    package static let fullMonthNames: [String] = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]
    package static let monthNames: [String] = fullMonthNames.map { String($0.prefix(3)) }

    private static let formats: [String] = ["%F", "%F %R", "%F %T", "%F %R%z", "%F %T%z"]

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

    package static func rfc3339(_ time: Moment) -> String { CalendarTime(time, in: .utc).text("%FT%TZ") }

    /// The local time of day, as in 14:03:30.
    package static func clock(_ time: Moment) -> String { CalendarTime(time, in: .local).text("%T") }

    /// The local time to the minute, as in 14:08.
    package static func minute(_ time: Moment) -> String { CalendarTime(time, in: .local).text("%R") }

    /// The local date, as in "Sat 9 Jan", with the year when it is far from `now`.
    package static func date(_ time: Moment, now: Moment) -> String {
        CalendarTime(time, in: .local).text(needsYear(time, now: now) ? "%a %-d %b %Y" : "%a %-d %b")
    }

    package static func needsYear(_ time: Moment, now: Moment) -> Bool { max(time - now, now - time) > yearlessSpan }

    package static func dateAndClock(_ time: Moment, now: Moment) -> String { date(time, now: now) + " " + clock(time) }

    /// The distance from `now`, as in "in 15 days" or "3 hours ago".
    package static func relative(_ time: Moment, now: Moment) -> String {
        if time == now { return "now" }
        return time > now ? "in \(DurationText.rough(time - now))" : "\(DurationText.rough(now - time)) ago"
    }

    private static func unixTime(_ text: String) -> Moment? {
        text.after(prefix: "@").flatMap { Int($0) }.map(Moment.init(unixSeconds:))
    }

    private static func calendarTime(_ text: String) -> Moment? {
        // A fraction of a second is dropped.
        let whole = text.cut(at: ".").map { $0.before + $0.after.drop(while: \.isNumber) } ?? text
        let spaced = whole.replacingOccurrences(of: "T", with: " ")
        return formats.lazy.compactMap { CalendarTime.moment(in: spaced, format: $0) }.first
    }
}
