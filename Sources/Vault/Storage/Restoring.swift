extension OpenVault {
    /// Opens another file with this vault's keys. Returns nil if the vault has never had the file's passphrase.
    package func open(_ other: SealedVault) -> KeyedVault? { other.open(withKeyFrom: saved.state.ring) }

    /// Whether the backup was written after a `passwd` that this vault file knows nothing of.
    package func predates(_ backup: KeyedVault) -> Bool {
        saved.state.ring.age(of: backup.ring) == .later
    }

    /// Adds what a backup has and the vault lacks, and returns the accounts that came back.
    ///
    /// It removes nothing, unless the vault `predates` the backup. It then catches up with it, passphrase and all.
    package func restore(from backup: KeyedVault) throws -> [Entry] {
        let before = Set(contents.entries.map(\.id))

        try change(admitting: predates(backup) ? backup : nil) { state, merge in
            var editor = VaultEditor(state.vault, at: merge.sinceEpoch)
            editor.addMissing(from: backup.vault)
            editor.takeCounters(from: file.backups.opened(with: state.ring) + [backup.vault])
            state.vault = editor.vault
        }
        return contents.entries.filter { !before.contains($0.id) }
    }
}

extension VaultFile {
    /// Puts a backup in the place of a missing or damaged vault. Returns where a damaged one was moved to.
    package func rebuild(from backup: KeyedVault) throws -> (vault: OpenVault, setAside: String?) {
        let others = backups.opened(with: backup.ring)
        var editor = VaultEditor(backup.vault, at: clock.sinceEpoch)
        editor.takeCounters(from: others)

        // An interrupted command can have left this backup with a secret, passphrase or recovery key that a newer
        // one has dropped.
        var state = KeyedVault(vault: editor.vault, ring: backup.ring)
        if let newest = backups.all.first.flatMap({ try? $0.read().open(with: backup.key) }) {
            state.vault.forgetSecrets(purgedIn: newest.vault)
            state.vault.recoveryKeys = state.vault.recoveryKeys.merged(with: newest.vault.recoveryKeys)
            state.ring = newest.ring
            state.vault.local.catchUp(withBackup: newest.vault.local)
            // It lacks whatever the newest had imported, so that has to be read again.
            state.vault.local.followed = state.vault.local.followed.map { $0.rewound(to: backup.vault.local.followed) }
        }

        return try withLock {
            guard (try? read()) == nil else { throw VaultError.alreadyExists }
            let setAside = exists ? try moveAside(path, as: "damaged") : nil
            return (try OpenVault(writing: state, to: self), setAside)
        }
    }
}

extension Backups {
    fileprivate func opened(with ring: KeyRing) -> [Vault] {
        all.compactMap { (try? $0.read())?.open(withKeyFrom: ring)?.vault }
    }
}

extension VaultEditor {
    fileprivate mutating func addMissing(from backup: Vault) {
        vault.collection = vault.collection.merged(with: backup.collection)
        vault.settings.merge(backup.settings) { present, _ in present }

        let present = contents.entries
        let presentIDs = Set(present.map(\.id))
        var names = NameSet(of: present.map(\.account))

        let oldKeys = contents.oldKeyOwners
        for entry in Contents(backup).entries where !presentIDs.contains(entry.id) {
            guard oldKeys[Origin(generator: entry.generator).keyID] == nil else { continue }
            takeRecord(entry.id, from: backup)
            makePresent(entry.id, among: &names)
        }
    }

    /// Copies a record from the backup if the vault has no account by that id, as after a purge.
    ///
    /// What the vault knows of the counter and edits stays.
    private mutating func takeRecord(_ id: String, from backup: Vault) {
        let remains = vault.records[id] ?? AccountRecord()
        guard remains.account == nil, var record = backup.records[id] else { return }

        record.counter = record.counter.merged(with: remains.counter)
        record.edits = record.edits.merged(with: remains.edits)
        vault.records[id] = record
    }

    /// Advances each counter to the highest in `others`, since none may go back, whichever backup was chosen.
    ///
    /// A counter whose account is missing is kept for its return.
    fileprivate mutating func takeCounters(from others: [Vault]) {
        for other in others {
            for (id, record) in other.records { advanceCounter(of: id, to: record.counter) }
        }
    }
}

extension VaultFile {
    /// The warning for a vault file that is older than its backups, and so gets no new ones. Nil for any other.
    ///
    /// It goes by the headers, so it needs no key.
    package var oldFileWarning: Failure? {
        guard let vault = try? read(), let backup = try? backups.all.first?.read() else { return nil }

        // Generation 0 is a passphrase that was never changed, so it is later than none.
        return backup.generation > 0 && backup.header.rank > vault.header.rank ? .oldVaultFile : nil
    }
}

extension Failure {
    static let oldVaultFile: Failure = Failure(
        "the newest backup is under a later passphrase, so this vault file is old: it may repeat HOTP codes, and is not being backed up",
        remedy: "`checkem backups restore 1` brings it up to date; `checkem passwd` goes on from here instead")
}
