/// How often patterns come up for a set of accounts.
package struct Odds: Sendable {
    private let codesPerSecond: Double

    package init(_ entries: [Entry]) { codesPerSecond = entries.map(\.generator).codesPerSecond }

    /// How many codes a day match any of the patterns, on average.
    package func expectedPerDay(_ patterns: [Pattern]) -> Double { expectedPerDay(codeCount: Bitmap(patterns).count) }

    /// How many codes a day fall in a set of `codeCount` of the million values, on average.
    func expectedPerDay(codeCount: Int) -> Double {
        Double(codeCount) / Double(Bitmap.valueCount) * codesPerSecond * (Duration.days(1) / .seconds(1))
    }

    /// The average wait for a pattern, at least a second, or nil if it will never come.
    package func meanWait(for pattern: Pattern) -> Duration? {
        let rate = codesPerSecond * Double(pattern.count) / Double(Bitmap.valueCount)
        return rate > 0 ? .seconds(max(1, 1 / rate)) : nil
    }

    /// The part of the span within which that many GETs will very probably have come.
    package func likelyPart(of span: Range<Moment>, toFind count: Int, in search: GetSearch) -> Range<Moment> {
        let seconds = (Double(count) + 3) * 3 / (search.chance * codesPerSecond)
        return Range(from: span.lowerBound, lasting: .seconds(min(seconds, span.duration / .seconds(1))))
    }
}
