import CommandSyntax
import Drawing
import Text
import VaultStore

/// Creates an empty vault.
struct Init: Command {
    static let about: About = About(
        "init", topic: .vault, summary: "Create a vault",
        details: "It never writes over an existing file. Nobody can recover a forgotten passphrase.",
        examples: ["init", "init --vault work.vault --kdf-memory 64"])

    @Option(.kdfMemory("Memory that one guess at the passphrase costs"), default: KeyRecipe.defaultMebibytes)
    private var mebibytes: Int

    func run(_ call: Call) throws {
        try call.createVault(mebibytes: mebibytes)
    }
}

extension Call {
    func createVault(mebibytes: Int) throws {
        let file = try place().file
        guard !file.exists else { throw try place().explain(.alreadyExists) }

        if passphrases.isTyped {
            console.tip("Choose a passphrase that you will not forget: nobody can recover it.")
        }

        let key = try VaultKey(passphrase: passphrases.new(), recipe: KeyRecipe(mebibytes: mebibytes))
        try keep(file.create(key: key))
        console.note("Created \(file.path.harmless).")
        for tip in Advice.firstRun { console.note(console.advice(tip), .dim) }
    }
}
