import Vault

/// Getting the key: from the session, the agent or a passphrase.
extension Session {
    /// A caller's special requirements for opening the vault.
    package struct Needs: OptionSet {
        package let rawValue: Int

        package init(rawValue: Int) { self.rawValue = rawValue }

        /// Require the passphrase again, whoever already holds the key. It is for commands that reveal secrets.
        package static let passphrase: Needs = Needs(rawValue: 1)
        /// Never prompt: the key has to be in the session or an agent, or come by `--passphrase-file`.
        package static let noQuestions: Needs = Needs(rawValue: 2)
        /// Write nothing while opening, and leave the sync folder alone.
        package static let noSync: Needs = Needs(rawValue: 4)
    }

    /// A vault that has been opened, with its passphrase if that was given just now.
    typealias Opening = (vault: OpenVault, passphrase: SecretBytes?)

    package var passphrases: Passphrases {
        Passphrases(
            host: host, option: "passphrase-file", file: passphraseFile,
            command: host.variable("CHECKEM_PASSPHRASE_COMMAND"))
    }

    /// Opens the vault as it is now. Usually it also records the agent's catches and syncs, so it may write.
    ///
    /// The demo's secrets are made up, so it opens whatever the `needs`. `stored` rejects it.
    package func open(_ needs: Needs = []) throws -> any UnlockedVault {
        if case .demo(let vault) = state { return vault }

        let vault = try unlock(needs).vault
        lastWritten = vault.contents.lastWritten
        if !needs.contains(.noSync) { catchUp(vault) }
        return vault
    }

    /// Opens the vault with a passphrase that has been typed already.
    package func open(withTyped passphrase: SecretBytes) throws {
        var typed = Passphrases(host: host, option: passphrases.option, file: nil)
        typed.given = passphrase
        try catchUp(place.explainingErrors { try open(with: typed, asking: Passphrases.question) }.vault)
    }

    /// Holds a vault that the command has just made.
    package func adopt(_ vault: OpenVault) {
        keep(vault)
        catchUp(vault)
    }

    /// The key to another of the vault's files, such as a backup.
    package func key(for sealed: SealedVault, asking question: String) throws -> VaultKey {
        if case .open(let vault) = state, vault.key.kdf == sealed.kdf { return vault.key }
        return try agentKey(for: sealed)
            ?? passphrases.attempt(asking: question) { try sealed.unlock(with: $0).key }
    }

    /// Opens the vault with the session, an agent or the passphrase, tried in that order.
    func unlock(_ needs: Needs, asking question: String = Passphrases.question) throws -> Opening {
        guard try !needs.contains(.noQuestions) || isKeyAtHand() else { throw Failure("the vault is locked") }

        return try place.explainingErrors {
            if !needs.contains(.passphrase), let vault = try heldVault() ?? openWithAgentKey() { return (vault, nil) }
            return try open(with: passphrases, asking: question)
        }
    }

    /// Whether opening the vault would need the passphrase from a person.
    package var wouldAsk: Bool { !isDemo && passphrases.isTyped && (try? isKeyAtHand()) == false }

    private func isKeyAtHand() throws -> Bool {
        try contents != nil || passphraseFile != nil || agent.isUnlocked
    }

    private func heldVault() throws -> OpenVault? {
        guard case .open(let vault) = state else { return nil }
        if try rereadOrLock() { return vault }

        console.note("The passphrase has been changed.")
        return nil
    }

    private func open(with passphrases: Passphrases, asking question: String) throws -> Opening {
        let file = try file
        let sealed = try file.read()
        let opening: Opening = try passphrases.attempt(asking: question) { passphrase in
            let key = try VaultKey(passphrase: passphrase, kdf: sealed.kdf)
            return (try OpenVault(file: file, sealed: sealed, key: key), passphrase)
        }

        // Typing takes time, in which another process may have written.
        if passphrases.isTyped { try opening.vault.refresh() }
        keep(opening.vault)
        if passphrases.isTyped { remember(opening.vault) }
        return opening
    }

    private func openWithAgentKey() throws -> OpenVault? {
        // Before the agent is asked, or a `lock` in between would be missed.
        try? listenForLock()
        defer { if contents == nil { lock() } }

        // A file that is damaged does not open here, and is then read again, with its checksum, for the passphrase.
        guard let sealed = try? file.read(checksChecksum: false), let key = try agentKey(for: sealed) else {
            return nil
        }

        // Only once the agent has answered, or the two would compete for a core.
        if try file.hasSyncCache { host.fileProxy?.prepare() }
        guard let vault = try? OpenVault(file: file, sealed: sealed, key: key) else { return nil }
        keep(vault)
        return vault
    }

    /// The file's key from the agent. Nil if `--passphrase-file` was given, since that comes first.
    private func agentKey(for sealed: SealedVault) throws -> VaultKey? {
        try passphraseFile == nil
            ? agent.key(forRevision: sealed.revision).flatMap { $0.kdf == sealed.kdf ? $0 : nil } : nil
    }

    /// Holds this vault from now on.
    func keep(_ vault: OpenVault) {
        state = .open(vault)
        noteActivity()
        do { try listenForLock() } catch { console.warn(error) }
        warnOfUnusableEntries(in: vault)
    }
}
