import Patterns

/// The player's finds, sorted into a slot for each pattern.
package struct Album: Sendable {
    package let catalogue: Catalogue
    /// By the pattern's name, oldest first.
    private var slots: [String: [Find]]

    /// `finds` are oldest first.
    package init(finds: [Find], catalogue: Catalogue) {
        self.catalogue = catalogue
        slots = Dictionary(grouping: finds, by: \.pattern)
    }

    package subscript(pattern: String) -> [Find] { slots[pattern, default: []] }

    package var findCount: Int { slots.values.reduce(0) { $0 + $1.count } }

    package var filledSlotCount: Int { catalogue.all.count { slots[$0.name] != nil } }

    /// The names of patterns that have finds, but that the player has since removed.
    package var removedPatterns: [String] { slots.keys.filter { catalogue[$0] == nil }.sorted() }

    package mutating func add(_ find: Find) { slots[find.pattern, default: []].append(find) }
}
