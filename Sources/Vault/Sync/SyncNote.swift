import Support

/// What a vault says of its syncing outside the encryption, so that `doctor` can check it without the passphrase.
package struct SyncNote: Sendable {
    package let folder: String
    /// The name of this copy's sync file.
    package let file: String
    /// The revision that this copy's file should have. Nil while there are changes to send.
    private let revision: String?
    /// The ids of the keys that are held, and the revisions that have been merged. Headers show both anyway.
    private let known: [String]
    /// Whether another machine has retired the vault's own passphrase.
    private let isPassphraseRetired: Bool
    /// The vault's passphrase generation, from its header.
    fileprivate var generation: Int = 0

    /// What can be seen to be wrong from the files' headers alone.
    package func problems(in reading: FolderReading) -> [SyncProblem] {
        guard !reading.files.isEmpty || revision == nil else { return [.emptied(folder: folder)] }

        let isSent = reading.files.contains { $0.name == file && $0.sealed?.revision == revision } && revision != nil
        let others = reading.files.filter { $0.name != file }.compactMap(problem)
        return (isSent ? [] : [.unsent(folder: folder)]) + others + (isPassphraseRetired ? [.ownPassphraseRetired] : [])
    }

    /// The other machines' files that have changed since they were merged.
    /// Only the key can tell whether they are sound.
    package func unmergedFiles(in reading: FolderReading) -> [String] {
        reading.files.filter { $0.name != file && $0.sealed.map { !known.contains($0.revision) } == true }.map(\.name)
    }

    private func problem(with other: SyncFile) -> SyncProblem? {
        guard let sealed = other.sealed else { return other.isNamedAsByCheckem ? other.problem : nil }
        if known.contains(sealed.kdf.id) || known.contains(sealed.revision) { return nil }
        return sealed.generation < generation ? .outdated(file: other.name) : .locked(file: other.name)
    }
}

extension SyncNote: JSONRepresentable {
    /// The JSON members of a sync note.
    private enum Key {
        static let folder: Member<String> = .string("folder")
        static let file: Member<String> = .string("file")
        static let revision: Member<String> = .string("revision")
        static let known: Member<[String]> = .strings("known")
        static let isPassphraseRetired: Member<Bool> = .flag("retired")
    }

    /// Creates the note for a vault, or fails for a copy that does not sync.
    init?(_ state: KeyedVault) {
        guard let sync = state.vault.local.sync else { return nil }

        folder = sync.folder
        file = state.vault.local.syncFileName
        revision = sync.hasUnsentChanges ? nil : sync.files[file]?.revision
        known = (state.ring.heldIDs + sync.files.values.map(\.revision)).sorted()
        isPassphraseRetired = !state.ring.isLive(state.key.id)
    }

    package init?(json: JSON) {
        guard let record = Record(json: json), let folder = record[Key.folder], let file = record[Key.file] else {
            return nil
        }
        self.init(
            folder: folder, file: file, revision: record[Key.revision], known: record[Key.known] ?? [],
            isPassphraseRetired: record[Key.isPassphraseRetired] ?? false)
    }

    package var json: JSON {
        var record = Record()
        record[Key.folder] = folder
        record[Key.file] = file
        record[Key.revision] = revision
        record[Key.known] = known
        if isPassphraseRetired { record[Key.isPassphraseRetired] = true }
        return record.json
    }
}

extension SealedVault {
    package var syncNote: SyncNote? {
        let json = parts.flatMap { try? JSON(parsing: $0.syncNote, valueLimit: 100_000) }

        var note = json.flatMap(SyncNote.init(json:))
        note?.generation = generation
        return note
    }
}
