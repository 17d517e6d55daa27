import Drawing
import PromptAgent
import VaultStore

extension Command {
    static let passwd: Command = Command(
        name: "passwd", topic: .vault, summary: "Change the passphrase",
        details: """
            It asks for the present one even when the vault is unlocked. The backups get the new one too, the agent \
            and other shells lock, and machines that sync with this one ask for it once.
            """,
        options: [
            Option(
                "new-passphrase-file", "FILE", suggesting: .file,
                "Take the new passphrase from the first line of a file"),
            Option("kdf-memory", "MIB", "Also change the memory that one guess costs, 19 to 2048"),
        ],
        examples: ["passwd"]
    ) { call in
        let asked = try call.number("kdf-memory", in: KeyRecipe.mebibyteRange)
        let vault = try call.reopenWithPassphrase()
        let passphrase = try Passphrases(
            host: call.host, option: "new-passphrase-file", file: call.value("new-passphrase-file")
        ).new()
        let recipe = try KeyRecipe(
            mebibytes: asked ?? max(KeyRecipe.mebibyteRange.lowerBound, vault.key.recipe.kibibytes / 1024))
        try vault.changeKey(to: VaultKey(passphrase: passphrase, recipe: recipe))
        try? call.place().agent.lockEverywhere()
        call.console.note("Changed the passphrase.")
        if call.passphrases.command != nil {
            call.console.note("Update what CHECKEM_PASSPHRASE_COMMAND gives, too.")
        }
    }
}
