/// A GET of one account.
package struct Find: Equatable, Sendable {
    package let accountID: String
    /// The account's label.
    package let account: String
    package let code: TimedCode
    /// The name of the pattern that the GET goes under.
    package let pattern: String
    /// Whether the code ends in the date on which it started.
    /// It is stored, so that a change of time zone takes no card away.
    package var isDayCard: Bool = false
    /// Whether it was handed out for a real login.
    package var isWild: Bool = false
    /// Whether it was collected in the last second that it was live.
    package var wasLastSecond: Bool = false

    package init(accountID: String, account: String, code: TimedCode, pattern: String) {
        self.accountID = accountID
        self.account = account
        self.code = code
        self.pattern = pattern
    }

    package init(entry: Entry, code: TimedCode, pattern: String) {
        self.init(accountID: entry.id, account: entry.label.text, code: code, pattern: pattern)
    }

    package var lastSixDigits: String { String(code.text.suffix(6)) }

    /// The day of the calendar that it fills.
    package var day: DayOfYear? { isDayCard ? Int(lastSixDigits).flatMap(DayOfYear.init(endOf:)) : nil }

    package func matches(anyOf patterns: [Pattern]) -> Bool {
        !patterns.matching(code.text).isEmpty || (isDayCard && patterns.contains(where: \.isCalendar))
    }

    package func collected(at now: Moment) -> Find {
        var find = self
        find.wasLastSecond = code.end - now == .seconds(1)
        return find
    }

    /// The GET's identifier. It is the same on every machine, so a GET is collected once however the copies merge.
    package var id: String { "\(accountID)@\(code.start.unixSeconds)" }
}

extension Find {
    /// The GET that a code is, under the first of the patterns that it matches. Nil if it matches none.
    init?(entry: Entry, code: TimedCode, among patterns: [Pattern], zone: CalendarTime.Zone) {
        guard let tail = Tail(code.text) else { return nil }
        let isDayCard = DayOfYear(endOf: tail.value)?.isDate(of: code.start, in: zone) ?? false
        guard let pattern = patterns.first(where: { $0.isCalendar ? isDayCard : $0.matches(tail) }) else { return nil }

        self.init(entry: entry, code: code, pattern: pattern.name)
        self.isDayCard = isDayCard
    }
}
