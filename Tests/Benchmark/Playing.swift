import Basics
import Game
import LockedMemory
import OneTimeCodes
import Patterns
import Support

/// A player with the default settings, who collects half of what the prompt flags in office hours.
private struct Player {
    static let weekCount: Int = 26
    /// A Monday, at midnight in UTC.
    private static let start: Moment = Moment(unixSeconds: 1_799_625_600)

    private let entries: [Entry]
    private var random: SeededRandom
    private(set) var album: Album = Album(finds: [], catalogue: Catalogue())
    private(set) var weeksWithNewCard: Int = 0
    /// A GET counts for its whole period, although collecting it puts the prompt out.
    private var litTime: Duration = .zero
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

    var litShare: Double { litTime / .days(7 * Self.weekCount) }

    private var game: Game {
        Game(entries: entries, catalogue: album.catalogue, grace: .minutes(5)) { [album] in album }
    }

    mutating func play() throws {
        let cues = game.promptCues(at: .automatic)
        let search = GetSearch(in: entries, for: album.catalogue.enabled)

        for week in 0..<Self.weekCount {
            let heldBefore = album.sets.heldCount

            try search.run(over: Range(from: Self.start + .days(7 * week), lasting: .days(7))) { find, _ in
                if cues.apply(to: find, in: album) { try see(find) }
                return true
            }
            if album.sets.heldCount > heldBefore { weeksWithNewCard += 1 }
        }
    }

    private mutating func see(_ find: Find) throws {
        litTime += find.code.end - max(litUntil, find.code.start)
        litUntil = find.code.end

        let calendar = CalendarTime(find.code.start, in: .utc)
        let isAtWork = (1...5).contains(calendar.weekday) && (9..<17).contains(calendar.time.hour)
        guard isAtWork, Bool.random(using: &random) else { return }

        for taken in try game.collectableGets(at: find.code.start + .seconds(10)) { album.add(taken) }
    }
}

func measurePlaying(_ report: Report) throws {
    report.heading("\(Player.weekCount) weeks of play, collecting half of what is flagged in office hours")

    for accountCount in [3, 15, 60] {
        var player = try Player(accountCount: accountCount)
        try player.play()

        report.figure(
            "\(accountCount) accounts: weeks with a new card", Double(player.weeksWithNewCard), "", atLeast: 22)
        report.figure("  the prompt is lit", 100 * player.litShare, "%", atMost: 1.5)
        report.figure("  cards at the end", Double(player.album.sets.heldCount), "")
    }
}
