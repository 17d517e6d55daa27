/// The player's cards. They are worked out from the collected GETs, so nothing else has to be stored or merged.
package struct Album: Sendable {
    package let catalogue: Catalogue
    /// The cards of each pattern, on or off, in the catalogue's order.
    package private(set) var sets: [CardSet]
    /// The calendar's cards, which do not count towards the album's score.
    package private(set) var calendar: CardSet = CardSet(.calendar)
    /// The collected GETs, in the order that they were added.
    package private(set) var finds: [Find] = []
    /// The patterns of `sets`, in the same order.
    private let patterns: [Pattern]
    /// Where in `finds` each id is.
    private var positions: [String: Int]

    /// Builds the album from the collected GETs, which are oldest first.
    package init(finds: [Find], catalogue: Catalogue) {
        self.catalogue = catalogue
        patterns = catalogue.all
        sets = patterns.map(CardSet.init)
        positions = Dictionary(minimumCapacity: finds.count)
        self.finds.reserveCapacity(finds.count)
        for find in finds { add(find) }
    }

    package subscript(pattern: Pattern) -> CardSet {
        pattern.isCalendar ? calendar : sets.first { $0.pattern.name == pattern.name } ?? CardSet(pattern)
    }

    /// This GET as it was collected, or nil if it has not been.
    package func collected(_ find: Find) -> Find? { positions[find.id].map { finds[$0] } }

    /// The empty cards that a code would fill, rarest first.
    package func newCards(in code: String) -> [Card] {
        guard let tail = Tail(code) else { return [] }
        return sets.compactMap { $0.lacks(tail) ? $0.pattern.card(for: tail) : nil }
            .sorted { $0.pattern.count < $1.pattern.count }
    }

    /// The empty cards that a GET would fill, rarest first. Its day leads, if the calendar is on and lacks that.
    package func newCards(of find: Find) -> [Card] {
        (newDay(of: find).map { [Card($0)] } ?? []) + newCards(in: find.code.text)
    }

    package func newDay(of find: Find) -> DayOfYear? {
        find.day.flatMap { catalogue.playsCalendar && calendar[Card($0)] == nil ? $0 : nil }
    }

    package func isNew(_ find: Find) -> Bool { !newCards(of: find).isEmpty }

    /// The codes of `patterns` that would fill an empty card of any pattern.
    package func missingCodes(of patterns: [Pattern]) -> Bitmap {
        let wanted = Bitmap(patterns)
        let wantedCount = wanted.count
        var missing = Bitmap([])

        // Whichever has fewer codes is gone through: `dubs` has 400,000.
        for set in sets where !set.isComplete {
            if set.pattern.count <= wantedCount {
                set.pattern.forEachValue { if wanted.contains($0), set.lacks(value: $0) { missing.insert($0) } }
            } else {
                wanted.forEachValue {
                    if set.pattern.matches(Tail(value: $0)), set.lacks(value: $0) { missing.insert($0) }
                }
            }
        }
        return missing
    }

    /// Adds a GET, which fills its card in every pattern that it matches.
    /// One that is already here can only become wild.
    package mutating func add(_ find: Find) {
        let id = find.id
        if let position = positions[id] {
            if find.isWild { finds[position].isWild = true }
            return
        }

        positions[id] = finds.count
        finds.append(find)
        guard let tail = Tail(find.code.text) else { return }

        let matching = patterns.indices(matching: tail)
        let rank = CardSet.Rank(
            commonness: matching.map { patterns[$0].count }.min() ?? .max, isWild: find.isWild,
            start: find.code.start)
        for index in matching { sets[index].add(find, showing: tail, rank: rank) }
        if find.day != nil { calendar.add(find, showing: tail, rank: rank) }
    }
}

extension [CardSet] {
    package var heldCount: Int { reduce(0) { $0 + $1.heldCount } }

    package var cardCount: Int { reduce(0) { $0 + $1.pattern.cardCount } }

    package var finishedCount: Int { count { $0.isComplete && $0.isWorthFinishing } }

    /// The card sets of the built-in patterns, which every player has.
    package var builtIn: [CardSet] { filter { $0.pattern.type != .custom } }
}
