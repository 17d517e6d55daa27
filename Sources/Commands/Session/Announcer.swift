import Drawing
import Game
import OneTimeCodes
import Patterns
import Time
import VaultStore

/// Notices GETs as they start.
struct Announcer {

    private var lookout: Lookout

    init(from now: Moment) { lookout = Lookout(from: now) }

    mutating func skip(to time: Moment) { lookout.skip(to: time) }

    /// A line for each GET that has started since the last call, and is still live.
    mutating func lines(at now: Moment, contents: Contents, display: Display) -> [Styled] {
        let finds = lookout.newGets(in: contents.game, at: now)
        return display.announcements(of: finds, catalogue: contents.catalogue)
    }
}
