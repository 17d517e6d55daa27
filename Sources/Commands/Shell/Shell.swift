import Basics
import CommandSyntax
import Drawing
import Platform
import VaultStore

/// Keeps the vault open, and runs the other commands on it.
struct Shell: Command {
    static let about: About = About(
        "shell", topic: .codes, summary: "Unlock once, then type commands",
        details: """
            Plain `checkem` on a terminal does the same. Tab completes, GETs are announced as they start, and `exit` \
            or Ctrl-D leaves. Piped commands are run too, and the status is then that of the first to fail.
            """,
        examples: ["shell", "shell --demo"])

    let keepsVaultOpen: Bool = true

    @Option(.flag("demo", "Play with made-up accounts; nothing is read or written")) private var isDemo: Bool

    func run(_ call: Call) throws {
        guard call.console.origin == .commandLine else {
            throw Failure.usage("this is the shell already", remedy: "try `help`")
        }

        let host = call.host
        let demo =
            isDemo
            ? Session(.demo(try Demo.vault(clock: host.clock)), vaultOption: nil, lifetime: .untilLocked, host: host)
            : nil
        let inside = Call(
            host: host, console: Console(host: host, origin: .shell), session: demo ?? call.session,
            wantsJSON: call.wantsJSON, passphraseFile: call.passphraseFile, enteredAt: call.enteredAt)

        if host.input.isTerminal { try inside.welcome() }
        inside.tendAgent()

        let status = try ShellLoop.run(
            ShellSession(inside.session, passphraseFile: call.passphraseFile, wantsJSON: call.wantsJSON, host: host))
        guard status == .success else { throw QuietExit(status: status) }
    }
}

/// Ends the shell.
struct Exit: Command {
    static let about: About = About("exit", topic: .terminal, summary: "Leave the shell")

    func run(_ call: Call) throws { try call.leaveShell(by: Self.about.name) }
}

/// Ends the shell, for those who expect this word.
struct Quit: Command {
    static let about: About = About("quit", topic: .terminal, summary: "The same as exit")

    func run(_ call: Call) throws { try call.leaveShell(by: Self.about.name) }
}

extension Call {
    fileprivate func leaveShell(by name: String) throws {
        guard console.origin == .shell else {
            throw Failure.usage("`\(name)` works only inside the shell", remedy: "start it with `checkem shell`")
        }
        throw ShellSession.Leave()
    }

    fileprivate func welcome() throws {
        if case .demo = session.state {
            console.note("This is a demo: the accounts and the album are made up, and nothing is saved.")
            return console.tip(
                "Look at `collection` and `collection quads`. The missing card comes within a minute: `collect` it.")
        }

        if host.isClockSynchronised() == false {
            console.warn(
                Failure(
                    "the clock is not synchronised, so codes may be wrong",
                    remedy: "measure it with `checkem doctor --ntp pool.ntp.org`"))
        }

        let file = try place().file
        let offer = "There is no vault at \(file.path.harmless). Create one?"
        if try place().isUnused, try host.confirm(offer, byDefault: true) == true {
            return try createVault(mebibytes: KeyRecipe.defaultMebibytes)
        }

        let count = try openVault().contents.entries.count
        let tips =
            count == 0 ? Advice.firstRun : ["\(count.counting("account")). Try `now`, `next` or `help`; Tab completes."]
        for tip in tips { console.tip(tip) }
    }
}
