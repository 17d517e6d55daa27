import Basics
import PromptAgent
import VaultStore

/// The ways in which a command gets at the vault.
extension Call {
    var passphrases: Passphrases {
        Passphrases(
            host: host, option: "passphrase-file", file: passphraseFile,
            command: host.variable("CHECKEM_PASSPHRASE_COMMAND"))
    }

    func place() throws(Failure) -> VaultPlace { try session.place() }

    func opener(asking question: String = "Passphrase: ") throws(Failure) -> VaultOpener {
        VaultOpener(place: try place(), passphrases: passphrases, console: console, question: question)
    }

    /// The demo's vault, or else `openStoredVault()`.
    func openVault() throws -> any UnlockedVault {
        switch session.state {
        case .demo(let vault): vault
        case .locked, .open: try openStoredVault()
        }
    }

    /// Whether the key is in the session or an agent, or comes by `--passphrase-file`.
    var isKeyAtHand: Bool {
        session.contents != nil || passphraseFile != nil || (try? place())?.agent.isUnlockedAnywhere == true
    }

    func openVaultWithoutAsking() -> (any UnlockedVault)? { isKeyAtHand ? try? openVault() : nil }

    /// Unlocks the vault if need be, and then lets `Housekeeping` catch up, which may write to it.
    func openStoredVault() throws -> OpenVault { try caughtUp(unlock(with: opener()).vault) }

    /// The same, but it takes the passphrase again, whoever already holds the key.
    func reopenWithPassphrase() throws -> OpenVault { try caughtUp(unlockWithPassphrase(opener()).vault) }

    /// Holds a vault that the command has just made.
    func keep(_ vault: OpenVault) throws {
        session.keep(vault, console: console)
        session.housekeeping.warnOfUnusableEntries(in: vault, console: console)
        _ = try caughtUp(vault)
    }

    /// For commands that give secrets away. The demo's are made up, and it has no passphrase.
    func vaultWithPassphrase() throws -> any UnlockedVault {
        if case .demo(let vault) = session.state { vault } else { try reopenWithPassphrase() }
    }

    func contentsWithPassphrase(toWrite path: String?) throws -> Contents {
        if case .demo = session.state, path != nil {
            throw Failure("the demo writes no files", remedy: "leave out --output")
        }
        return try vaultWithPassphrase().contents
    }

    /// Unlocks without catching up. Only `sync` wants that, since it does its own exchange.
    func unlock(with opener: VaultOpener) throws -> VaultOpener.Opening {
        let opening = try opener.place.explainingErrors { try session.unlock(with: opener) }
        session.housekeeping.noteOpening(opening, console: console)
        return opening
    }

    func unlockWithPassphrase(_ opener: VaultOpener) throws -> VaultOpener.Opening {
        let opening = try opener.place.explainingErrors(opener.openWithPassphrase)
        session.keep(opening.vault, console: console)
        session.housekeeping.noteOpening(opening, console: console)
        return opening
    }

    /// Runs after every command. One that goes on for long calls it sooner.
    func tendAgent() {
        guard case .open(let vault) = session.state, let agent = try? place().agent else { return }
        session.housekeeping.tend(agent, for: vault, console: console)
    }

    private func caughtUp(_ vault: OpenVault) throws -> OpenVault {
        session.housekeeping.catchUp(vault, agent: try place().agent, console: console)
        return vault
    }
}
