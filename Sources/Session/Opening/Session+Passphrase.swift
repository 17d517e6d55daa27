import Agent
import Vault

/// What follows the typing or changing of a passphrase.
extension Session {
    /// Follows the `remember` setting once a person has typed the passphrase. It never fails the command.
    package func remember(_ vault: OpenVault) {
        guard let agent = try? agent, agent.mayStart else { return }
        guard let duration = vault.contents.settings[.remember] else { return mentionRemembering() }

        do {
            _ = try agent.ensureRunning(revision: vault.revision)
            try agent.unlock(with: vault.key, for: agent.longerOfPresentUnlock(and: duration))
        } catch {
            console.warn(Failure(reporting: error).located(in: "the passphrase is not remembered"))
        }
    }

    /// Suggests the `remember` setting, once. It does not in the shell, which asks for the passphrase only once anyway.
    private func mentionRemembering() {
        guard console.origin != .shell else { return }
        give(.remember)
        markTipUsed(.remember)
    }

    /// Asks for a new passphrase and derives its key. The memory cost is the old one's, unless `mebibytes` is given.
    package func newKey(from file: String?, mebibytes: Int? = nil, or formerKibibytes: Int) throws -> VaultKey {
        let passphrase = try Passphrases(host: host, option: Passphrases.newFileOption, file: file).new()
        let former = max(KDFParameters.mebibyteRange.lowerBound, formerKibibytes / 1024)
        return try VaultKey(passphrase: passphrase, kdf: KDFParameters(mebibytes: mebibytes ?? former))
    }

    package func announceAdoptedPassphrase() {
        console.note("The passphrase had been changed. This vault now opens with the new one, and not the old.", .bold)
        finishPassphraseChange()
    }

    /// Locks whatever else has the old key, and reminds the user to update any passphrase command.
    package func finishPassphraseChange() {
        lockListener?.stopListening()
        do { _ = try agent.holders.lockAll() } catch { console.warn(error) }
        if contents != nil { try? listenForLock() }
        if passphrases.command != nil { console.note("Update what CHECKEM_PASSPHRASE_COMMAND gives, too.") }
    }
}
