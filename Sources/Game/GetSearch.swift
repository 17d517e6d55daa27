import Basics
import Lookahead
import OneTimeCodes
import Patterns

/// How a caller follows a long scan, and stops it.
package struct ScanControl {
    /// Asked from any thread. Once it is true, the scan throws `Failure.interrupted`.
    package let isCancelled: @Sendable () -> Bool
    /// Told the moment up to which everything has been reported.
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
    /// What `run` looks for.
    package let codes: Bitmap

    /// A code goes under the first of `patterns` that it matches. `codes` narrows it to some of theirs.
    package init(in entries: [Entry], for patterns: [Pattern], codes: Bitmap? = nil) {
        self.entries = entries
        self.patterns = patterns
        self.codes = codes ?? Bitmap(patterns)
    }

    /// Streams the GETs in time order, until `found` returns false.
    package func run(
        over span: Range<Moment>, control: ScanControl = ScanControl(), found: (Find, Entry) throws -> Bool
    ) throws {
        guard codes.count > 0 else { return }

        try scanner(control).scan(span, for: codes, reached: control.reached) { hit in
            guard let tail = Tail(hit.code.text), let pattern = patterns.first(where: { $0.matches(tail) }) else {
                return true
            }

            let entry = entries[hit.account]
            return try found(Find(entry: entry, code: hit.code, pattern: pattern.name), entry)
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
    /// One pattern's luck.
    package struct Count: Sendable {
        package let pattern: Pattern
        package let observed: Int
        package let expected: Double
    }

    package let codeCount: Int
    package let counts: [Count]
}
