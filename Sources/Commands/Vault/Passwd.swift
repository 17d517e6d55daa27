import Basics
import CommandSyntax
import Drawing
import PromptAgent
import VaultStore

/// Replaces the passphrase, and locks whatever knew the old one.
struct Passwd: Command {
    static let about: About = About(
        "passwd", topic: .vault, summary: "Change the passphrase",
        details: """
            It asks for the present one even when the vault is unlocked. The backups get the new one too, the agent \
            and other shells lock, and machines that sync with this one ask for it once.
            """,
        examples: ["passwd"])

    @Option(.newPassphraseFile) private var newPassphraseFile: String?
    @Option(.kdfMemory("Also change the memory that one guess costs")) private var mebibytes: Int?

    func run(_ call: Call) throws {
        let vault = try call.reopenWithPassphrase()
        try vault.changeKey(
            to: call.newKey(from: newPassphraseFile, mebibytes: mebibytes, or: vault.key.recipe.kibibytes))

        call.console.note("Changed the passphrase.")
        call.finishPassphraseChange()
        for key in vault.recoveryKeys {
            call.console.note("\(key.description(now: call.enteredAt).capitalizedFirst) still works.")
        }
    }
}

extension Call {
    /// Asks for a new passphrase. Unless `mebibytes` is given, a guess at it costs what one at the old did.
    func newKey(from file: String?, mebibytes: Int? = nil, or formerKibibytes: Int) throws -> VaultKey {
        let passphrase = try Passphrases(host: host, option: OptionDefinition.newPassphraseFile.name, file: file).new()
        let former = max(KeyRecipe.mebibyteRange.lowerBound, formerKibibytes / 1024)
        return try VaultKey(passphrase: passphrase, recipe: KeyRecipe(mebibytes: mebibytes ?? former))
    }

    /// Sees to whatever still has the old passphrase or its key.
    func finishPassphraseChange() {
        try? place().agent.lockEverywhere()
        if passphrases.command != nil { console.note("Update what CHECKEM_PASSPHRASE_COMMAND gives, too.") }
    }
}
