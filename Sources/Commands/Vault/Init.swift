import Terminal
import Vault

/// Creates an empty vault.
struct Init: Command {
    static let about: About = About(
        "init", topic: .vault, summary: "Create a vault",
        details: "It never writes over an existing file. When the passphrase is typed, it offers a recovery key.",
        examples: ["init", "init --vault work.vault --kdf-memory 64"])

    @Option(
        .kdfMemory("Memory for deriving the key; more makes guessing the passphrase slower"),
        default: KDFParameters.defaultMebibytes)
    private var mebibytes: Int

    func run(_ call: Call) throws {
        try Self.createVault(mebibytes: mebibytes, call: call)
    }

    static func createVault(mebibytes: Int, tips: [String] = Advice.firstRun, call: Call) throws {
        let file = try call.session.file
        guard !file.exists else { throw try call.session.place.explain(.alreadyExists) }

        if call.session.passphrases.isTyped {
            call.console.tip("Choose a long passphrase that you will remember, such as several words.")
        }

        let key = try VaultKey(passphrase: call.session.passphrases.new(), kdf: KDFParameters(mebibytes: mebibytes))
        let vault = try file.create(key: key)
        call.session.adopt(vault)
        call.console.note("Created \(file.path.sanitized).")

        try offerRecoveryKey(for: vault, call: call)
        for tip in tips { call.console.note(tip, .dim) }
    }

    /// Offers to make a recovery key. A script is never asked, even one that runs on a terminal.
    private static func offerRecoveryKey(for vault: OpenVault, call: Call) throws {
        let question = "Make a recovery key, in case you forget the passphrase?"

        if call.session.passphrases.isTyped, call.host.output.isTerminal,
            try call.host.confirm(question, byDefault: true) == true
        {
            try MakeRecoveryKey.replaceKey(of: vault, call: call)
        } else {
            let warning = "A forgotten passphrase loses every account, unless you run `checkem recovery new` first."
            call.console.note(warning, .caution)
        }
    }
}
