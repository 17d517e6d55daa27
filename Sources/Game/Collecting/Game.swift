/// The rules, applied to one player's accounts. It reads no clock and touches no file.
package struct Game: Sendable {
    /// The accounts that can have GETs.
    package let entries: [Entry]
    package let catalogue: Catalogue
    /// How long after it ends a GET can still be collected.
    package let grace: Duration
    /// Where the player is, which decides the date.
    package var zone: CalendarTime.Zone = .local
    private let getAlbum: @Sendable () -> Album

    /// Sets up a game. `album` is called only once there is a GET, since it has to go through every collected one.
    package init(entries: [Entry], catalogue: Catalogue, grace: Duration, album: @escaping @Sendable () -> Album) {
        self.entries = entries.filter(\.canGet)
        self.catalogue = catalogue
        self.grace = grace
        getAlbum = album
    }

    package var album: Album { getAlbum() }

    package var odds: Odds { Odds(entries) }

    package func hasCollected(_ find: Find) -> Bool { album.collected(find) != nil }

    /// The GET that a code is, under the rarest enabled pattern that it matches. Nil if it is just a number.
    package func find(in code: TimedCode, of entry: Entry) -> Find? {
        entry.canGet ? Find(entry: entry, code: code, among: catalogue.inPlay, zone: zone) : nil
    }

    /// The wild GET that using a code at `now` collects. Nil unless the code is a live GET that is not yet wild.
    package func wildFind(in code: TimedCode, of entry: Entry, at now: Moment) -> Find? {
        guard code.span.contains(now), var find = find(in: code, of: entry) else { return nil }

        let earlier = album.collected(find)
        guard earlier?.isWild != true else { return nil }

        find.isWild = true
        return earlier == nil ? find.collected(at: now) : find
    }

    package func uncollectedGets(liveAt now: Moment) -> [Find] {
        entries.compactMap { entry in
            guard let code = entry.generator.code(at: now), let find = find(in: code, of: entry) else {
                return nil
            }
            return hasCollected(find) ? nil : find
        }
    }

    /// The span of time that a GET has to overlap to be collectable at `now`.
    package func collectingSpan(at now: Moment) -> Range<Moment> { (now - grace)..<(now + .seconds(1)) }

    /// Every enabled GET that is live or ended within `grace`, and has not been collected.
    package func collectableGets(at now: Moment, control: ScanControl = ScanControl()) throws -> [Find] {
        var finds: [Find] = []

        try GetSearch(in: entries, for: catalogue.inPlay, zone: zone).run(
            over: collectingSpan(at: now), control: control
        ) {
            find, _ in
            if !hasCollected(find) { finds.append(find.collected(at: now)) }
            return true
        }
        return finds
    }

    /// Whether a GET has ended uncollected. One from before its account was added does not count.
    package func wasMissed(_ find: Find, of entry: Entry, at now: Moment) -> Bool {
        find.code.end > entry.added && find.code.end <= now && !hasCollected(find)
    }

    package func isWithinGrace(_ find: Find, at now: Moment) -> Bool { find.code.end > now - grace }
}
