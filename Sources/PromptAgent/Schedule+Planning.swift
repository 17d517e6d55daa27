import Basics
import Game
import LockedMemory
import OneTimeCodes
import Patterns
import VaultStore

extension Schedule {
    /// Scans the vault's accounts from `now`, for a week or until the schedule is full.
    init(planning contents: Contents, revision: String, now: Moment) throws {
        let settings = contents.settings
        let game = contents.game
        let prompts = game.promptCues(at: settings[.prompt])
        let notices = game.notificationCues(at: settings[.notify])

        let patterns = game.catalogue.enabled.map { pattern in
            let fact = pattern.isConstant ? pattern.meaning.capitalizedFirst + ". " : ""
            return Announcement(
                name: pattern.name, line: fact + pattern.cheer, prompt: prompts[pattern.name],
                notice: notices[pattern.name])
        }
        let (packed, end) = try Self.scan(game, for: patterns, from: now)

        self.init(
            revision: revision, span: now..<end, patterns: patterns, grace: settings[.grace],
            isDiscreet: settings[.discreet], reminds: !packed.isEmpty && settings[.notify] != .off, packed: packed,
            locksWithScreen: settings[.lockWithScreen])
    }

    /// Only GETs that may be shown are kept. `end` is the moment up to which none of those has been left out.
    private static func scan(_ game: Game, for announcements: [Announcement], from now: Moment) throws
        -> (packed: SecretBytes, end: Moment)
    {
        let enabled = game.catalogue.enabled
        let alwaysShown = zip(enabled, announcements).filter { $1.isShown(isNew: false) }.map(\.0)
        let codes = Bitmap(alwaysShown).union(game.album.missingCodes(of: enabled))
        let search = GetSearch(in: game.entries, for: enabled, codes: codes)

        let packed = SecretBuffer()
        var end = now + longestSpan

        try search.run(over: now..<end) { find, _ in
            let emptyCards = EmptyCards(game.album.newCards(in: find.code.text))
            guard let index = enabled.firstIndex(where: { $0.name == find.pattern }),
                announcements[index].isShown(isNew: !emptyCards.isEmpty), !game.hasCollected(find),
                let digits = Int(find.lastSixDigits)
            else { return true }

            guard packed.count < mostGets * MemoryLayout<Get>.stride else {
                end = max(find.code.start, now + .seconds(1))
                return false
            }

            let get = Get(
                start: find.code.start, end: find.code.end, digits: digits, patternIndex: Int32(clamping: index),
                emptyCards: emptyCards)
            withUnsafeBytes(of: get) { packed.append(contentsOf: $0) }
            return true
        }
        return (packed.bytes, end)
    }
}

extension Schedule.Announcement {
    fileprivate func isShown(isNew: Bool) -> Bool { prompt.applies(isNew: isNew) || notice.applies(isNew: isNew) }
}
