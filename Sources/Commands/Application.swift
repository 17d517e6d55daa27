import Agent
import Session
import Terminal

/// The program, as `main` sees it.
package enum Application {
    package static let version: String = "1.3.0"

    /// Runs one command line.
    package static func run(_ words: [String], host: Host) -> ExitStatus {
        let console = Console(host: host, origin: .commandLine)
        let enteredAt = host.clock.now

        return console.reporting {
            let line = try parse(words, host: host)
            let session = Session(
                vaultOption: line.globals.vault, lifetime: line.lifetime, host: host, console: console)
            session.passphraseFile = line.globals.passphraseFile
            try line.perform(Call(session: session, wantsJSON: line.globals.wantsJSON, enteredAt: enteredAt))
        }
    }

    /// The command line for a program of this name. Under the name that ssh runs, no argument is ever a command.
    package static func words(for name: String, arguments: [String], host: Host) -> [String] {
        guard name.hasSuffix(AskpassSetup.nameSuffix) else { return arguments }
        let vault = host.variable(AskpassSetup.vaultVariable).map { ["--vault", $0] } ?? []
        return [Askpass.about.name] + vault + ["--"] + arguments
    }

    /// Whether an argument may be a URI or a picture with a key in it.
    package static func mayHoldKey(_ argument: String) -> Bool {
        argument.contains(text: "://") || argument.hasPrefix("data:") || argument.lowercased().contains(text: "secret=")
    }

    /// Parses the command line. On a terminal, no command at all means the shell, and a name means its code.
    private static func parse(_ words: [String], host: Host) throws(Failure) -> ParsedLine {
        if host.isInteractive, !CommandTable.commands.namesCommand(words), (try? ParsedLine(words)) == nil,
            let named = try? ParsedLine([CopyNamed.about.name] + words), !named.arguments.isEmpty
        {
            return named
        }

        let line = try ParsedLine(words)
        guard line.syntax == nil, !line.globals.wantsHelp, !line.globals.wantsVersion else { return line }

        guard host.input.isTerminal, host.output.isTerminal else {
            throw .usage("no command was given", remedy: "`checkem help` lists them; `checkem shell` reads piped ones")
        }
        return try ParsedLine(["shell"] + words)
    }
}
