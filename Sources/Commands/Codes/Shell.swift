import Session
import Shell
import Terminal

/// Keeps the vault open, and runs the other commands on it.
struct Shell: Command {
    static let about: About = About(
        "shell", topic: .codes, place: .outsideShell, summary: "Unlock once, then type commands",
        details: """
            Plain `checkem` on a terminal does the same. An account's name shows and copies its code, Tab completes, \
            GETs are announced as they start, and `exit` or Ctrl-D leaves. Piped commands are run too, and the status is then that of the first to fail.
            """,
        examples: ["shell", "shell --demo"])

    let keepsVaultOpen: Bool = true

    @Option(.flag("demo", "Play with made-up accounts; nothing is read or written")) private var isDemo: Bool

    func run(_ call: Call) throws {
        guard call.console.origin == .commandLine else {
            throw Failure.usage("this is the shell already", remedy: "try `help`")
        }

        let host = call.host
        let session =
            try isDemo
            ? Session(
                .demo(Demo.vault(clock: host.clock)), vaultOption: nil, lifetime: .untilLocked, host: host,
                console: call.console)
            : call.session
        session.console = Console(host: host, origin: .shell)
        session.readsFollowedOnOpening = true
        let commands = CommandsInShell(session: session, wantsJSON: call.wantsJSON)
        if host.input.isTerminal {
            try welcome(
                Call(session: session, wantsJSON: call.wantsJSON, enteredAt: call.enteredAt), commands: commands)
        }
        session.settle()

        let status = try ShellLoop.run(ShellSession(session, commands: commands))
        guard status == .success else { throw QuietExit(status: status) }
    }

    private func welcome(_ call: Call, commands: CommandsInShell) throws {
        if call.session.isDemo {
            call.console.note("This is a demo: the accounts and the album are made up, and nothing is saved.")
            return call.console.tip(
                "Look at `collection` and `collection quads`. The missing card comes within a minute: `collect` it.")
        }

        if call.host.isClockSynchronised() == false {
            call.console.warn(
                Failure(
                    "the clock is not synchronised, so codes may be wrong",
                    remedy: "measure it with `checkem doctor --ntp pool.ntp.org`"))
        }

        if try call.session.place.isUnused, let terminal = call.host.terminal(),
            try FirstRun(call: call, terminal: terminal, commands: commands).offer()
        {
            return
        }

        let count = try call.session.open().contents.entries.count
        guard count > 0 else { return Advice.firstRun.forEach(call.console.tip) }
        call.console.tip("\(count.counting("account")).")
        call.session.give(.typeAName)
    }
}

/// Ends the shell.
struct Exit: Command {
    static let about: About = About("exit", topic: .terminal, place: .inShell, summary: "Leave the shell")

    func run(_ call: Call) throws { try leaveShell(by: Self.about.name, from: call.console.origin) }
}

/// Ends the shell, for those who expect this word.
struct Quit: Command {
    static let about: About = About("quit", topic: .terminal, place: .inShell, summary: "The same as exit")

    func run(_ call: Call) throws { try leaveShell(by: Self.about.name, from: call.console.origin) }
}

private func leaveShell(by name: String, from origin: Console.Origin) throws {
    guard origin == .shell else {
        throw Failure.usage("`\(name)` works only inside the shell", remedy: "start it with `checkem shell`")
    }
    throw ShellSession.Leave()
}
