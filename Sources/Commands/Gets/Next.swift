import Game
import Session
import Terminal
import Vault

/// Searches the future for GETs.
struct Next: Command {
    static let about: About = About(
        "next", topic: .gets, summary: "Find the coming GETs",
        details: """
            Lists GETs in time order, starting with any that is live. With no pattern it looks for those \
            that are on; a type, a rarity or `all` can stand for a pattern. One that would fill an empty card is \
            marked new. A number among the patterns is the count.

            A GET to come is a future password, so its digits never stay on a terminal. The shell shows them until your \
            next line. Elsewhere the list is face down, and --show opens it. A pipe gets everything.
            """,
        examples: [
            "next", "next 3", "next quads", "next --missing", "next calendar", "next sexts --count 2",
            "next maths physics --within 1y --account github",
        ])

    @Argument("PATTERN", suggesting: .vocabulary(.pattern)) private var words: [String]
    @Option(repeating: .account) private var accounts: [String]
    @Option(
        .number(
            "count", "N", in: 1...Int.max, "Stop after this many (default: \(Next.usualCount), or all with --within)"))
    private var count: Int?
    @Option(.from) private var start: GivenTime?
    @Option(.duration("within", "Look this far ahead, up to 1000y")) private var within: Duration?
    @Option(.flag("missing", "Only GETs that would fill a card that is empty today")) private var wantsMissing: Bool

    @Option(.flag("show", "Show the digits, in a view that leaves nothing behind")) private var wantsView: Bool

    private static let usualCount: Int = 10
    private static let mostRowsInView: Int = 10_000

    /// True so that `checkem lock` stops a long search, which would otherwise go on printing future codes.
    let keepsVaultOpen: Bool = true

    /// The arguments that are not numbers. No pattern's name starts with a digit.
    private var patternNames: [String] { words.filter { !$0.isDigits } }

    func run(_ call: Call) throws {
        let count = try wantedCount()
        let vault = try call.session.open()
        let contents = vault.contents
        let patterns = patternNames.isEmpty ? contents.catalogue.enabled : try namedPatterns(in: contents)
        let entries = try vault.searchableEntries(named: accounts, call: call)
        guard !entries.isEmpty else { return }
        guard !patterns.isEmpty else {
            return call.console.note(patternNames.isEmpty ? Advice.noPatterns : Advice.noOwnPatterns)
        }

        let album = contents.album
        let search = GetSearch(in: entries, for: patterns, missingFrom: wantsMissing ? album : nil)
        guard search.chance > 0 else { return call.console.note("You hold every card that those can fill.") }

        let span = Range(
            from: try start?.moment(from: call.host.clock.now) ?? call.host.clock.now,
            lasting: within ?? DurationText.longest)
        let limit = count ?? (within == nil ? Self.usualCount : .max)
        var scan = VisibleScan(call.session)
        scan.showing = showing(isDiscreet: contents.settings[.discreet], call: call)
        let most = scan.showing == .withheld ? min(limit, Self.mostRowsInView) : limit

        call.console.makeOutputPrivate()
        let found = try scan.printGets(
            of: search, over: span, limit: most, album: album, now: call.enteredAt, asJSON: call.wantsJSON)
        guard found.count > 0 else { return call.console.note("No such GET in \(DurationText.rough(span.duration)).") }

        if scan.showing == .withheld { try SecretView(call.session)?.show(found.withheld) }
        if found.count == most, most < limit {
            call.console.note("--show stops at \(most.grouped) GETs. A pipe gets them all.")
        }
        if scan.showing == .faceDown || (scan.showing == .passing && !call.console.hasPassingLines) {
            call.console.tip("These are face down. Add --show to see the digits.")
        }
    }

    private func showing(isDiscreet: Bool, call: Call) -> GetList.Showing {
        guard call.console.display.terminal != nil, !call.wantsJSON else { return .faceUp }
        if wantsView { return .withheld }
        return call.console.keepsPassingLines && !isDiscreet ? .passing : .faceDown
    }

    private func wantedCount() throws(Failure) -> Int? {
        let numbers = words.filter(\.isDigits)
        guard let text = numbers.first else { return count }

        // A longer number is more likely a code that the user hopes for.
        guard text.count <= 3 else {
            let pattern = Catalogue().byRarity.matching(text).first
            let search = pattern.map { "that is \($0.name), which `checkem next \($0.name)` finds" }
            let own = "to look for those digits, make a pattern with `checkem settings add NAME DIGITS`"
            throw .usage(
                "`next` takes a pattern's name, not its digits",
                remedy: (search ?? own) + "; a count this large needs --count")
        }
        guard numbers.count == 1, count == nil, let number = Int(text), number > 0 else {
            throw .usage("`next` takes one count, of at least 1", remedy: "write `checkem next 3`")
        }
        return number
    }

    /// The patterns that the arguments name. People write `next github`, so an account's name gets advice of its own.
    private func namedPatterns(in contents: Contents) throws(Failure) -> [Pattern] {
        do {
            return try contents.catalogue.patterns(named: patternNames)
        } catch {
            let unknown = patternNames.first { (try? contents.catalogue.patterns(named: [$0])) == nil }
            guard let unknown, unknown.count > 2, let entry = try? contents.entries.account([unknown]) else {
                throw error
            }

            let label = ShellWords.escaped(entry.label.shown, inside: nil)
            throw .usage(error.problem, remedy: "for one account, write --account \(label)")
        }
    }
}
