import Game

/// What `watch` shows: one page of the code board, between a title and a footer.
package struct WatchScreen {
    /// What is on the board.
    package struct Listing {
        let matches: [Entry]
        /// All the accounts, even those that the search leaves out, so that the columns stand still.
        let all: [Entry]
        let selection: Int
        /// The search text, or nil unless a search is being typed.
        let query: String?

        package init(matches: [Entry], all: [Entry], selection: Int, query: String?) {
            self.matches = matches
            self.all = all
            self.selection = selection
            self.query = query
        }
    }

    /// The rows that the title and the footer take, with the countdown and any GET beside them.
    private static let frameHeight: Int = 4

    private let display: Display
    package var window: ListWindow = ListWindow()

    package init(display: Display) { self.display = display }

    /// The text that redraws the whole screen. A `message` takes the place of the footer, and a `celebration` that
    /// of the board.
    package mutating func frame(
        of listing: Listing, in game: Game, at now: Moment, message: Styled?, celebration: [Styled],
        size: (columns: Int, rows: Int)
    ) -> String {
        let count = listing.matches.count
        let shown = window.show(listing.selection, of: count, in: size.rows - Self.frameHeight)

        let board = CodeBoard(game: game, time: now, display: display, alwaysShowsNext: true)
        let lines = board.lines(for: Array(listing.matches[shown]), among: listing.all)
        var body = zip(shown, lines).map { index, line in index == listing.selection ? display.selected(line) : line }
        if body.isEmpty { body = [Styled(" No account matches.", .dim)] }

        let range = count > window.size ? "  \(shown.lowerBound + 1)-\(shown.upperBound) of \(count.grouped)" : ""
        let search = listing.query.map { Styled("  /", .dim) + display.searchField($0) } ?? ""
        let title = Styled(" checkem", .bold) + Styled("  \(TimeText.clock(now))\(range)", .dim) + search
        let keys = Styled(
            listing.query != nil ? "Enter copy  Esc end search" : "/ search  Enter copy  c collect  q quit", .dim)
        guard celebration.isEmpty else {
            return display.screen((celebration.count + 2 <= size.rows ? [title, ""] : []) + celebration, size: size)
        }

        let score =
            Styled(game.album.score, .bold)
            + Styled(game.catalogue.playsCalendar ? ", " + game.album.calendar.heldCount.counting("day") : "", .dim)
        let width = min(size.columns, 80)
        let countdown = board.sharedSpan(of: listing.all).map {
            " " + display.countdown(of: $0, at: now, width: max(1, width - 6))
        }
        let top = [title.ending(with: score, columns: width), countdown ?? ""]
        let bottom = [banner(in: game, at: now, isSearching: listing.query != nil), " " + (message ?? keys)]
        let gap: [Styled] = body.count + Self.frameHeight + 2 <= size.rows ? [""] : []
        return display.screen(size.rows > Self.frameHeight ? top + gap + body + gap + bottom : body, size: size)
    }

    /// The line for a live GET, which has to be heard of even if it is scrolled out of sight.
    private func banner(in game: Game, at now: Moment, isSearching: Bool) -> Styled {
        let gets = game.uncollectedGets(liveAt: now)
        guard let live = gets.first(where: game.album.isNew) ?? gets.first, let pattern = game.catalogue[live.pattern]
        else { return "" }

        let news =
            Styled(game.album.isNew(live) ? " A new card." : "", .good) + Styled(isSearching ? "" : " Press c.", .bold)
        return " "
            + Styled(" \(display.star) \(pattern.name) GET on \(live.account.sanitized)! ", .card(pattern.rarity))
            + Styled(" \(pattern.odds).") + news
    }
}
