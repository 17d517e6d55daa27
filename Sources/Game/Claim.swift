import Basics
import OneTimeCodes
import Patterns

/// A GET that was collected while the vault was locked. It counts only once the accounts' own secrets confirm it.
package struct Claim: Hashable, Sendable {
    package var start: Moment
    /// The last six digits.
    package var digits: Int
    package var pattern: String
    package var isDayCard: Bool

    package init(start: Moment, digits: Int, pattern: String, isDayCard: Bool = false) {
        self.start = start
        self.digits = digits
        self.pattern = pattern
        self.isDayCard = isDayCard
    }

    package init?(_ find: Find) {
        guard let digits = Int(find.lastSixDigits) else { return nil }
        self.init(start: find.code.start, digits: digits, pattern: find.pattern, isDayCard: find.isDayCard)
    }
}

extension Game {
    package func confirmedFinds(for claims: [Claim], now: Moment) -> [Find] {
        claims.filter { $0.start <= now }.flatMap { claim in entries.compactMap { find(confirming: claim, in: $0) } }
    }

    private func find(confirming claim: Claim, in entry: Entry) -> Find? {
        guard let code = try? entry.generator.code(at: claim.start), code.start == claim.start else { return nil }

        guard Int(code.text.suffix(6)) == claim.digits, let pattern = catalogue[claim.pattern] else { return nil }

        // The player may have changed time zone since.
        var find = Find(entry: entry, code: code, pattern: claim.pattern)
        find.isDayCard = claim.isDayCard && DayOfYear(endOf: claim.digits)?.isDateSomewhere(at: claim.start) == true
        return find.matches(anyOf: [pattern]) ? find : nil
    }
}
