import Glibc

/// A moment as a calendar and a wall clock show it.
package struct CalendarTime: Equatable, Sendable {
    /// The time zone in which a date is read.
    package enum Zone: Sendable { case local, utc }

    /// A day on the calendar.
    package struct Date: Equatable, Sendable {
        package let year: Int
        package let month: Int
        package let day: Int
    }

    /// A reading of a wall clock.
    package struct TimeOfDay: Equatable, Sendable {
        package let hour: Int
        package let minute: Int
        package let second: Int
    }

    package let date: Date
    package let time: TimeOfDay
    /// The day of the week, where 0 is Sunday.
    package let weekday: Int

    package init(_ moment: Moment, in zone: Zone) {
        var seconds = moment.unixSeconds
        var fields = tm()
        switch zone {
        case .utc: gmtime_r(&seconds, &fields)
        case .local: localtime_r(&seconds, &fields)
        }

        date = Date(year: Int(fields.tm_year) + 1900, month: Int(fields.tm_mon) + 1, day: Int(fields.tm_mday))
        time = TimeOfDay(hour: Int(fields.tm_hour), minute: Int(fields.tm_min), second: Int(fields.tm_sec))
        weekday = Int(fields.tm_wday)
    }

    /// The moment of a date and time, or nil if there is none, as on 30 February or in the hour that summer time skips.
    static func moment(on date: Date, at time: TimeOfDay, in zone: Zone) -> Moment? {
        let numbers = [date.year, date.month, date.day, time.hour, time.minute, time.second]
        guard numbers.allSatisfy((0...9999).contains) else { return nil }

        var fields = tm()
        fields.tm_year = Int32(date.year - 1900)
        fields.tm_mon = Int32(date.month - 1)
        fields.tm_mday = Int32(date.day)
        fields.tm_hour = Int32(time.hour)
        fields.tm_min = Int32(time.minute)
        fields.tm_sec = Int32(time.second)
        fields.tm_isdst = -1

        let moment = Moment(unixSeconds: zone == .utc ? timegm(&fields) : mktime(&fields))
        let shown = CalendarTime(moment, in: zone)
        return shown.date == date && shown.time == time ? moment : nil
    }
}
