import Basics
import LockedMemory
import Platform
import PromptAgent
import VaultAccess

/// Reads lines and runs them, from a person or from a pipe.
package final class ShellLoop {
    private let shell: ShellSession
    private var host: Host { shell.host }

    private var agent: AgentClient? { try? shell.session.place().agent }

    private init(_ shell: ShellSession) { self.shell = shell }

    package static func run(_ shell: ShellSession) throws -> ExitStatus {
        let loop = ShellLoop(shell)
        guard shell.host.input.isTerminal, let terminal = Terminal(shell.host.output) else {
            return try loop.runPiped()
        }

        Signals.catchingInterrupts { loop.converse(LinePrompt(shell, terminal: terminal)) }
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

    private func converse(_ prompt: LinePrompt) {
        for line in agent?.history ?? [] { prompt.remember(line, didRun: true) }

        while !shell.hasLeft {
            Signals.take([.interrupted, .resized, .resumed])
            switch prompt.read() {
            case .endOfInput: return
            case .cancelled: continue
            case .line(let text): run(linesOf: text, typedAt: prompt)
            }
        }
    }

    /// A paste can have put several commands on the line. The first to fail stops the rest.
    private func run(linesOf text: String, typedAt prompt: LinePrompt) {
        for line in text.components(separatedBy: "\n") where !shell.hasLeft {
            let isFitForHistory = shell.isFitForHistory(line)
            let status = shell.session.cancellingOnLock { shell.run(line) }
            if isFitForHistory { remember(line.trimmed, endedWith: status, at: prompt) }

            if status == .interrupted { try? host.errors.write("\n") }
            guard status == .success else { return }
        }
    }

    private func remember(_ line: String, endedWith status: ExitStatus, at prompt: LinePrompt) {
        let didRun = status == .success || status == .interrupted
        prompt.remember(line, didRun: didRun)
        if didRun { agent?.addToHistory(line) }
    }
}
