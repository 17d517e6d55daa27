import Libc

/// A moment as a calendar and a wall clock show it.
package struct CalendarTime: Equatable, Sendable {
    /// Whose clock a date is read on.
    package enum Zone: Sendable { case local, utc }

    package let year: Int
    package let month: Int
    package let day: Int
    package let hour: Int
    package let minute: Int
    package let second: Int
    /// 0 is Sunday.
    package let weekday: Int

    package init(_ moment: Moment, in zone: Zone) {
        var time = moment.unixSeconds
        var fields = tm()
        _ = zone == .utc ? gmtime_r(&time, &fields) : localtime_r(&time, &fields)
        year = Int(fields.tm_year) + 1900
        month = Int(fields.tm_mon) + 1
        day = Int(fields.tm_mday)
        hour = Int(fields.tm_hour)
        minute = Int(fields.tm_min)
        second = Int(fields.tm_sec)
        weekday = Int(fields.tm_wday)
    }

    /// The moment of year, month, day, hour, minute and second, or nil if the zone never shows them.
    package static func moment(of parts: [Int], in zone: Zone) -> Moment? {
        guard parts.count == 6, parts.allSatisfy((0...9999).contains) else { return nil }

        var fields = tm()
        fields.tm_year = Int32(parts[0] - 1900)
        fields.tm_mon = Int32(parts[1] - 1)
        fields.tm_mday = Int32(parts[2])
        fields.tm_hour = Int32(parts[3])
        fields.tm_min = Int32(parts[4])
        fields.tm_sec = Int32(parts[5])
        fields.tm_isdst = -1

        let moment = Moment(unixSeconds: zone == .utc ? timegm(&fields) : mktime(&fields))
        let shown = CalendarTime(moment, in: zone)
        return [shown.year, shown.month, shown.day, shown.hour, shown.minute, shown.second] == parts ? moment : nil
    }
}
