import CPlatform
import Glibc

/// A moment as a calendar and a wall clock show it.
package struct CalendarTime {
    /// The time zone in which a date is read.
    package enum Zone: Sendable { case local, utc }

    private var fields: tm = tm()

    package init(_ moment: Moment, in zone: Zone) {
        var seconds = moment.unixSeconds
        switch zone {
        case .utc: gmtime_r(&seconds, &fields)
        case .local: localtime_r(&seconds, &fields)
        }
    }

    package var month: Int { Int(fields.tm_mon) + 1 }
    package var day: Int { Int(fields.tm_mday) }

    /// The time in a format of `strftime`.
    package func text(_ format: String) -> String {
        var fields = fields
        // Given an array of UInt8 for a C string, Swift 6.0 passes the address of the variable and not of its elements.
        var text = [CChar](repeating: 0, count: 64)
        let count = strftime(&text, text.count, format, &fields)
        return String(cText: text.prefix(count))
    }

    /// The moment that all of the text gives in a format of `strptime`. It is local time, unless the format ends in `%z`.
    ///
    /// Nil if there is none, as on 30 February or in the hour that summer time skips.
    static func moment(in text: String, format: String) -> Moment? {
        var given = CalendarTime(.epoch, in: .utc)
        given.fields.tm_isdst = -1
        guard ck_parse_time(text, format, &given.fields) else { return nil }

        let zone: Zone = format.hasSuffix("%z") ? .utc : .local
        var fields = given.fields
        let moment = Moment(unixSeconds: zone == .utc ? timegm(&fields) : mktime(&fields))
        // Where summer time starts at midnight, a day with no time given starts at 01:00.
        let compared = format.contains(text: "%H") ? "%F %T" : "%F"
        guard CalendarTime(moment, in: zone).text(compared) == given.text(compared) else { return nil }
        return moment - .seconds(given.fields.tm_gmtoff)
    }
}
