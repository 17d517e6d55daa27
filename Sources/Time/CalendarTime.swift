import Libc

/// A moment as a calendar and a wall clock show it.
package struct CalendarTime: Equatable, Sendable {
    package enum Zone: Sendable { case local, utc }

    package let year: Int
    package let month: Int
    package let day: Int
    package let hour: Int
    package let minute: Int
    package let second: Int
    /// 0 is Sunday.
    package let weekday: Int

    package init(_ time: Int, in zone: Zone) {
        var (time, fields) = (time, tm())
        _ = zone == .utc ? gmtime_r(&time, &fields) : localtime_r(&time, &fields)
        (year, month, day) = (Int(fields.tm_year) + 1900, Int(fields.tm_mon) + 1, Int(fields.tm_mday))
        (hour, minute, second) = (Int(fields.tm_hour), Int(fields.tm_min), Int(fields.tm_sec))
        weekday = Int(fields.tm_wday)
    }

    /// The Unix time of year, month, day, hour, minute and second, or nil if the zone never shows them.
    package static func time(of parts: [Int], in zone: Zone) -> Int? {
        guard parts.count == 6, parts.allSatisfy((0...9999).contains) else { return nil }
        var fields = tm()
        (fields.tm_year, fields.tm_mon) = (Int32(parts[0] - 1900), Int32(parts[1] - 1))
        (fields.tm_mday, fields.tm_hour) = (Int32(parts[2]), Int32(parts[3]))
        (fields.tm_min, fields.tm_sec, fields.tm_isdst) = (Int32(parts[4]), Int32(parts[5]), -1)
        let time = zone == .utc ? timegm(&fields) : mktime(&fields)
        let shown = CalendarTime(time, in: zone)
        return [shown.year, shown.month, shown.day, shown.hour, shown.minute, shown.second] == parts ? time : nil
    }
}
