/// Everything that a command takes from the world outside, so that a test can supply its own.
package struct Host {
    package var environment: [String: String] = ThisProcess.environment
    package var clock: any TimeSource = SystemClock()
    /// Whether the kernel considers the clock synchronised, or nil if it will not say.
    package var isClockSynchronised: () -> Bool? = { NetworkTime.isKernelSynchronised }
    package var files: FileSystem = FileSystem()
    /// The proxy that accesses the sync folder in place of `files`, within a time limit.
    package var fileProxy: FileProxy? = FileProxy()
    /// The proxy that accesses followed paths (other apps' backups), within a time limit.
    package var snapshotProxy: FileProxy? = FileProxy()
    package var input: Descriptor = .standardInput
    package var output: Descriptor = .standardOutput
    package var errors: Descriptor = .standardError
    /// Where questions are asked, if anyone is there to answer.
    package var terminal: () -> Terminal? = Terminal.controlling
    /// The name of the program that started this one, which is usually the user's shell.
    package var parentName: () -> String? = { ParentProcess().name }
    /// The program to run as the agent and other helpers.
    package var executable: String = ThisProcess.executable

    package init() {}

    package func variable(_ name: String) -> String? { environment[name]?.nonEmpty }

    /// Whether a person is at the terminal.
    /// A terminal that is only inherited, with no stream on it, may be out of sight.
    package var isAttended: Bool { (input.isTerminal || errors.isTerminal) && terminal() != nil }

    /// Whether every stream is on the terminal, so that no script is waiting for a result.
    package var isInteractive: Bool { [input, output, errors].allSatisfy(\.isTerminal) && terminal() != nil }

    /// Asks a yes-or-no question. Returns nil when there is no terminal.
    package func confirm(_ question: String, byDefault: Bool = false) throws -> Bool? {
        guard let terminal = terminal() else { return nil }
        guard let reply = try terminal.ask(question + (byDefault ? " [Y/n] " : " [y/N] ")) else {
            return false
        }
        let answer = reply.trimmed.lowercased()
        return answer.isEmpty ? byDefault : answer == "y" || answer == "yes"
    }
}
