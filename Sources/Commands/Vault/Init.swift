import Basics
import CommandSyntax
import Drawing
import Platform
import VaultStore

/// Creates an empty vault.
struct Init: Command {
    static let about: About = About(
        "init", topic: .vault, summary: "Create a vault",
        details: "It never writes over an existing file. When the passphrase is typed, it offers a recovery key.",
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
            console.tip("Choose a long passphrase that you will remember, such as several words.")
        }

        let key = try VaultKey(passphrase: passphrases.new(), recipe: KeyRecipe(mebibytes: mebibytes))
        let vault = try file.create(key: key)
        try keep(vault)
        console.note("Created \(file.path.harmless).")

        try offerRecoveryKey(for: vault)
        for tip in Advice.firstRun { console.note(console.advice(tip), .dim) }
    }

    /// A script is never asked, even one that runs on a terminal.
    private func offerRecoveryKey(for vault: OpenVault) throws {
        let question = "Make a recovery key, in case you forget the passphrase?"

        if passphrases.isTyped, host.output.isTerminal, try host.confirm(question, byDefault: true) == true {
            try makeRecoveryKey(for: vault)
        } else {
            let warning = "A forgotten passphrase loses every account, unless you run `checkem recovery new` first."
            console.note(console.advice(warning), .caution)
        }
    }
}
