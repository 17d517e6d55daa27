import Basics
import Game
import JSONText
import OneTimeCodes
import Patterns

/// What a vault holds, as the user sees it.
package struct Contents: Sendable {
    /// In the user's order, with labels and aliases that are unique once folded.
    package let entries: [Entry]
    /// Accounts that `restore` can bring back.
    package let removed: [Entry]
    /// Entries that this version cannot use. They stay in the vault.
    package let setAsideCount: Int
    package let settings: Settings
    package let lastWritten: Moment?
    /// The backups of other apps that this machine keeps up with.
    package let followed: [FollowedPath]
    private let records: [String: AccountRecord]
    private let lazyFinds: Lazy<[Find]>
    private let lazyAlbum: Lazy<Album>

    package init(_ vault: Vault) {
        let ordered = vault.records.filter { $0.value.origin != nil }
            .map { (position: $0.value.position, id: $0.key, record: $0.value) }
            .sorted { ($0.position, $0.id) < ($1.position, $1.id) }

        var present: [Entry] = []
        var restorable: [Entry] = []
        for (_, id, record) in ordered {
            guard let account = record.account else { continue }

            let entry = Entry(id: id, account: account, added: record.added)
            if record.isRemoved { restorable.append(entry) } else { present.append(entry) }
        }

        entries = Self.uniquelyNamed(present)
        removed = Self.uniquelyNamed(restorable)
        setAsideCount = ordered.count - present.count - restorable.count + vault.unreadableRecords.count
        settings = Settings(vault.settings.mapValues(\.value))
        lastWritten = vault.local.written
        followed = vault.local.followed
        records = vault.records

        let finds = Lazy { [entries, collection = vault.collection] in collection.finds(labelledAs: entries) }
        lazyFinds = finds
        lazyAlbum = Lazy { [catalogue = settings.catalogue] in Album(finds: finds.value, catalogue: catalogue) }
    }

    package var catalogue: Catalogue { settings.catalogue }

    /// Oldest first, each under its account's present label.
    package var finds: [Find] { lazyFinds.value }

    package var album: Album { lazyAlbum.value }

    package var game: Game { Game(entries: entries, catalogue: catalogue, grace: settings[.grace]) { album } }

    /// Newest first.
    package func earlierNotes(of entry: Entry) -> [EarlierNote] { records[entry.id]?.fields.earlierNotes ?? [] }

    /// The GETs that the `prompt` setting wants the player told of.
    package func flaggedGets(at now: Moment) throws -> FlaggedGets {
        try FlaggedGets(in: game, cues: game.promptCues(at: settings[.prompt]), at: now)
    }

    /// Two copies can each take the same label or alias while apart, so a clash is settled here, the same way on both.
    ///
    /// An alias keeps its name before any label does, since a look-up has always found the alias first.
    private static func uniquelyNamed(_ entries: [Entry]) -> [Entry] {
        var names = NameSet()
        let hasFreeAlias = entries.map { $0.account.alias.map { names.insert($0) } ?? true }
        let hasFreeLabel = zip(entries, hasFreeAlias).map { entry, hasFreeAlias in
            names.insert(entry.label.text) || (hasFreeAlias && entry.account.alias?.folded == entry.label.text.folded)
        }

        return entries.enumerated().map { index, entry in
            if hasFreeAlias[index], hasFreeLabel[index] { return entry }

            var account = entry.account
            if !hasFreeLabel[index] { account.label = names.claim(account.label) }
            if !hasFreeAlias[index] { account.alias = account.alias.map { names.claim(alias: $0) } }
            return Entry(id: entry.id, account: account, added: entry.added)
        }
    }
}
