import Drawing
import Failures
import Platform
import Time

/// The program, as `main` sees it.
package enum Application {
    package static let version: String = "1.0.0"

    /// Runs one command line.
    package static func run(_ words: [String], host: Host) -> ExitStatus {
        let console = Console(host: host, origin: .commandLine)
        let enteredAt = host.clock.now

        return console.reporting {
            let invocation = try parse(words, host: host)
            let lifetime: Session.Lifetime = invocation.command?.keepsVaultOpen == true ? .untilLocked : .oneCommand
            let session = Session(vaultOption: invocation.options["vault"]?.last, lifetime: lifetime, host: host)

            let call = Call(
                invocation: invocation, host: host, console: console, session: session, origin: .commandLine,
                passphraseFile: invocation.options["passphrase-file"]?.last, enteredAt: enteredAt)
            try call.perform()
        }
    }

    /// On a terminal, no command at all means the shell.
    private static func parse(_ words: [String], host: Host) throws(Failure) -> Invocation {
        let invocation = try Invocation(words)
        guard invocation.command == nil, !invocation.has("help"), !invocation.has("version") else { return invocation }

        guard host.input.isTerminal, host.output.isTerminal else {
            throw .usage("no command was given", remedy: "`checkem help` lists them; `checkem shell` reads piped ones")
        }
        return try Invocation(["shell"] + words)
    }
}
