import Game
import Vault

/// A made-up player, two months in. The codes and the collected GETs are real ones of made-up keys.
package struct Demo {
    /// The demo's accounts. Each has a GET of its pattern, one period after that of the account before.
    private static let accounts: [(label: String, pattern: String?)] = [
        ("GitHub:ada", "quads"), ("Fastmail:ada", "repeated-twos"), ("Café Crème:zoë", "quints"),
        ("Fern Bank:ada", "near-counting"), ("Moss Cloud:root", "tens"), ("東京メトロ:ada", nil), ("Codeberg:ada", nil),
        ("Mastodon:@ada", nil),
    ]

    private static let timePlayed: Duration = .days(60)
    /// How many GETs came by for each one that the player collected.
    private static let diligence: Int = 5

    private let now: Moment

    package static func vault(clock: any TimeSource) throws -> MemoryVault {
        let demo = Demo(now: clock.now)
        var editor = VaultEditor(Vault(), at: max(.epoch, demo.now - timePlayed).sinceEpoch)

        _ = try editor.add(demo.drawAccounts())
        editor.collect(try demo.pastFinds(in: editor.contents.game))
        return MemoryVault(editor.vault, clock: clock)
    }

    /// When the account at `index` has its GET. The first comes within 35 seconds.
    private func timeOfGet(_ index: Int) -> Moment { now + .seconds(35 + 30 * index) }

    private func drawAccounts() throws -> [Account] {
        try Self.accounts.enumerated().map { index, wanted in
            Account(
                label: Label(parsing: wanted.label),
                generator: try generator(with: wanted.pattern, at: timeOfGet(index)))
        }
    }

    private func generator(with patternName: String?, at time: Moment) throws -> Generator {
        let wanted = try patternName.map { try Catalogue().patterns(named: [$0]) }

        while true {
            let generator = try Generator(secret: SecretBytes(UInt64.random(in: .min ... .max).bigEndianBytes))
            if let code = generator.code(at: time), wanted?.matching(code.text).isEmpty != true { return generator }
        }
    }

    /// The GETs that the player has collected.
    /// They leave the quads one card short, and the first GET to come is that card.
    private func pastFinds(in game: Game) throws -> [Find] {
        guard let quads = game.catalogue["quads"], let first = game.entries.first?.generator.code(at: timeOfGet(0))
        else { return [] }

        let card = { (code: TimedCode) in Tail(code.text).flatMap(quads.card) }
        let span = max(.epoch, now - Self.timePlayed)..<max(.epoch, now - .minutes(1))
        var finds: [Find] = []

        try GetSearch(in: game.entries, for: game.catalogue.inPlay).run(over: span) { find, _ in
            if card(find.code) != card(first), Int.random(in: 1...Self.diligence) == 1 { finds.append(find) }
            return true
        }
        return finds
    }
}
