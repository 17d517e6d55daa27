import Basics

/// Notices each GET once, as it starts.
package struct Lookout {
    private var seenThrough: Moment

    package init(from now: Moment) { seenThrough = now }

    /// Whatever started up to then will not be reported.
    package mutating func skip(to moment: Moment) { seenThrough = max(seenThrough, moment) }

    /// The GETs that have started since the last call, and are still live.
    package mutating func newGets(in game: Game, at now: Moment) -> [Find] {
        defer { seenThrough = now }
        return game.uncollectedGets(liveAt: now, startedAfter: seenThrough)
    }
}
