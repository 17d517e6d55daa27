import Game
import Session
import Terminal

/// Searches the past for GETs that were not collected.
struct Missed: Command {
    static let about: About = About(
        "missed", topic: .gets, summary: "Show past GETs that you did not collect",
        details: """
            On a terminal it shows the best few: cards that you lack, and then rare GETs. Piped, or with --json, it lists \
            them all in time order. Nothing counts from before an account was added.
            """,
        examples: ["missed", "missed --within 1w", "missed sexts --all --within 1y"])

    @Argument("PATTERN", suggesting: .vocabulary(.pattern)) private var patternNames: [String]
    @Option(.duration("within", "Look this far back"), default: .days(1)) private var within: Duration
    @Option(.flag("all", "List them all, in time order")) private var listsAll: Bool

    func run(_ call: Call) throws {
        let vault = try call.session.open()
        let contents = vault.contents
        let game = contents.game
        let usual = isSummary(for: call) ? game.catalogue.inPlay : game.catalogue.enabled
        let patterns = patternNames.isEmpty ? usual : try game.catalogue.patterns(named: patternNames)
        let entries = try vault.searchableEntries(call: call)
        guard let firstAdded = entries.map(\.added).min() else { return }

        let now = call.enteredAt
        let span = min(now, max(firstAdded, now - within))..<now
        var canStillCollect = false

        let count = try show(GetSearch(in: entries, for: patterns), over: span, album: game.album, call: call) {
            find, entry in
            guard game.wasMissed(find, of: entry, at: now) else { return false }

            let isCollectable = game.isWithinGrace(find, at: now) && game.find(in: find.code, of: entry) != nil
            canStillCollect = canStillCollect || isCollectable
            return !isCollectable
        }

        if count == 0 { call.console.note("You missed nothing in the last \(DurationText.rough(within)).") }
        if canStillCollect {
            call.console.note("A GET has just ended, and there is still time for it: `checkem collect`.")
        }
    }

    /// Whether to show only the best few missed GETs.
    private func isSummary(for call: Call) -> Bool {
        !listsAll && !call.wantsJSON && call.console.display.terminal != nil
    }

    /// Prints the missed GETs, and returns how many there were.
    private func show(
        _ search: GetSearch, over span: Range<Moment>, album: Album, call: Call, wasMissed: (Find, Entry) -> Bool
    ) throws -> Int {
        guard isSummary(for: call) else {
            return try VisibleScan(call.session).printGets(
                of: search, over: span, album: album, now: call.enteredAt, asJSON: call.wantsJSON, wanted: wasMissed
            ).count
        }

        var missed = MissedGets(album: album)
        try VisibleScan(call.session).run(over: span) { control in
            try search.run(over: span, control: control) { find, entry in
                if wasMissed(find, entry) { missed.add(find, label: entry.label) }
                return true
            }
        }

        call.console.print(missed: missed, within: within, catalogue: album.catalogue, now: call.enteredAt)
        return missed.count
    }
}
