import Accounts
import Game
import Support
import TestSupport

/// A player with the default settings, who collects half of what the prompt flags in office hours.
private struct Player {
    static let weekCount: Int = 104
    /// A Monday, at midnight in UTC.
    private static let start: Moment = Moment(unixSeconds: 1_799_625_600)

    private static let firstMonth: Duration = .days(30)
    /// How often the player draws a prompt, in seconds.
    private static let promptInterval: Int = 120

    private let entries: [Entry]
    private var random: SeededRandom
    private(set) var album: Album = Album(finds: [], catalogue: Catalogue())
    private(set) var weeksWithNewCard: [Int] = []
    /// After the first month: how long the prompt is lit, and how many GETs with a new card it has had and shown.
    private var litTime: Duration = .zero
    private var newCount: Int = 0
    private var seenCount: Int = 0
    private var litUntil: Moment = start

    init(accountCount: Int) throws {
        var random = SeededRandom(seed: accountCount)
        entries = try (0..<accountCount).map { number in
            let generator = try Generator(secret: SecretBytes(random.bytes(20)))
            return Entry(
                id: "\(number)", account: Account(label: Label(parsing: "Site\(number)"), generator: generator))
        }
        self.random = random
    }

    var litShare: Double { litTime / (.days(7 * Self.weekCount) - Self.firstMonth) }
    var seenShare: Double { Double(seenCount) / Double(newCount) }

    private var game: Game {
        var game = Game(entries: entries, catalogue: album.catalogue, grace: .minutes(5)) { [album] in album }
        game.zone = .utc
        return game
    }

    private var heldCount: Int { album.sets.heldCount + album.calendar.heldCount }

    mutating func play() throws {
        let rules = game.promptRules(at: .automatic)

        for week in 0..<Self.weekCount {
            let heldBefore = heldCount

            try game.search(forAnyOf: [rules]).run(over: Range(from: Self.start + .days(7 * week), lasting: .days(7))) {
                find, _ in
                if album.collected(find) == nil, rules.apply(to: find, in: album) { try see(find) }
                return true
            }
            if heldCount > heldBefore { weeksWithNewCard.append(week) }
        }
    }

    private mutating func see(_ find: Find) throws {
        let calendar = CalendarTime(find.code.start, in: .utc)
        let isAtWork = calendar.text("%u") <= "5" && ("09"..<"17").contains(calendar.text("%H"))
        let isNew = album.isNew(find)
        let flagged = game.endOfFlag(for: find)
        let wait = (Self.promptInterval - find.code.start.unixSeconds % Self.promptInterval) % Self.promptInterval
        let nextPrompt = find.code.start + .seconds(wait)
        let collects = isAtWork && nextPrompt < flagged && Bool.random(using: &random)

        let end = collects ? nextPrompt : flagged
        if find.code.start >= Self.start + Self.firstMonth {
            litTime += max(.zero, end - max(litUntil, find.code.start))
            if isNew { newCount += 1 }
            if isNew, nextPrompt < flagged { seenCount += 1 }
        }
        litUntil = max(litUntil, end)
        if collects { for taken in try game.collectableGets(at: end) { album.add(taken) } }
    }
}

func measurePlaying(_ report: Report) throws {
    report.heading("\(Player.weekCount) weeks of play, collecting half of what is flagged in office hours")

    for accountCount in [3, 15, 60] {
        var player = try Player(accountCount: accountCount)
        try player.play()

        let weeks = player.weeksWithNewCard
        report.figure(
            "\(accountCount) accounts: of the first 26 weeks, those with a new card", Double(weeks.count { $0 < 26 }),
            "", atLeast: 22)
        report.figure("  of the second year's 52", Double(weeks.count { $0 >= 52 }), "", atLeast: 40)
        report.figure("  after the first month, the prompt is lit", 100 * player.litShare, "%", atMost: 5)
        report.figure("  and a prompt every two minutes shows, of new cards", 100 * player.seenShare, "%", atLeast: 90)
        report.figure("  cards at the end", Double(player.album.sets.heldCount), "")
        report.figure("  days at the end", Double(player.album.calendar.heldCount), "")
    }
}
