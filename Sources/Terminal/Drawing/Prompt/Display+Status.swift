import Accounts
import Game
import Support

// What stands at the right of the shell's line.
extension Display {
    package func status(of find: Find, in game: Game, at now: Moment, isDiscreet: Bool) -> Styled {
        let left = Styled((isUnicode ? " · " : ", ") + Self.timeLeft(find.code.end - now), .dim)
        guard !isDiscreet else { return Styled("GET", .prize) + left }

        let rarity = game.catalogue[find.pattern]?.rarity ?? .common
        return Styled("\(find.pattern) GET", .rarity(rarity)) + Styled(game.album.isNew(find) ? ", new card" : "")
            + left
    }

    package func status(of copied: TimedCode, at now: Moment) -> Styled {
        code(copied.text) + " " + countdown(of: copied.span, at: now)
    }
}
