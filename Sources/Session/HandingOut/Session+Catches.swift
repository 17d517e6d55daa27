import Game
import Terminal
import Vault

/// GETs that were caught face down, while the vault was locked.
extension Session {
    /// The most catches that are drawn at once. The album has the rest.
    private static let mostRevealed: Int = 3

    /// Puts the catches in the album, and returns how many were not yet there.
    ///
    /// Call it before syncing, since another machine may have purged the account that a catch needs.
    @discardableResult
    func recordCatches(in vault: OpenVault) -> Int {
        guard !vault.file.isReadOnly, let agent = try? agent else { return 0 }
        do {
            return try agent.catches.drain { catches in
                let contents = vault.contents
                let finds = catches.flatMap {
                    $0.finds(among: contents.entries, orElse: contents.removed, catalogue: contents.catalogue)
                }
                let count = try vault.update(timeout: VaultFile.gameLockTimeout) { $0.collect(unseen: finds) }
                // A script's log is no place for a code that may be live.
                if count > 0, !isWatched {
                    console.note("Collected \(count.counting("GET")) while the vault was locked.")
                }
                return count
            } ?? 0
        } catch {
            warnOnce(Failure(reporting: error).located(in: "a GET that you caught is not in the album yet"))
            return 0
        }
    }

    /// Turns the catches over, if there is a person to see it. Until then the vault keeps note of them.
    func revealUnseenCatches(in vault: OpenVault) {
        let contents = vault.contents
        guard isWatched, !vault.file.isReadOnly, case let unseen = contents.unseenFinds, !unseen.isEmpty else { return }

        console.note("Collected \(unseen.count.counting("GET")) while the vault was locked.")
        if !contents.settings[.discreet] {
            let ids = Set(unseen.map(\.id))
            reveal(
                Gain(
                    of: unseen,
                    to: Album(finds: contents.finds.filter { !ids.contains($0.id) }, catalogue: contents.catalogue)),
                odds: contents.game.odds)
        }
        silence(unseen, in: contents)
        _ = try? vault.update(timeout: VaultFile.gameLockTimeout) { $0.markFindsSeen(unseen) }
    }

    /// Shows the best of some GETs among the messages, since the results may be on their way to a program.
    func reveal(_ gain: Gain, odds: Odds) {
        let messages = console.onMessages
        messages.print(gain: gain, odds: odds, limit: Self.mostRevealed)
        try? messages.flush()
    }

    private var isWatched: Bool { console.reachesPerson && areMessagesSeen }
}
