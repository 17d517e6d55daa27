import Agent
import Session
import Support
import Terminal
import Vault

/// Locks the vault in every process that holds its key.
struct Lock: Command {
    static let about: About = About(
        "lock", topic: .vault, summary: "Lock the agent and every open shell",
        details: """
            It reaches them from anywhere, cron and suspend hooks included, and ends what a shell is doing. The status \
            is 1 if one does not answer within three seconds. GETs still show in your prompt and on the desktop, face down.
            """,
        examples: ["lock"])

    func run(_ call: Call) throws {
        let agent = try call.vault.place.agent
        let file = try call.vault.place.file
        let wasOpenHere = call.vault.session.contents != nil
        call.vault.session.lock()

        // Each has to be tried, even if another fails.
        let holders = Result { try agent.holders.lockAll() }
        agent.folder.announceLockToOldShells()
        try agent.lockEverywhere()

        // Without HOME or XDG_DATA_HOME, this may not be the vault that was meant.
        guard try holders.get() || wasOpenHere || file.exists else { throw try call.vault.place.explain(.missing) }
        call.console.note("Locked.")

        if call.vault.passphrases.command != nil {
            call.console.warn(
                Failure(
                    "CHECKEM_PASSPHRASE_COMMAND is set, so any command can still open the vault",
                    remedy: "lock the keyring that it asks too, or unset it"))
        }
        if call.console.origin == .shell, call.vault.passphraseFile != nil {
            call.console.warn(Failure("this shell has --passphrase-file, so anyone at it can open the vault again"))
        }
    }
}
