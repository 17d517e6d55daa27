/// The lines that have run in a vault's shells. Only the agent's memory keeps them.
package struct SharedHistory: Mapped {
    package static let capacity: Int = 1000
    /// The longest line that is kept, in bytes. With this limit, the whole history always fits in one reply.
    private static let longestLine: Int = 900

    package static let empty: SharedHistory = SharedHistory()

    /// The lines, oldest first and each only once.
    private(set) var lines: [String] = []

    mutating func add(_ line: String) {
        guard line.utf8.count <= Self.longestLine else { return }

        lines.removeAll { $0 == line }
        lines = (lines + [line]).suffix(Self.capacity)
    }

    package mutating func map(with json: inout RecordMapping) { json.map(&lines, .strings("lines")) }
}

// With no agent, a shell's history ends with it, which is not worth a warning.
extension AgentClient {
    /// The shell lines that the agent remembers, oldest first.
    package var history: [String] { (try? send(.history)).flatMap(SharedHistory.init(json:))?.lines ?? [] }

    package func addToHistory(_ line: String) { _ = try? send(.addToHistory(line)) }

    package func clearHistory() throws(Problem) {
        do { try send(.clearHistory) } catch .notRunning {}
    }
}
