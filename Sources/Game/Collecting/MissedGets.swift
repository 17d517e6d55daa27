/// The best few of the GETs that were missed, and how many of them mattered.
package struct MissedGets {
    /// A missed GET.
    package struct Miss {
        package let find: Find
        package let label: Label
        /// The empty cards that it would have filled.
        package let newCards: [Card]
        fileprivate let commonness: Int

        package var isNew: Bool { !newCards.isEmpty }

        /// Whether this miss ranks above the other: a new card comes first, then the rarest, then the latest.
        fileprivate func outranks(_ other: Miss) -> Bool {
            if isNew != other.isNew { return isNew }
            return commonness == other.commonness
                ? find.code.start > other.find.code.start : commonness < other.commonness
        }
    }

    private static let mostKept: Int = 6

    private let album: Album
    private var missedCards: Set<String> = []
    /// The best few misses: only new cards and rare GETs, and one GET for each card.
    package private(set) var best: [Miss] = []
    /// How many GETs were missed, however common.
    package private(set) var count: Int = 0
    /// How many rare and ultra-rare GETs with no new card were missed.
    package private(set) var rareRepeatCount: Int = 0

    package init(album: Album) { self.album = album }

    /// How many empty cards were missed. Each counts once, however often it came by.
    package var newCardCount: Int { missedCards.count }

    package mutating func add(_ find: Find, label: Label) {
        count += 1
        guard let pattern = album.catalogue[find.pattern] else { return }

        let miss = Miss(find: find, label: label, newCards: album.newCards(of: find), commonness: pattern.count)
        guard miss.isNew || (pattern.rarity != .common && !pattern.isCalendar) else { return }
        if !miss.isNew { rareRepeatCount += 1 }
        missedCards.formUnion(miss.newCards.map { "\($0.pattern.name) \($0.text)" })

        if miss.isNew { best.removeAll { $0.newCards.first == miss.newCards.first && miss.outranks($0) } }
        guard !miss.isNew || !best.contains(where: { $0.newCards.first == miss.newCards.first }) else { return }
        best.insert(miss, at: best.firstIndex(where: miss.outranks) ?? best.count)
        if best.count > Self.mostKept { best.removeLast() }
    }
}
