import Basics
import Game
import JSONText
import OneTimeCodes
import Patterns

/// What a vault holds, as the user sees it.
package struct Contents: Sendable {
    /// The accounts in the user's order, with labels and aliases that are unique without case or accents.
    package let entries: [Entry]
    /// Accounts that `restore` can bring back.
    package let removed: [Entry]
    /// How many entries this version cannot use. They stay in the vault.
    package let setAsideCount: Int
    package let settings: Settings
    package let lastWritten: Moment?
    /// The backups of other apps that this machine keeps up with.
    package let followed: [FollowedPath]
    private let records: [String: AccountRecord]
    private let lazyFinds: Lazy<[Find]>
    private let lazyAlbum: Lazy<Album>

    package init(_ vault: Vault) {
        let shown = vault.shownAccounts.value { ShownAccounts(vault.records) }
        entries = shown.entries
        removed = shown.removed
        setAsideCount = shown.unusableCount + vault.unreadableRecords.count
        settings = Settings(vault.settings.mapValues(\.value))
        lastWritten = vault.local.written
        followed = vault.local.followed
        records = vault.records

        let finds = Lazy { [entries, collection = vault.collection] in collection.finds(labelledAs: entries) }
        lazyFinds = finds
        lazyAlbum = Lazy { [catalogue = settings.catalogue] in Album(finds: finds.value, catalogue: catalogue) }
    }

    package var catalogue: Catalogue { settings.catalogue }

    /// The collected GETs, oldest first, each under its account's present label.
    package var finds: [Find] { lazyFinds.value }

    package var album: Album { lazyAlbum.value }

    package var game: Game { Game(entries: entries, catalogue: catalogue, grace: settings[.grace]) { album } }

    /// The earlier texts of an account's note, newest first.
    package func earlierNotes(of entry: Entry) -> [EarlierNote] { records[entry.id]?.fields.earlierNotes ?? [] }

    /// The GETs that the `prompt` setting wants the player told of.
    package func flaggedGets(at now: Moment) throws -> FlaggedGets {
        try FlaggedGets(in: game, rules: game.promptRules(at: settings[.prompt]), at: now)
    }
}
