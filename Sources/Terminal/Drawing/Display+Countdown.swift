import Game

extension Display {
    /// A bar of the time that a code has left, which changes colour near the end.
    func timeBar(for span: Range<Moment>, at now: Moment, width: Int = 10) -> Styled {
        let left = span.upperBound - now
        let style: Style = left < CodeBoard.nearlySpent ? .bad : left < CodeBoard.nearlySpent * 2 ? .caution : .good
        return bar(left / span.duration, width: width, style)
    }

    /// A bar with the time left beside it. Its width never changes.
    func countdown(of span: Range<Moment>, at now: Moment, width: Int = 5) -> Styled {
        let left = Self.timeLeft(span.upperBound - now)
        return timeBar(for: span, at: now, width: width) + .spaces(4 - left.count) + Styled(left)
    }

    /// The time left in at most three characters, such as 18s, 25m or 3h.
    static func timeLeft(_ duration: Duration) -> String {
        let seconds = duration.wholeSeconds
        if seconds < 100 { return "\(seconds)s" }
        return seconds < 6000 ? "\(seconds / 60)m" : "\(seconds / 3600)h"
    }
}

extension Styled {
    /// The line with `end` at its right, one column short of the edge. Without room for both, it stays as it is.
    func ending(with end: Styled, columns: Int) -> Styled {
        let gap = columns - 1 - width - end.width
        return end.width > 0 && gap >= 2 ? self + .spaces(gap) + end : self
    }
}

// What stands at the right of the shell's line.
extension Display {
    package func status(of find: Find, in game: Game, at now: Moment, isDiscreet: Bool) -> Styled {
        let isLive = now < find.code.end
        let time =
            isLive
            ? (isUnicode ? " · " : ", ") + Self.timeLeft(find.code.end - now)
            : ", collect by " + TimeText.minute(find.code.end + game.grace)
        let left = Styled(time, .dim)
        guard !isDiscreet else { return Styled("GET", .prize) + left }

        let rarity = game.catalogue[find.pattern]?.rarity ?? .common
        return Styled("\(find.pattern) GET", .rarity(rarity))
            + Styled(isLive && game.album.isNew(find) ? ", new card" : "")
            + left
    }

    package func status(of copied: TimedCode, at now: Moment) -> Styled {
        code(copied.text) + " " + countdown(of: copied.span, at: now)
    }
}
