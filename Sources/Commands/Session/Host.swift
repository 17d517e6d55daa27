import Platform
import Text

/// Everything that a command takes from the world outside, so that a test can supply its own.
public struct Host {
    public var environment: [String: String] = ThisProcess.environment
    public var clock: any Clock = SystemClock()
    public var files: FileSystem = FileSystem()
    public var input: Descriptor = .standardInput
    public var output: Descriptor = .standardOutput
    public var errors: Descriptor = .standardError
    /// Where questions are asked, if anyone is there to answer.
    public var terminal: () -> Terminal? = Terminal.controlling
    /// The program to run as the agent and other helpers.
    public var executable: String = ThisProcess.executable

    public init() {}

    func variable(_ name: String) -> String? { environment[name]?.nonEmpty }

    /// Asks a question that needs a yes. Nil when there is no terminal.
    func confirm(_ question: String, byDefault: Bool = false) throws -> Bool? {
        guard let terminal = terminal() else { return nil }
        guard let reply = try terminal.ask(question + (byDefault ? " [Y/n] " : " [y/N] ")) else {
            return false
        }
        let answer = reply.trimmed.lowercased()
        return answer.isEmpty ? byDefault : answer == "y" || answer == "yes"
    }
}
