/// Reads lines and runs them, from a person or from a pipe.
package final class ShellLoop {
    private let shell: ShellSession
    private var host: Host { shell.host }

    private init(_ shell: ShellSession) { self.shell = shell }

    package static func run(_ shell: ShellSession) throws -> ExitStatus {
        let loop = ShellLoop(shell)
        guard shell.host.input.isTerminal, let terminal = Terminal(shell.host.output) else {
            return try loop.runPiped()
        }

        // libedit would take the modes that it finds for the usual ones.
        Terminal.showTyping()
        Signals.catchingInterrupts { InteractiveLoop(shell, terminal: terminal).run() }
        return .success
    }

    private func runPiped() throws -> ExitStatus {
        var firstFailure: ExitStatus?
        while !shell.hasLeft, let line = try nextPipedLine() {
            let status = shell.run(String(utf8: line))
            if status == .interrupted { return status }
            if status != .success { firstFailure = firstFailure ?? status }
        }
        return firstFailure ?? .success
    }

    private func nextPipedLine() throws -> SecretBytes? {
        do {
            // Waiting in short spells lets the shell lock on time while the pipe is quiet.
            while Poll.wait([Poll.Interest(host.input)], for: .seconds(1)).isEmpty { shell.waitQuietly() }
            return try host.input.readLine(limit: 1 << 20)
        } catch {
            throw error == .tooLarge
                ? Failure.usage("a line is longer than the limit of 1 MiB") : error.failure(to: "read a command")
        }
    }
}
