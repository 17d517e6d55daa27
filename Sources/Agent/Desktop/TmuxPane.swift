/// A pane of the tmux server that this process runs under.
package struct TmuxPane {
    private let id: String
    private let host: Host

    /// Names a pane by tmux's own id, such as %3.
    package init(id: String, host: Host) {
        self.id = id
        self.host = host
    }

    /// Throws if tmux would drop what is typed there, which it does silently.
    package func checkTakesInput() throws {
        guard
            try output(of: ["display-message", "-p", "-t", id, "#{||:#{pane_input_off},#{pane_dead}}"]).trimmed == "1"
        else { return }
        throw Failure(
            "this pane takes no input", remedy: "if its program still runs, `tmux select-pane -e` turns input on")
    }

    /// The last lines that are not blank, up to the cursor's. Anyone who can write to the pane chooses them.
    package func lastLines(_ count: Int) throws -> String {
        let row = try output(of: ["display-message", "-p", "-t", id, "#{cursor_y}"]).trimmed
        let lines = try output(of: ["capture-pane", "-p", "-J", "-E", row, "-t", id]).components(separatedBy: "\n")
        return lines.filter { !$0.trimmed.isEmpty }.suffix(count).joined(separator: "\n")
    }

    /// Types the text into the pane.
    /// It goes through a buffer, which is deleted, because `send-keys` would have it in an argument.
    package func type(_ text: String) throws {
        let buffer = "checkem-\(ThisProcess.id)"
        var program = try tmux(["load-buffer", "-b", buffer, "-", ";", "paste-buffer", "-d", "-b", buffer, "-t", id])
        program.input = .bytes(SecretBytes(text.utf8))

        do { try program.requireSuccess(program.run().status) } catch {
            _ = try? tmux(["delete-buffer", "-b", buffer]).run()
            throw error
        }
    }

    private func output(of arguments: [String]) throws -> String {
        let program = try tmux(arguments)
        let (bytes, status) = try program.output(limit: 1 << 24)
        try program.requireSuccess(status)
        return String(utf8: bytes)
    }

    private func tmux(_ arguments: [String]) throws(Failure) -> Program {
        var program = try Program(
            "tmux", arguments, environment: host.environment, neededTo: "reach the pane", package: "tmux")
        program.timeLimit = .seconds(5)
        program.remedy = "the pane may have been closed"
        return program
    }
}
