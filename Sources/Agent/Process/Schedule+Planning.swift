import Game
import Vault

extension Schedule {
    /// How many GETs that have ended it takes at most, so that they cannot crowd out the live ones.
    private static let mostEndedGets: Int = mostGets / 10

    /// Scans the vault's accounts from the GETs that can still be collected, for a week or until the schedule is full.
    init(planning contents: Contents, revision: String, now: Moment) throws {
        let settings = contents.settings
        let game = contents.game
        let prompts = game.promptRules(at: settings[.prompt])
        let notices = game.notificationRules(at: settings[.notify])

        let patterns = game.catalogue.inPlay.map { pattern in
            // A joke is told only until the player has one of that pattern.
            let quip = game.album[pattern].heldCount == 0 ? " " + pattern.cheer : ""
            return Announcement(
                name: pattern.name, codeCount: pattern.count, line: pattern.meaning.capitalizedFirst + "." + quip,
                prompt: prompts[pattern.name],
                notice: notices[pattern.name])
        }

        let (packed, end) = try Self.scan(game, for: [prompts, notices], from: now)

        self.init(
            revision: revision, basis: AgentClient.scheduleVersion(for: contents.gameFingerprint), span: now..<end,
            patterns: patterns, grace: settings[.grace],
            isDiscreet: settings[.discreet], reminds: !packed.isEmpty && settings[.notify] != .off, packed: packed,
            locksWithScreen: settings[.lockWithScreen])
    }

    /// Finds and packs the GETs that may be shown. `end` is the moment up to which none of those has been left out.
    private static func scan(_ game: Game, for rules: [AlertRules], from now: Moment) throws
        -> (packed: SecretBytes, end: Moment)
    {
        let patterns = game.catalogue.inPlay
        let search = game.search(forAnyOf: rules)
        let packed = SecretBuffer()
        var end = now + longestSpan
        var tickets: Set<Ticket> = []

        try search.run(over: game.collectingSpan(at: now).lowerBound..<end) { find, entry in
            guard find.code.end > now || tickets.count < mostEndedGets,
                rules.contains(where: { $0.apply(to: find, in: game.album) }), !game.hasCollected(find),
                let digits = Int(find.lastSixDigits),
                var index = patterns.firstIndex(where: { $0.name == find.pattern })
            else { return true }

            // A common GET with a new day in it is announced as the calendar's, since its own pattern may not be.
            var newCards = game.album.newCards(of: find)
            if newCards.first?.day != nil, patterns[index].rarity == .common { index = patterns.count - 1 }
            if patterns[index].isCalendar { newCards = newCards.filter(\.pattern.isCalendar) }

            guard tickets.count < mostGets else {
                end = max(find.code.start, now + .seconds(1))
                return false
            }

            // One key under two labels has each GET twice.
            let ticket = Ticket(for: find, of: entry.generator)
            guard tickets.insert(ticket).inserted else { return true }

            let get = Get(
                start: find.code.start, end: find.code.end, digits: digits, patternIndex: Int32(clamping: index),
                emptyCards: EmptyCards(newCards), ticket: ticket)
            withUnsafeBytes(of: get) { packed.append(contentsOf: $0) }
            return true
        }
        return (packed.bytes, end)
    }
}
