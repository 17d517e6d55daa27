import Agent
import Terminal
import Vault

/// What `passwd`, `recovery use` and taking on another machine's passphrase have in common.
extension VaultAccess {
    /// Asks for a new passphrase and derives its key. The memory cost is the old one's, unless `mebibytes` is given.
    package func newKey(from file: String?, mebibytes: Int? = nil, or formerKibibytes: Int) throws -> VaultKey {
        let passphrase = try Passphrases(host: host, option: Passphrases.newFileOption, file: file).new()
        let former = max(KDFParameters.mebibyteRange.lowerBound, formerKibibytes / 1024)
        return try VaultKey(passphrase: passphrase, kdf: KDFParameters(mebibytes: mebibytes ?? former))
    }

    /// Locks the agents that still have the old key, and reminds the user to update any passphrase command.
    package func finishPassphraseChange() {
        try? place.agent.lockEverywhere()
        if passphrases.command != nil { console.note("Update what CHECKEM_PASSPHRASE_COMMAND gives, too.") }
    }

    package func announceAdoptedPassphrase() {
        console.note("The passphrase had been changed. This vault now opens with the new one, and not the old.", .bold)
        finishPassphraseChange()
    }
}
