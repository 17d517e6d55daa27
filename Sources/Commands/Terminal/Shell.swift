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
        examples: ["shell", "shell --demo"]
    ) { call in
        let session = call.session
        guard let startShell = session.startShell else {
            throw Failure.usage("this is the shell already", remedy: "try `help`")
        }
        session.startShell = nil
        session.stayOpen()
        let isInteractive = call.host.input.isTerminal
        if call.has("demo") { session.startDemo(try MemoryVault.demo(clock: call.clock)) }
        if isInteractive { try call.welcome() }
        session.settle()
        let status = try startShell(ShellSession(session))
        guard status == .success else { throw QuietExit(status: status) }
    }

    static let exit: Command = leaving(by: "exit", summary: "Leave the shell")
    static let quit: Command = leaving(by: "quit", summary: "The same as exit")

    private static func leaving(by name: String, summary: String) -> Command {
        Command(name: name, topic: .terminal, summary: summary) { call in
            guard call.session.startShell == nil else {
                throw Failure.usage("`\(name)` works only inside the shell", remedy: "start it with `checkem shell`")
            }
            throw ShellSession.Leave()
        }
    }
}

extension Call {
    fileprivate func welcome() throws {
        if session.isDemo {
            console.isInShell = true
            console.note("This is a demo: the accounts are made up, and nothing is saved. A GET is on its way.")
            return console.tip("Try `now`, `next`, `collect`, `collection`, `settings` and `help`.")
        }
        let file = try session.file()
        if file.isUnused,
            try host.confirm("There is no vault at \(file.path.harmless). Create one?", byDefault: true) == true
        {
            console.isInShell = true
            return try createVault(mebibytes: KeyRecipe.defaultMebibytes)
        }
        let count = try session.unlocked().contents.entries.count
        console.isInShell = true
        for tip in count == 0
            ? Advice.firstRun : ["\(count.counting("account")). Try `now`, `next` or `help`; Tab completes."]
        { console.tip(tip) }
    }
}
