import Game

/// What a vault holds, as the user sees it.
package final class Contents: Sendable {
    /// The accounts in the user's order, with labels and aliases that are unique without case or accents.
    package let entries: [Entry]
    /// The removed accounts and old keys, which `restore` can bring back.
    package let removed: [Entry]
    /// How many entries this version cannot use. They stay in the vault.
    package let setAsideCount: Int
    package let settings: Settings
    package let lastWritten: Moment?
    /// The backups of other apps that this machine keeps up with.
    package let followed: [FollowedPath]
    let vault: Vault
    private let lazyFinds: Lazy<[Find]>
    private let lazyAlbum: Lazy<Album>

    package init(_ vault: Vault) {
        self.vault = vault
        let shown = vault.shown
        entries = shown.entries
        removed = shown.removed
        setAsideCount = shown.unusableCount + vault.unreadableRecords.count
        settings = Settings(vault.settings.mapValues(\.value))
        lastWritten = vault.local.written
        followed = vault.local.followed

        let finds = Lazy { [shown, collection = vault.collection] in collection.finds(of: shown.accountsByRecord) }
        lazyFinds = finds
        lazyAlbum = Lazy { [catalogue = settings.catalogue] in Album(finds: finds.value, catalogue: catalogue) }
    }

    private var shown: ShownAccounts { vault.shown }
    private var records: [String: AccountRecord] { vault.records }

    package var catalogue: Catalogue { settings.catalogue }

    /// The collected GETs, oldest first, each under its account's present label.
    package var finds: [Find] { lazyFinds.value }

    /// The GETs that were caught face down, and that nobody has yet seen turned over.
    package var unseenFinds: [Find] {
        vault.local.unseenFinds.isEmpty ? [] : finds.filter { vault.local.unseenFinds.contains($0.id) }
    }

    package var album: Album { lazyAlbum.value }

    package var game: Game { Game(entries: entries, catalogue: catalogue, grace: settings[.grace]) { self.album } }

    /// A hash of all that decides which GETs come and which are announced. A label or an HOTP counter is no part of it.
    package var gameFingerprint: String {
        let accounts = game.entries.map { $0.id + AccountRecord.id(ofKey: $0.generator) }
        let parts: JSON = [
            JSON(accounts.sorted()), JSON(finds.map(\.id).sorted()), .object(vault.settings.mapValues(\.value)),
        ]
        let bytes = parts.bytes
        return BinaryText.hex.text(bytes.withPointer { Sodium.hash($0, count: bytes.count, size: 16) })
    }

    /// The earlier texts of an account's note, newest first.
    package func earlierNotes(of entry: Entry) -> [EarlierNote] {
        guard let fields = records[entry.id]?.fields else { return [] }
        return fields.earlierNotes.map { EarlierNote(text: fields.marked($0.text), stamp: $0.stamp) }
    }

    /// The account that has this record as its present key or as an old one. Nil if that account is not present.
    package func account(withKey id: String) -> Entry? {
        let presentID = shown.lineage(of: id)?.presentID ?? id
        return entries.first { $0.id == presentID }
    }

    /// The present accounts, by the id of each key that they have had.
    package var accountsByRecord: [String: Entry] { shown.accountsByRecord }

    package func oldKeys(of entry: Entry) -> [Entry] { removed.filter { $0.oldKeyOf == entry.id } }

    /// The label of the account that each old key belongs to, by `Origin.keyID`. A key that is also in use is not old.
    var oldKeyOwners: [String: Label] {
        let oldKeys = removed.filter { $0.oldKeyOf != nil || shown.isOldKey($0.id) }
        guard !oldKeys.isEmpty else { return [:] }

        let accounts = entries + removed.filter { $0.oldKeyOf == nil && !shown.isOldKey($0.id) }
        let labels = Dictionary(accounts.map { ($0.id, $0.label) }) { $1 }
        var owners: [String: Label] = [:]
        for key in oldKeys { owners[Origin(generator: key.generator).keyID] = labels[key.oldKeyOf ?? ""] ?? key.label }
        for account in accounts { owners[Origin(generator: account.generator).keyID] = nil }
        return owners
    }

    /// The accounts that have a new key of which the user has not been told on this machine.
    package var untoldKeyChanges: [Entry] {
        let changed = shown.lineages.filter { lineage in
            let keyID = lineage.presentID.flatMap { records[$0]?.origin?.keyID }
            return lineage.oldIDs.contains { id in
                !vault.local.toldOldKeys.contains(id) && records[id]?.origin.map { $0.keyID != keyID } == true
            }
        }
        let ids = Set(changed.compactMap(\.presentID))
        return entries.filter { ids.contains($0.id) }
    }

    /// Whether a followed backup has had one of the account's keys, and so may have news of it.
    package func isFollowed(_ entry: Entry) -> Bool {
        guard !followed.isEmpty else { return false }
        return (shown.lineage(of: entry.id)?.ids ?? [entry.id]).contains { id in
            records[id]?.fields[Fields.labelInSnapshot] != nil || followed.contains { $0.hasSeen(id) }
        }
    }

    /// The GETs that the `prompt` setting wants the player told of.
    package func flaggedGets(at now: Moment) throws -> FlaggedGets {
        try FlaggedGets(in: game, rules: game.promptRules(at: settings[.prompt]), at: now)
    }
}
