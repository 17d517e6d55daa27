import Game
import Terminal

/// Shows the album, or some patterns' cards.
struct ShowCollection: Command {
    static let about: About = About(
        "collection", topic: .gets, summary: "Show your album of cards",
        details: """
            Alone, it shows the score, each pattern's progress and best GET, your records and the badges. With patterns, \
            it shows their cards, and `calendar` shows the year. With --json, it lists the GETs that you have \
            collected, oldest first.
            """,
        examples: ["collection", "collection quads", "collection calendar", "collection --badges"])

    @Argument("PATTERN", suggesting: .vocabulary(.pattern)) private var patternNames: [String]
    @Option(.flag("all", "List every card that you hold, however many")) private var listsAll: Bool
    @Option(.flag("cards", "List the cards, held or not")) private var wantsCards: Bool
    @Option(.flag("badges", "Say how each badge is earned").excluding("cards")) private var wantsBadges: Bool

    func run(_ call: Call) throws {
        guard !wantsBadges || patternNames.isEmpty else {
            throw Failure.usage("badges belong to no pattern", remedy: "leave out the patterns, or --badges")
        }

        let contents = try call.session.open().contents
        let catalogue = contents.catalogue
        let patterns = patternNames.isEmpty ? catalogue.all : try catalogue.patterns(named: patternNames)
        if patterns.isEmpty { call.console.note(Advice.noOwnPatterns) }

        if wantsBadges {
            showBadges(of: contents.album, call: call)
        } else if wantsCards {
            listCards(in: patterns.map { contents.album[$0] }, call: call)
        } else if call.wantsJSON {
            let finds = contents.finds.filter { patternNames.isEmpty || $0.matches(anyOf: patterns) }
            for find in finds { call.console.print(json: catalogue.json(find)) }
        } else if patternNames.isEmpty {
            showAlbum(contents.album, call: call)
        } else {
            showSets(of: patterns, in: contents.game, call: call)
        }
    }

    private func showAlbum(_ album: Album, call: Call) {
        call.console.print(album: album, today: DayOfYear(of: call.enteredAt, in: .local))
        if album.finds.isEmpty {
            return call.console.tip("`checkem next` says when your first GET comes, and `checkem collect` takes it.")
        }
        call.session.give(.openASet)
    }

    private func showSets(of patterns: [Pattern], in game: Game, call: Call) {
        call.session.markTipUsed(.openASet)

        for (index, pattern) in patterns.enumerated() {
            if index > 0 { call.console.print() }
            if pattern.isCalendar {
                call.console.print(calendarOf: game, today: DayOfYear(of: call.enteredAt, in: .local))
            } else {
                call.console.print(
                    set: game.album[pattern], in: game, now: call.enteredAt,
                    listsAll: listsAll || call.console.display.terminal == nil)
            }
        }
    }

    private func showBadges(of album: Album, call: Call) {
        guard call.wantsJSON else { return call.console.print(badgesOf: album) }
        for badge in Badge.all { call.console.print(json: album.json(badge)) }
    }

    private func listCards(in sets: [CardSet], call: Call) {
        guard call.wantsJSON else { return call.console.print(cardsOf: sets) }
        for set in sets { set.pattern.cards.map(set.json).forEach(call.console.print(json:)) }
    }
}
