import Terminal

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
    @Option(.kdfMemory("Also change the memory for deriving the key")) private var mebibytes: Int?

    func run(_ call: Call) throws {
        let vault = try call.session.open(.passphrase).stored
        try vault.changeKey(
            to: call.session.newKey(from: newPassphraseFile, mebibytes: mebibytes, or: vault.key.kdf.kibibytes))

        call.console.note("Changed the passphrase.")
        call.session.finishPassphraseChange()
        for key in vault.recoveryKeys {
            call.console.note("\(key.description(now: call.enteredAt).capitalizedFirst) still works.")
        }
    }
}
