import Session
import Terminal

/// Runs a command, and answers its requests for a code.
struct Run: Command {
    static let about: About = About(
        "run", topic: .codes, place: .outsideShell, summary: "Run a command, and answer when it asks for a code",
        details: """
            The account that the words name answers the command's first request for a code, and only that one. An \
            ssh under it gets the codes of linked logins. Any other request opens the picker, and any other question \
            is yours. With no terminal, a question that nobody can answer ends the command, or that ssh.

            The vault is opened first. The command has a terminal of its own, and keeps its pipes, signals and status.
            """,
        examples: [
            "run aws prod -- aws s3 ls", "run npm -- npm publish", "run -- git push",
            "run vpn --prompt Response: -- openconnect vpn.example.com",
        ])
    let keepsVaultOpen: Bool = true

    @Argument("WORD", suggesting: .account) private var words: [String]
    @Argument(afterDashes: "COMMAND") private var command: [String]
    @Option(.text("prompt", "TEXT", "Also take a question with this text for a request for a code"))
    private var wording: String?

    func run(_ call: Call) throws {
        guard call.console.origin == .commandLine else {
            throw Failure.usage(
                "`run` does not work inside the shell", remedy: "give it to your own shell, as \"checkem run\"")
        }
        guard wording?.trimmed.isEmpty != true else {
            throw Failure.usage("--prompt is empty", remedy: "give some words of the command's question")
        }
        try start(in: call.session).finish()
    }

    /// This is apart so that the vault and the account are let go of before the long wait.
    private func start(in session: Session) throws -> AnsweredCommand {
        let vault = try session.open()
        let named = words.isEmpty ? nil : try AccountChooser(session, codeTo: "send").account(words, in: vault)
        Terminal.showTyping()
        return try AnsweredCommand(command, in: session, named: named, wording: wording)
    }
}
