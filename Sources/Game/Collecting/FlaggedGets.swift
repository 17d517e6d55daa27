/// The GETs that the player wants to be told of at one moment, and how long it is until there is another.
package struct FlaggedGets {
    /// How far ahead the next GET is looked for.
    private static let horizon: Duration = .hours(6)

    /// The time for which this list is valid. No flagged GET starts within it, apart from at its very start.
    package let span: Range<Moment>
    private let finds: [(find: Find, until: Moment)]

    package init(in game: Game, rules: AlertRules, at now: Moment) throws {
        let search = game.search(forAnyOf: [rules])
        var live: [Find] = []
        var end = now + Self.horizon

        try search.run(over: game.collectingSpan(at: now).lowerBound..<end) { find, _ in
            guard !game.hasCollected(find), rules.apply(to: find, in: game.album) else { return true }

            if find.code.start > now { end = find.code.start } else { live.append(find) }
            return find.code.start <= now
        }
        span = now..<end
        finds = game.catalogue.inPlay.flatMap { pattern in live.filter { $0.pattern == pattern.name } }.map {
            ($0, game.endOfFlag(for: $0))
        }
    }

    /// The flagged GETs that are live, rarest first. `now` has to be within `span`.
    package func live(at now: Moment) -> [Find] { finds.map(\.find).filter { now < $0.code.end } }

    /// The GET for the prompt: the rarest that is live, or else the rarest new card that can still be collected.
    package func shown(at now: Moment) -> Find? { live(at: now).first ?? finds.first { now < $0.until }?.find }
}

extension Game {
    /// When the prompt stops showing a GET that is not collected. One with a new card waits through its grace.
    package func endOfFlag(for find: Find) -> Moment { find.code.end + (album.isNew(find) ? grace : .zero) }
}
