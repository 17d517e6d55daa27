import Game
import LockedMemory
import Lookahead
import OneTimeCodes
import Patterns
import Text
import Time
import VaultStore

extension Schedule {
    /// Scans the vault's accounts from `now`, for a week or until the schedule is full.
    init(planning contents: Contents, revision: String, now: Moment) throws {
        let settings = contents.settings
        let (packed, end) = try Self.scan(contents, from: now)

        let threshold = contents.game.commonestNotifiedRarity(at: settings[.notify])
        let patterns = contents.catalogue.enabled.map { pattern in
            let fact = pattern.isConstant ? pattern.meaning.capitalizedFirst + ". " : ""
            let notifies = threshold.map { pattern.rarity <= $0 } ?? false
            return Announcement(name: pattern.name, line: fact + pattern.cheer, notifies: notifies)
        }

        self.init(
            revision: revision, span: now..<end, patterns: patterns, grace: settings[.grace],
            isDiscreet: settings[.discreet], reminds: !packed.isEmpty && settings[.notify] != .off, packed: packed,
            locksWithScreen: settings[.lockWithScreen])
    }

    /// `end` is the moment up to which no GET has been left out.
    private static func scan(_ contents: Contents, from now: Moment) throws -> (packed: SecretBytes, end: Moment) {
        let enabled = contents.catalogue.enabled
        let packed = SecretBuffer()
        var end = now + longestSpan
        guard !enabled.isEmpty else { return (packed.bytes, end) }

        try Scanner(contents.entries.map(\.generator)).scan(now..<end, for: Bitmap(enabled)) { hit in
            guard packed.count < mostGets * MemoryLayout<Get>.stride else {
                end = max(hit.code.start, now + .seconds(1))
                return false
            }
            guard let tail = Tail(hit.code.text), let pattern = enabled.firstIndex(where: { $0.matches(tail) }),
                let digits = Int(hit.code.text.suffix(6))
            else { return true }

            let get = Get(start: hit.code.start, end: hit.code.end, digits: digits, pattern: pattern)
            withUnsafeBytes(of: get) { packed.append(contentsOf: $0) }
            return true
        }
        return (packed.bytes, end)
    }
}
