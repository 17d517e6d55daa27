import CPlatform
import Glibc

/// A user's command, with a terminal of its own and all else that this process was started with.
package struct WrappedCommand {
    /// What has become of the command.
    package enum State: Equatable {
        case stopped
        case exited(status: Int32)
        case killed(signal: Int32)
    }

    /// A descriptor that becomes readable when the command stops or ends.
    package let reports: Descriptor
    private let id: Int32

    /// Starts the command that the last `wordCount` of this process's arguments name, and passes signals on to it.
    package init(wordCount: Int, adding variables: [(String, String)], on terminal: Descriptor) throws(SystemError) {
        for (name, value) in variables { setenv(name, value, 1) }
        let words = ThisProcess.rawArguments.suffix(wordCount).map {
            strdup($0.map(CChar.init(truncatingIfNeeded:)) + [0])
        }
        defer { for word in words { free(word) } }

        let (reader, writer) = try Descriptor.pipe()
        try checked { ck_start_command(words + [nil], terminal.number, writer.number) }
        reports = reader
        id = Self.number(from: reader) ?? -EIO
        guard id > 0 else { throw SystemError(code: -id) }
        ck_forward_signals(id)
    }

    /// Waits until the command stops or ends.
    package func nextState() -> State {
        guard let status = Self.number(from: reports) else { return .killed(signal: SIGHUP) }
        if status & 0xFF == 0x7F { return .stopped }
        return status & 0x7F == 0 ? .exited(status: (status >> 8) & 0xFF) : .killed(signal: status & 0x7F)
    }

    /// Stops this process's job, as Ctrl-Z would have, and returns once it has been resumed.
    package func suspendJob() { ck_raise_by_default(SIGTSTP, true) }

    package func resume() { kill(-id, SIGCONT) }

    package func interrupt() { kill(-id, SIGINT) }

    /// Ends the command and its children, by force if they take over two seconds.
    package func end() {
        kill(-id, SIGTERM)
        _ = Poll.wait([Poll.Interest(reports)], for: .seconds(2))
        kill(-id, SIGKILL)
    }

    /// Ends this process as the command ended. A Ctrl-C that the user typed reaches a calling script too.
    package static func exit(as state: State, afterControlC: Bool) -> Never {
        switch state {
        case .exited(let status): _exit(status)
        case .killed(let signal):
            ck_raise_by_default(signal, signal == SIGINT && afterControlC)
            _exit(128 + signal)
        case .stopped: _exit(128 + SIGTSTP)
        }
    }

    private static func number(from reports: Descriptor) -> Int32? {
        var number: Int32 = 0
        return (try? checked { read(reports.number, &number, 4) }) == 4 ? number : nil
    }
}
