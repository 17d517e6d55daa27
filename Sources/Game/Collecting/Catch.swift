/// A GET that was collected while the vault was locked. It holds nothing secret, so it can wait in a plain file.
package struct Catch: Equatable, Sendable {
    package let ticket: Ticket
    /// When the GET was live.
    package let span: Range<Moment>
    package let caughtAt: Moment

    package init(ticket: Ticket, span: Range<Moment>, caughtAt: Moment) {
        self.ticket = ticket
        self.span = span
        self.caughtAt = caughtAt
    }

    /// The GET that the ticket stands for, once for each of the accounts that has its key.
    ///
    /// It depends on the key alone, so it holds whatever has happened since to the clock, a setting or a parameter.
    package func finds(among present: [Entry], orElse removed: [Entry], catalogue: Catalogue) -> [Find] {
        let found = finds(among: present, catalogue: catalogue)
        return found.isEmpty ? finds(among: removed, catalogue: catalogue) : found
    }

    private func finds(among entries: [Entry], catalogue: Catalogue) -> [Find] {
        entries.compactMap { entry in
            for algorithm in Algorithm.allCases {
                for isDayCard in [false, true] {
                    let key = entry.generator.secret
                    if ticket == Ticket(span: span, isDayCard: isDayCard, algorithm: algorithm, key: key) {
                        return try? find(of: entry, algorithm: algorithm, isDayCard: isDayCard, catalogue: catalogue)
                    }
                }
            }
            return nil
        }
    }

    private func find(of entry: Entry, algorithm: Algorithm, isDayCard: Bool, catalogue: Catalogue) throws -> Find {
        let period = try Period(seconds: span.duration.wholeSeconds)
        let generator = try Generator(
            secret: entry.generator.secret, algorithm: algorithm, digits: max(6, entry.generator.digits))
        let text = generator.code(forCounter: period.step(containing: span.lowerBound))

        // Its pattern may have been turned off since, or have been one of the player's own and be gone.
        let calendar = isDayCard ? Pattern.calendar : nil
        let pattern = catalogue.enabled.matching(text).first ?? calendar ?? catalogue.byRarity.matching(text).first
        var find = Find(
            entry: entry, code: TimedCode(text: text, span: span), pattern: pattern?.name ?? PatternType.custom.rawValue
        )
        find.isDayCard = isDayCard
        return find.collected(at: caughtAt)
    }
}
