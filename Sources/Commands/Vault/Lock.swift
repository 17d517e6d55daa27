import Terminal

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
        let file = try call.session.file
        let wasOpenHere = call.session.contents != nil
        call.session.lock()
        let hadHolders = try call.session.agent.holders.lockAll()
        // Without HOME or XDG_DATA_HOME, this may not be the vault that was meant.
        guard hadHolders || wasOpenHere || file.exists else { throw try call.session.place.explain(.missing) }
        call.console.note("Locked.")

        if call.session.passphrases.command != nil {
            call.console.warn(
                Failure(
                    "CHECKEM_PASSPHRASE_COMMAND is set, so any command can still open the vault",
                    remedy: "lock the keyring that it asks too, or unset it"))
        }
        if call.console.origin == .shell, call.session.passphraseFile != nil {
            call.console.warn(Failure("this shell has --passphrase-file, so anyone at it can open the vault again"))
        }
    }
}
