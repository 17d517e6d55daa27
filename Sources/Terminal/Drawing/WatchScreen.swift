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

    /// The rows that the title and the footer take, with a blank line beside each.
    private static let frameHeight: Int = 4

    private let display: Display
    package var window: ListWindow = ListWindow()

    package init(display: Display) { self.display = display }

    /// The text that redraws the whole screen. A `message` takes the place of the footer.
    package mutating func frame(
        of listing: Listing, in game: Game, at now: Moment, message: Styled?, size: (columns: Int, rows: Int)
    ) throws -> String {
        let count = listing.matches.count
        let shown = window.show(listing.selection, of: count, in: size.rows - Self.frameHeight)

        let invitation = listing.query == nil ? "Press c." : nil
        let board = CodeBoard(game: game, time: now, display: display, alwaysShowsNext: true, invitation: invitation)
        let lines = try board.lines(for: Array(listing.matches[shown]), among: listing.all)
        var body = zip(shown, lines).map { index, line in index == listing.selection ? display.selected(line) : line }
        if body.isEmpty { body = [Styled(" No account matches.", .dim)] }

        let range = count > window.size ? "  \(shown.lowerBound + 1)-\(shown.upperBound) of \(count.grouped)" : ""
        let search = listing.query.map { Styled("  /", .dim) + display.searchField($0) } ?? ""
        let title = Styled(" checkem", .bold) + Styled("  \(TimeText.clock(now))\(range)", .dim) + search
        let footer = " " + (message ?? usualFooter(in: game, at: now, isSearching: listing.query != nil))

        return display.screen(size.rows > Self.frameHeight ? [title, ""] + body + ["", footer] : body, size: size)
    }

    private func usualFooter(in game: Game, at now: Moment, isSearching: Bool) -> Styled {
        let keys = Styled(isSearching ? "Enter copy  Esc end search" : "/ search  Enter copy  c collect  q quit", .dim)

        // A GET that is scrolled out of sight still has to be heard of.
        let gets = game.uncollectedGets(liveAt: now)
        guard let live = gets.first(where: { game.album.isNew($0) }) ?? gets.first else { return keys }
        let rarity = game.catalogue[live.pattern]?.rarity ?? .common
        return Styled("\(live.pattern) GET on \(live.account.sanitized)!  ", .rarity(rarity)) + keys
    }
}
