import CPlatform
import Glibc

/// A terminal whose modes are restored however the process ends.
public struct Terminal: Sendable {
    public let descriptor: Descriptor

    public init?(_ descriptor: Descriptor) {
        guard descriptor.isTerminal else { return nil }
        self.descriptor = descriptor
    }

    /// The user's terminal, even when the standard streams are redirected.
    public static func controlling() -> Terminal? {
        let number = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NOCTTY)
        return number < 0 ? nil : Terminal(Descriptor(owning: number))
    }

    public var size: (columns: Int, rows: Int) {
        var (columns, rows): (Int32, Int32) = (0, 0)
        guard ck_window_size(descriptor.number, &columns, &rows) == 0, columns > 0, rows > 0 else { return (80, 24) }
        return (Int(columns), Int(rows))
    }

    /// Call before changing the modes, so that a fatal signal or Ctrl-Z puts them back.
    public func guardModes() { ck_guard_terminal(descriptor.number) }

    /// Asks for a line. Returns nil on Ctrl-D, and throws `Failure.interrupted` on Ctrl-C.
    public func ask(_ question: String, hidden: Bool) throws -> SecretBytes? {
        try withModes(clearing: hidden ? ECHO : 0) {
            try descriptor.write(question)
            let answer = try? descriptor.readLine(limit: 8192)
            if hidden || answer == nil { try descriptor.write("\n") }
            if Signals.isInterrupted { throw Failure.interrupted }
            return answer
        }
    }

    /// Runs `body` on the alternate screen, with keys delivered as they are pressed.
    public func withFullScreen(_ body: () throws -> Void) throws {
        let (enter, leave) = ("\u{1B}[?1049h\u{1B}[?25l", "\u{1B}[?25h\u{1B}[?1049l")
        try withModes(clearing: ECHO | ICANON) {
            ck_guard_screen(leave, enter)
            defer {
                ck_guard_screen("", "")
                try? descriptor.write(leave)
            }
            try descriptor.write(enter)
            try body()
        }
    }

    private func withModes<Value>(clearing flags: Int32, _ body: () throws -> Value) throws -> Value {
        guardModes()
        var original = termios()
        try checked { tcgetattr(descriptor.number, &original) }
        var changed = original
        changed.c_lflag &= ~tcflag_t(flags)
        return try Signals.catchingInterrupts {
            try checked { tcsetattr(descriptor.number, TCSANOW, &changed) }
            defer { tcsetattr(descriptor.number, TCSANOW, &original) }
            return try body()
        }
    }
}
