import Drawing
import Failures
import Platform
import Time

package enum Application {
    package static let version: String = "1.0.0"

    /// Runs one command line. `shell` is the loop behind `checkem shell`.
    package static func run(_ words: [String], host: Host, shell: @escaping (ShellSession) throws -> ExitStatus)
        -> ExitStatus
    {
        let console = Console(output: host.output, errors: host.errors, environment: host.environment)
        let enteredAt = host.clock.now
        return console.reporting {
            var invocation = try Invocation(words)
            if invocation.command == nil, !invocation.has("help"), !invocation.has("version") {
                guard host.input.isTerminal, host.output.isTerminal else {
                    throw Failure.usage(
                        "no command was given", remedy: "`checkem help` lists them; `checkem shell` reads piped ones")
                }
                invocation = try Invocation(["shell"] + words)
            }
            let session = Session(host: host, console: console, vaultOption: invocation.options["vault"]?.last)
            session.startShell = shell
            try session.run(invocation, enteredAt: enteredAt)
        }
    }
}

/// Ends a command with a status whose reason has been given already.
struct QuietExit: Error {
    let status: ExitStatus
}

extension Session {
    func run(_ invocation: Invocation, enteredAt: Moment) throws {
        if invocation.has("version") { return console.print("checkem \(Application.version)") }
        guard let command = invocation.command, !invocation.has("help") else {
            return Help(console: console).show(invocation.command)
        }
        try invocation.validate()
        let usualFile = passphraseFile
        passphraseFile = invocation.options["passphrase-file"]?.last ?? usualFile
        defer {
            passphraseFile = usualFile
            settle()
        }
        try command.run(Call(invocation: invocation, session: self, enteredAt: enteredAt))
        try console.flush()
    }
}

extension Console {
    /// The one place where an error becomes a message and an exit status.
    func reporting(_ body: () throws -> Void) -> ExitStatus {
        defer { progress(nil) }
        do {
            try body()
            try flush()
            return .success
        } catch is ReaderGone {
            return .success
        } catch {
            try? flush()
            if let exit = error as? QuietExit { return exit.status }
            let failure = Failure(reporting: error)
            if failure.status == .interrupted || Signals.isInterrupted { return .interrupted }
            report(failure)
            return failure.status
        }
    }
}
