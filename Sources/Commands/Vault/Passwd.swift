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

    @Option(.file("new-passphrase-file", "Take the new passphrase from the first line of a file"))
    private var newPassphraseFile: String?
    @Option(.kdfMemory("Also change the memory that one guess costs")) private var mebibytes: Int?

    func run(_ call: Call) throws {
        let vault = try call.reopenWithPassphrase()
        let passphrase = try Passphrases(
            host: call.host, option: $newPassphraseFile.name, file: newPassphraseFile
        ).new()

        let presentMebibytes = max(KeyRecipe.mebibyteRange.lowerBound, vault.key.recipe.kibibytes / 1024)
        let recipe = try KeyRecipe(mebibytes: mebibytes ?? presentMebibytes)
        try vault.changeKey(to: VaultKey(passphrase: passphrase, recipe: recipe))
        try? call.place().agent.lockEverywhere()

        call.console.note("Changed the passphrase.")
        if call.passphrases.command != nil {
            call.console.note("Update what CHECKEM_PASSPHRASE_COMMAND gives, too.")
        }
    }
}
