import Drawing
import Text
import VaultStore

extension Command {
    static let initialize: Command = Command(
        name: "init", topic: .vault, summary: "Create a vault",
        details: "It never writes over an existing file. Nobody can recover a forgotten passphrase.",
        options: [.kdfMemory], examples: ["init", "init --vault work.vault --kdf-memory 64"]
    ) { call in
        try call.createVault(
            mebibytes: call.number("kdf-memory", in: KeyRecipe.mebibyteRange) ?? KeyRecipe.defaultMebibytes)
    }
}

extension Option {
    static let kdfMemory: Option = Option(
        "kdf-memory", "MIB", "Memory that one guess at the passphrase costs, 19 to 2048 (default: 256)")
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
