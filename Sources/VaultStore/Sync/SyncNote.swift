import JSONText

/// What a vault says of its syncing outside the encryption, so that `doctor` can check it without the passphrase.
package struct SyncNote: Sendable {
    package let folder: String
    /// This copy's file.
    package let file: String
    /// The revision that this copy's file should have. Nil while there are changes to send.
    private let revision: String?
    /// The ids of the keys that are held, and the revisions that have been merged. Headers show both anyway.
    private let known: [String]

    package func isUpToDate(_ own: SealedVault) -> Bool { own.revision == revision }

    package func canTakeIn(_ other: SealedVault) -> Bool {
        known.contains(other.recipe.id) || known.contains(other.revision)
    }
}

extension SyncNote: JSONRepresentable {
    /// Its members in JSON.
    private enum Key {
        static let folder: Member<String> = .string("folder")
        static let file: Member<String> = .string("file")
        static let revision: Member<String> = .string("revision")
        static let known: Member<[String]> = .strings("known")
    }

    /// Nil for a copy that does not sync.
    init?(_ state: KeyedVault) {
        guard let sync = state.vault.local.sync else { return nil }

        folder = sync.folder
        file = state.vault.local.syncFileName
        revision = sync.hasUnsentChanges ? nil : sync.files[file]?.revision
        known = (state.ring.heldIDs + sync.files.values.map(\.revision)).sorted()
    }

    package init?(json: JSON) {
        guard let record = Record(json: json), let folder = record[Key.folder], let file = record[Key.file] else {
            return nil
        }
        self.init(folder: folder, file: file, revision: record[Key.revision], known: record[Key.known] ?? [])
    }

    package var json: JSON {
        var record = Record()
        record[Key.folder] = folder
        record[Key.file] = file
        record[Key.revision] = revision
        record[Key.known] = known
        return record.json
    }
}

extension SealedVault {
    package var syncNote: SyncNote? {
        parts.flatMap { try? JSON(parsing: $0.syncNote, valueLimit: 100_000) }.flatMap(SyncNote.init(json:))
    }
}
