import Basics
import OneTimeCodes
import Patterns

/// A GET whose notification was clicked in time. It counts only once the accounts' own secrets confirm it.
package struct Claim: Hashable, Sendable {
    package var start: Moment
    /// The last six digits.
    package var digits: Int
    package var pattern: String

    package init(start: Moment, digits: Int, pattern: String) {
        self.start = start
        self.digits = digits
        self.pattern = pattern
    }

    package init?(_ find: Find) {
        guard let digits = Int(find.lastSixDigits) else { return nil }
        self.init(start: find.code.start, digits: digits, pattern: find.pattern)
    }
}

extension Game {
    package func confirmedFinds(for claims: [Claim], now: Moment) -> [Find] {
        claims.filter { $0.start <= now }.flatMap { claim in entries.compactMap { find(confirming: claim, in: $0) } }
    }

    private func find(confirming claim: Claim, in entry: Entry) -> Find? {
        guard let code = try? entry.generator.code(at: claim.start), code.start == claim.start else { return nil }

        let hasDigits = Int(code.text.suffix(6)) == claim.digits
        let hasPattern = catalogue.all.matching(code.text).contains { $0.name == claim.pattern }
        return hasDigits && hasPattern ? Find(entry: entry, code: code, pattern: claim.pattern) : nil
    }
}
