import Agent
import Support
import Terminal
import Vault

extension VaultAccess {
    /// Follows the `remember` setting once a person has typed the passphrase. It never fails the command.
    package func remember(_ vault: OpenVault) {
        guard let agent = try? place.agent, agent.mayStart else { return }
        guard let duration = vault.contents.settings[.remember] else { return mentionRemembering(agent.holders) }

        do {
            _ = try agent.ensureRunning(revision: vault.revision)
            try agent.unlock(with: vault.key, for: agent.longerOfPresentUnlock(and: duration), warningOn: console)
        } catch {
            console.warn(Failure(reporting: error).located(in: "the passphrase is not remembered"))
        }
    }

    /// Suggests the `remember` setting, once. It does not in the shell, which asks for the passphrase only once anyway.
    private func mentionRemembering(_ holders: KeyHolders) {
        guard console.origin != .shell, console.reachesPerson, holders.isFirstTime(for: "remember-advised") else {
            return
        }
        console.tip("Tip: after `checkem settings set remember 8h`, one passphrase lasts the working day.")
    }
}
