import Drawing
import Game
import OneTimeCodes
import Patterns
import Text
import Time
import VaultStore

/// Notices GETs as they start.
struct Announcer {
    private static let mostAtOnce: Int = 5

    private var lookout: Lookout

    init(from now: Moment) { lookout = Lookout(from: now) }

    mutating func skip(to time: Moment) { lookout.skip(to: time) }

    /// A line for each GET that has started since the last call, and is still live.
    mutating func lines(at now: Moment, contents: Contents, display: Display) -> [Styled] {
        let finds = lookout.newGets(in: contents.game, at: now)
        let lines = finds.prefix(Self.mostAtOnce).map { find -> Styled in
            let pattern = contents.catalogue[find.pattern]
            let headline = Styled(" \(find.pattern) GET! ", .rarity(pattern?.rarity ?? .common))
            let fact = pattern.flatMap { $0.isConstant ? " That is \(display.meaning($0))." : nil } ?? ""
            return headline + display.code(find.code.text, as: pattern) + " on \(find.account.harmless).\(fact) "
                + Styled("Type `collect`.", .dim)
        }
        return lines
            + (finds.count > lines.count ? [Styled(" And \((finds.count - lines.count).grouped) more.", .dim)] : [])
    }
}
