import Drawing
import Failures
import Platform
import Text
import VaultStore

extension Command {
    static let shell: Command = Command(
        name: "shell", topic: .codes, summary: "Unlock once, then type commands",
        details: """
            Plain `checkem` on a terminal does the same. Tab completes, GETs are announced as they start, and `exit` \
            or Ctrl-D leaves. Piped commands are run too, and the status is then that of the first to fail.
            """,
        options: [Option("demo", "Play with made-up accounts; nothing is read or written")],
        examples: ["shell", "shell --demo"], keepsVaultOpen: true
    ) { call in
        guard call.origin == .commandLine else {
            throw Failure.usage("this is the shell already", remedy: "try `help`")
        }

        let session =
            call.has("demo")
            ? Session(
                .demo(try MemoryVault.demo(clock: call.clock)), vaultOption: nil, lifetime: .untilLocked,
                host: call.host) : call.session
        let inside = Call(
            invocation: call.invocation, host: call.host, console: Console(host: call.host, origin: .shell),
            session: session, origin: .shell, passphraseFile: call.passphraseFile, enteredAt: call.enteredAt)
        if call.host.input.isTerminal { try inside.welcome() }
        inside.tendAgent()

        let status = try ShellLoop.run(ShellSession(session, passphraseFile: call.passphraseFile, host: call.host))
        guard status == .success else { throw QuietExit(status: status) }
    }

    static let exit: Command = leaving(by: "exit", summary: "Leave the shell")
    static let quit: Command = leaving(by: "quit", summary: "The same as exit")

    private static func leaving(by name: String, summary: String) -> Command {
        Command(name: name, topic: .terminal, summary: summary) { call in
            guard call.origin == .shell else {
                throw Failure.usage("`\(name)` works only inside the shell", remedy: "start it with `checkem shell`")
            }
            throw ShellSession.Leave()
        }
    }
}

extension Call {
    fileprivate func welcome() throws {
        if case .demo = session.state {
            console.note("This is a demo: the accounts are made up, and nothing is saved. A GET is on its way.")
            return console.tip("Try `now`, `next`, `collect`, `collection`, `settings` and `help`.")
        }
        let file = try place().file
        if file.isUnused,
            try host.confirm("There is no vault at \(file.path.harmless). Create one?", byDefault: true) == true
        {
            return try createVault(mebibytes: KeyRecipe.defaultMebibytes)
        }
        let count = try openVault().contents.entries.count
        for tip in count == 0
            ? Advice.firstRun : ["\(count.counting("account")). Try `now`, `next` or `help`; Tab completes."]
        { console.tip(tip) }
    }
}
