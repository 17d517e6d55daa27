import Accounts
import Agent
import Support
import Terminal
import Vault

/// How one command gets at its session's vault.
package struct VaultAccess {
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

    /// The start of 2025, years before this release. A clock that has lost its battery says something earlier.
    private static let earliestRightClock: Moment = Moment(unixSeconds: 1_735_689_600)

    package var host: Host
    package let console: Console
    package let session: Session
    package let passphraseFile: String?

    package init(host: Host, console: Console, session: Session, passphraseFile: String?) {
        self.host = host
        self.console = console
        self.session = session
        self.passphraseFile = passphraseFile
    }

    package var passphrases: Passphrases {
        Passphrases(
            host: host, option: "passphrase-file", file: passphraseFile,
            command: host.variable("CHECKEM_PASSPHRASE_COMMAND"))
    }

    package var place: VaultPlace { get throws(Failure) { try session.place() } }

    package var isDemo: Bool { if case .demo = session.state { true } else { false } }

    /// Opens the vault as it is now. Usually it also records the agent's catches and syncs, so it may write.
    ///
    /// The demo's secrets are made up, so it opens whatever the `needs`. `stored` rejects it.
    package func open(_ needs: Needs = []) throws -> any UnlockedVault {
        if case .demo(let vault) = session.state { return vault }

        let vault = try unlock(needs).vault
        session.upkeep.lastWritten = vault.contents.lastWritten
        if !needs.contains(.noSync) { try catchUp(vault) }
        return vault
    }

    /// Opens the vault with a passphrase that has been typed already.
    package func open(withTyped passphrase: SecretBytes) throws {
        var typed = Passphrases(host: host, option: passphrases.option, file: nil)
        typed.given = passphrase
        try catchUp(place.explainingErrors { try open(with: typed, asking: Passphrases.question) }.vault)
    }

    /// Holds a vault that the command has just made.
    package func adopt(_ vault: OpenVault) throws {
        session.keep(vault, console: console)
        session.upkeep.warnOfUnusableEntries(in: vault, console: console)
        try catchUp(vault)
    }

    /// Passes on the vault's warnings, and sees that the agent is up to date. It runs after every command.
    package func refreshAgent() {
        guard case .open(let vault) = session.state, let agent = try? place.agent else { return }
        session.upkeep.refresh(agent, for: vault, console: console)
    }

    /// Tells of accounts that have a new key from a backup or a sync.
    ///
    /// The vault says what is still to be told, so the news outlives a popup that closes or a command that is killed.
    package func tellOfNewKeys() {
        guard session.upkeep.areMessagesSeen, case .open(let vault) = session.state else { return }
        let changed = vault.contents.untoldKeyChanges
        guard !changed.isEmpty else { return }

        for entry in changed {
            console.note("\(entry.label.shown) has a new key. `checkem restore` lists the old one.", .caution)
        }
        _ = try? vault.update(timeout: VaultFile.gameLockTimeout) { $0.markKeyChangesTold() }
    }

    /// Refuses a clock that cannot be right, and warns of one that may not be. Call it before giving the present code.
    package func checkClock() throws(Failure) {
        guard host.clock.now >= Self.earliestRightClock else {
            throw Failure(
                "the clock says \(TimeText.rfc3339(host.clock.now)), which is years behind, so no site would take the code",
                remedy: "set the clock, or give the real time with `checkem code ACCOUNT --at TIME`")
        }
        session.upkeep.warnIfClockWentBack(console: console)
    }

    /// The key to another of the vault's files, such as a backup.
    package func key(for sealed: SealedVault, asking question: String) throws -> VaultKey {
        if case .open(let vault) = session.state, vault.key.kdf == sealed.kdf { return vault.key }
        return try agentKey(for: sealed)?.key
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
        try session.contents != nil || passphraseFile != nil || place.agent.isUnlockedAnywhere
    }

    private func catchUp(_ vault: OpenVault) throws {
        try recordCatches(in: vault)
        vault.catchUp()
        session.upkeep.checkAgent(try place.agent, for: vault, console: console)
        session.upkeep.afterOpening.take()?(self)
    }

    func recordCatches(in vault: OpenVault) throws(Failure) {
        if let news = session.upkeep.recordCatches(in: vault, agent: try place.agent, console: console) {
            console.note(news)
        }
    }

    private func heldVault() throws -> OpenVault? {
        guard case .open(let vault) = session.state else { return nil }
        if try session.rereadOrLock() { return vault }

        console.note("The passphrase has been changed.")
        return nil
    }

    private func openWithAgentKey() throws -> OpenVault? {
        // Before the agent is asked, or a `lock` in between would be missed.
        try? session.listenForLock()
        defer { if session.contents == nil { session.lock() } }

        // A file that is damaged does not open here, and is then read again, with its checksum, for the passphrase.
        guard let sealed = try? place.file.read(checksChecksum: false) else { return nil }
        if try place.file.syncCache != nil { host.fileProxy?.prepare() }

        guard let (key, isOwnAgent) = try agentKey(for: sealed),
            let vault = try? OpenVault(file: place.file, sealed: sealed, key: key)
        else { return nil }

        // Cron has no prompt to feed, so it starts no agent of its own.
        keep(vault, needsOwnAgent: isOwnAgent || host.terminal() != nil)
        return vault
    }

    private func open(with passphrases: Passphrases, asking question: String) throws -> Opening {
        let file = try place.file
        let sealed = try file.read()
        let opening: Opening = try passphrases.attempt(asking: question) { passphrase in
            let key = try VaultKey(passphrase: passphrase, kdf: sealed.kdf)
            return (try OpenVault(file: file, sealed: sealed, key: key), passphrase)
        }

        // Typing takes time, in which another process may have written.
        if passphrases.isTyped { try opening.vault.refresh() }
        keep(opening.vault, needsOwnAgent: true)
        if passphrases.isTyped { remember(opening.vault) }
        return opening
    }

    private func keep(_ vault: OpenVault, needsOwnAgent: Bool) {
        session.keep(vault, console: console)
        session.upkeep.needsOwnAgent = needsOwnAgent
        session.upkeep.warnOfUnusableEntries(in: vault, console: console)
    }

    /// The file's key from our own agent, or else from another environment's, such as the desktop's.
    ///
    /// Nil if `--passphrase-file` was given, since that comes before any agent.
    private func agentKey(for sealed: SealedVault) throws -> (key: VaultKey, isOwnAgent: Bool)? {
        guard passphraseFile == nil else { return nil }

        let own = try place.agent
        if let key = key(from: own, for: sealed) { return (key, true) }
        return own.others.lazy.compactMap { key(from: $0, for: sealed) }.first.map { ($0, false) }
    }

    private func key(from agent: AgentClient, for sealed: SealedVault) -> VaultKey? {
        guard let status = try? agent.status() else { return nil }
        if status.isLockedByUpgrade {
            console.note("The vault was locked when checkem was upgraded. `checkem unlock` opens it again.")
        }

        return agent.key(given: status).flatMap { $0.kdf == sealed.kdf ? $0 : nil }
    }
}

extension UnlockedVault {
    /// The vault with its file and keys, which the demo lacks.
    package var stored: OpenVault {
        get throws(Failure) {
            guard let vault = self as? OpenVault else { throw Session.demoHasNoFile }
            return vault
        }
    }
}
