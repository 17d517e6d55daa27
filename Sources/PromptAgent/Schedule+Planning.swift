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
        let enabled = contents.catalogue.enabled
        let packed = SecretBuffer()
        var end = now + Self.longestSpan
        var count = 0
        if !enabled.isEmpty {
            try Scanner(contents.entries.map(\.generator)).scan(now..<end, for: Bitmap(enabled)) { hit in
                guard count < Self.mostGets else {
                    end = max(hit.code.start, now + .seconds(1))
                    return false
                }
                guard let tail = Tail(hit.code.text), let pattern = enabled.firstIndex(where: { $0.matches(tail) }),
                    let digits = Int(hit.code.text.suffix(6))
                else { return true }

                let get = Get(start: hit.code.start, end: hit.code.end, digits: digits, pattern: pattern)
                withUnsafeBytes(of: get) { packed.append(contentsOf: $0) }
                count += 1
                return true
            }
        }

        let threshold = contents.game.commonestNotifiedRarity(at: contents.settings[.notify])
        let patterns = enabled.map { pattern in
            Announcement(
                name: pattern.name,
                line: (pattern.isConstant ? pattern.meaning.capitalizedFirst + ". " : "") + pattern.cheer,
                notifies: threshold.map { pattern.rarity <= $0 } ?? false)
        }
        self.init(
            revision: revision, span: now..<end, patterns: patterns, grace: contents.settings[.grace],
            isDiscreet: contents.settings[.discreet], reminds: count > 0 && contents.settings[.notify] != .off,
            packed: packed.bytes)
    }
}
