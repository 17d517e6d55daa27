import Game
import OneTimeCodes
import Patterns
import Text
import Time

/// What `watch` shows: one page of the code board, between a title and a footer.
package struct WatchScreen {
    /// The title, the footer, and a blank line beside each.
    private static let frameHeight: Int = 4

    private let display: Display
    /// The first account on the page. Drawing brings it back into range.
    package var top: Int = 0
    package private(set) var pageSize: Int = 1

    package init(display: Display) { self.display = display }

    /// The text that redraws the whole screen. A `message` takes the place of the footer.
    package mutating func frame(
        of entries: [Entry], in game: Game, at now: Moment, message: Styled?, size: (columns: Int, rows: Int)
    ) throws -> String {
        pageSize = max(1, size.rows - Self.frameHeight)
        top = max(0, min(top, entries.count - pageSize))

        let page = Array(entries.dropFirst(top).prefix(pageSize))
        let board = CodeBoard(game: game, time: now, display: display, alwaysShowsNext: true, invitation: "Press c.")
        let body = try board.lines(for: page, among: entries)

        let scrolls = entries.count > pageSize
        let range = scrolls ? "  \(top + 1)-\(top + page.count) of \(entries.count.grouped)" : ""
        let title = Styled(" checkem", .bold) + Styled("  \(TimeText.clock(now))\(range)", .dim)
        let footer = " " + (message ?? usualFooter(in: game, at: now, scrolls: scrolls))
        let lines = size.rows > Self.frameHeight ? [title, ""] + body + ["", footer] : body

        let rendered = lines.map { "\u{1B}[2K" + display.render($0.cut(to: size.columns, ellipsis: display.ellipsis)) }
        let clearBelow = lines.count < size.rows ? "\r\n\u{1B}[J" : ""
        return "\u{1B}[H" + rendered.joined(separator: "\r\n") + clearBelow
    }

    private func usualFooter(in game: Game, at now: Moment, scrolls: Bool) -> Styled {
        let keys = Styled("c collect  " + (scrolls ? "j/k scroll  " : "") + "q quit", .dim)

        // A GET that is scrolled out of sight still has to be heard of.
        guard let live = game.uncollectedGets(liveAt: now).first else { return keys }
        let rarity = game.catalogue[live.pattern]?.rarity ?? .common
        return Styled("\(live.pattern) GET on \(live.account.harmless)!  ", .rarity(rarity)) + keys
    }
}
