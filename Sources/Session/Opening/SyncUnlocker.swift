import Vault

/// Asks for the passphrases that `sync` needs: this vault's own, and those of other machines.
package struct SyncUnlocker {
    package let session: Session
    /// Where the passphrases of other machines come from.
    package let others: Passphrases
    /// This vault's own passphrase, if it has just been given.
    private var ownPassphrase: SecretBytes?
    private var ownVault: OpenVault?

    package init(session: Session, others: Passphrases) {
        self.session = session
        self.others = others
    }

    /// The prompt for this vault's passphrase. It says whose, since more than one could be meant.
    private static let question: String = "This machine's checkem passphrase: "

    package mutating func openOwnVault() throws -> OpenVault {
        if let ownVault { return ownVault }

        let opening = try session.unlock([], asking: Self.question)
        ownVault = opening.vault
        ownPassphrase = opening.passphrase ?? ownPassphrase
        session.recordCatches(in: opening.vault)
        return opening.vault
    }

    /// Makes this machine's vault from the folder's files, and returns what it read there.
    package mutating func startVault(from folder: SyncFolder) throws -> FolderReading {
        let reading: FolderReading?
        do { reading = try folder.read() } catch {
            guard case .unreachable = error else { throw error }
            reading = nil
        }

        guard let reading, !reading.sealed.isEmpty else {
            if let file = reading?.files.first(where: \.isNamedAsByCheckem) { throw file.problem }
            throw Failure(
                "there is no vault here, and none in \(folder.path.sanitized)",
                remedy: "wait for the other machine's file to arrive, or run `checkem init` first")
        }

        let place = try session.place
        let source = others.file != nil ? others : session.passphrases
        if source.isTyped {
            session.console.tip("This machine has no vault yet. Give the passphrase that you use on the other one.")
        }

        let (vault, isFromBackup) = try VaultPlace.mentioningRecovery(in: reading.sealed, folder: folder) {
            try source.attempt { passphrase in
                ownPassphrase = passphrase
                return try place.file.create(from: reading, passphrase: passphrase)
            }
        }

        let path = place.file.path.sanitized
        session.keep(vault)
        session.console.note(
            isFromBackup ? "Restored \(path) from its newest backup." : "Created \(path), with the same passphrase.")
        return reading
    }

    /// The file whose key this vault is to take, if the folder has one that needs a passphrase.
    package mutating func lockedFile(in reading: FolderReading) throws -> KeyedVault? {
        var search = try openOwnVault().keySearch(in: reading)
        guard !search.lockedFiles.isEmpty else { return nil }

        // Taking on another key can hand every secret to whoever has it, so an unlocked vault is not enough.
        if ownPassphrase == nil { (ownVault, ownPassphrase) = try session.unlock(.passphrase, asking: Self.question) }
        if let ownPassphrase { try search.tryOwn(ownPassphrase) }
        guard !search.lockedFiles.isEmpty else { return search.found }

        if others.isTyped {
            let names = search.lockedFiles.joined(separator: ", ").sanitized
            session.console.note("Another machine syncs here under a different passphrase: \(names).")
            session.console.tip("If no machine of yours writes that file any more, delete it instead.")
        }
        try others.attempt(asking: "That machine's checkem passphrase: ") { try search.tryOther($0) }
        return search.found
    }
}
