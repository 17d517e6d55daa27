/// How a caller follows a long scan, and stops it.
package struct ScanControl {
    /// Whether to stop, asked from any thread. Once it is true, the scan throws `Failure.interrupted`.
    package let isCancelled: @Sendable () -> Bool
    /// Called with the moment up to which everything has been reported.
    package let reached: (Moment) throws -> Void

    package init(
        isCancelled: @escaping @Sendable () -> Bool = { false }, reached: @escaping (Moment) throws -> Void = { _ in }
    ) {
        self.isCancelled = isCancelled
        self.reached = reached
    }
}

/// A search of some accounts' codes for some patterns.
package struct GetSearch {
    package let entries: [Entry]
    package let patterns: [Pattern]
    /// The six-digit values that `run` looks for whatever the date.
    private let codes: Bitmap
    /// The days of the calendar that it looks for.
    private let days: [DayOfYear]
    private let zone: CalendarTime.Zone

    /// Sets up a search, in which a code goes under the first of `patterns` that it matches.
    ///
    /// With an `album`, it looks only for empty cards, and for every code of the patterns in `repeating`.
    package init(
        in entries: [Entry], for patterns: [Pattern], missingFrom album: Album? = nil, repeating: [Pattern] = [],
        zone: CalendarTime.Zone = .local
    ) {
        self.entries = entries
        self.patterns = patterns
        self.zone = zone
        codes = album.map { $0.missingCodes(of: patterns).union(Bitmap(repeating)) } ?? Bitmap(patterns)
        days = patterns.contains(where: \.isCalendar) ? DayOfYear.all.filter { album?.calendar[Card($0)] == nil } : []
    }

    /// The chance that a code is one that the search looks for.
    package var chance: Double {
        let dayShare = Double(days.count) / Double(DayOfYear.all.count)
        return codes.chance + dayShare * Double(Pattern.calendar.count) / Double(Bitmap.valueCount)
    }

    /// Streams the GETs in time order, until `found` returns false.
    package func run(
        over span: Range<Moment>, control: ScanControl = ScanControl(), found: (Find, Entry) throws -> Bool
    ) throws {
        guard chance > 0 else { return }

        var candidates = codes
        for day in days {
            for value in stride(from: day.number, to: Bitmap.valueCount, by: 10_000) { candidates.insert(value) }
        }
        let isWanted: @Sendable (Int, Moment) -> Bool = { [codes, zone] value, start in
            DayOfYear(endOf: value)?.isDate(of: start, in: zone) == true || codes.contains(value)
        }

        try scanner(control).scan(span, for: candidates, keeping: isWanted, reached: control.reached) { hit in
            let entry = entries[hit.account]
            return try Find(entry: entry, code: hit.code, among: patterns, zone: zone).map { try found($0, entry) }
                ?? true
        }
    }

    /// Counts each pattern by itself, so a code that matches several counts for all of them.
    package func count(over span: Range<Moment>, control: ScanControl = ScanControl()) throws -> Statistics {
        let census = try scanner(control).census(span, reached: control.reached)
        let total = census.total

        let counts = patterns.map { pattern in
            let expected = Double(total) * Double(pattern.count) / Double(Bitmap.valueCount)
            return Statistics.Count(pattern: pattern, observed: census.count(of: pattern), expected: expected)
        }
        return Statistics(codeCount: total, counts: counts)
    }

    private func scanner(_ control: ScanControl) -> Scanner {
        Scanner(entries.map(\.generator), isCancelled: control.isCancelled)
    }
}

/// How often each pattern came up in a span of time.
package struct Statistics: Sendable {
    /// One pattern's observed and expected counts.
    package struct Count: Sendable {
        package let pattern: Pattern
        package let observed: Int
        package let expected: Double
    }

    package let codeCount: Int
    package let counts: [Count]
}
