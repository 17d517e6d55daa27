import Drawing
import PromptAgent
import VaultStore

/// What `passwd`, `recovery use` and taking on another machine's passphrase have in common.
extension VaultAccess {
    /// Asks for a new passphrase. Unless `mebibytes` is given, a guess at it costs what one at the old did.
    package func newKey(from file: String?, mebibytes: Int? = nil, or formerKibibytes: Int) throws -> VaultKey {
        let passphrase = try Passphrases(host: host, option: Passphrases.newFileOption, file: file).new()
        let former = max(KDFParameters.mebibyteRange.lowerBound, formerKibibytes / 1024)
        return try VaultKey(passphrase: passphrase, kdf: KDFParameters(mebibytes: mebibytes ?? former))
    }

    /// Sees to whatever still has the old passphrase or its key.
    package func finishPassphraseChange() {
        try? place.agent.lockEverywhere()
        if passphrases.command != nil { console.note("Update what CHECKEM_PASSPHRASE_COMMAND gives, too.") }
    }

    package func announceAdoptedPassphrase() {
        console.note("The passphrase had been changed. This vault now opens with the new one, and not the old.", .bold)
        finishPassphraseChange()
    }
}
