import Drawing
import LockedMemory
import PromptAgent
import VaultStore

/// Finds a vault's key, from an agent or from the passphrase. It never writes.
struct VaultOpener {
    /// A vault that has just been opened, and how.
    struct Opening {
        let vault: OpenVault
        let keySource: KeySource

        var passphrase: SecretBytes? { if case .passphrase(let passphrase) = keySource { passphrase } else { nil } }
    }

    /// Where a key came from.
    enum KeySource: Equatable {
        case session
        case ownAgent
        /// The agent of another environment, such as the desktop's as cron sees it.
        case otherAgent
        case passphrase(SecretBytes)
    }

    let place: VaultPlace
    let passphrases: Passphrases
    let console: Console
    var question: String = "Passphrase: "

    /// Nil if no agent has the key.
    func openWithAgentKey() throws -> Opening? {
        let sealed = try place.file.read()
        guard let (key, source) = agentKey(for: sealed),
            let vault = try? OpenVault(file: place.file, sealed: sealed, key: key)
        else { return nil }

        return Opening(vault: vault, keySource: source)
    }

    func openWithPassphrase() throws -> Opening {
        let sealed = try place.file.read()
        let opening = try passphrases.attempt(asking: question) { passphrase in
            let key = try VaultKey(passphrase: passphrase, recipe: sealed.recipe)
            return Opening(
                vault: try OpenVault(file: place.file, sealed: sealed, key: key), keySource: .passphrase(passphrase))
        }

        // Typing takes time, in which another process may have written.
        if passphrases.isTyped { try opening.vault.refresh() }
        return opening
    }

    /// The key to another of the vault's files, such as a backup.
    func key(for sealed: SealedVault) throws -> VaultKey {
        try agentKey(for: sealed)?.key ?? passphrases.attempt(asking: question) { try sealed.unlock(with: $0).key }
    }

    /// `--passphrase-file` comes before any agent.
    private func agentKey(for sealed: SealedVault) -> (key: VaultKey, source: KeySource)? {
        guard passphrases.file == nil else { return nil }
        if let key = key(from: place.agent, for: sealed) { return (key, .ownAgent) }

        for agent in place.agent.others {
            if let key = key(from: agent, for: sealed) { return (key, .otherAgent) }
        }
        return nil
    }

    private func key(from agent: AgentClient, for sealed: SealedVault) -> VaultKey? {
        guard let status = try? agent.status() else { return nil }
        if status.isLockedByUpgrade {
            console.note("The vault was locked when checkem was upgraded. `checkem unlock` opens it again.")
        }

        return agent.key(given: status).flatMap { $0.recipe == sealed.recipe ? $0 : nil }
    }
}
