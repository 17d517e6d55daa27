import CPlatform
import Glibc

/// A terminal whose modes are restored however the process ends.
package struct Terminal: Sendable {
    /// The escapes that start a list. They hide the cursor, and bracket pastes so that a pasted line end is not Enter.
    private static let enterList: String = "\u{1B}[?25l" + PasteMarks.turnOn
    private static let leaveList: String = PasteMarks.turnOff + "\u{1B}[?25h"

    /// Erases the screen and homes the cursor. Terminals put what the usual escapes erase into the scrollback.
    package static let eraseScreen: String = "\u{1B}[H\u{1B}[2K\u{1B}[C\u{1B}[J\u{1B}[H"

    package let descriptor: Descriptor

    package init?(_ descriptor: Descriptor) {
        guard descriptor.isTerminal else { return nil }
        self.descriptor = descriptor
    }

    /// The user's terminal, even when the standard streams are redirected.
    package static func controlling() -> Terminal? {
        let number = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NOCTTY)
        return number < 0 ? nil : Terminal(Descriptor(owning: number))
    }

    package var size: (columns: Int, rows: Int) {
        var columns: Int32 = 0
        var rows: Int32 = 0
        guard ck_window_size(descriptor.number, &columns, &rows) == 0, columns > 0, rows > 0 else { return (80, 24) }
        return (Int(columns), Int(rows))
    }

    /// Whether this process is in the foreground. A background job would be stopped for changing the modes.
    package var isOurs: Bool { tcgetpgrp(descriptor.number) == getpgrp() }

    /// Saves the terminal's modes, so that a fatal signal or Ctrl-Z restores them. Call it before changing them.
    package func guardModes() { ck_guard_terminal(descriptor.number) }

    /// Asks for a line that may be seen. Returns nil on Ctrl-D, and throws `Failure.interrupted` on Ctrl-C.
    package func ask(_ question: String) throws -> String? {
        Self.showTyping()
        return try withModes(changing: { _ in }) {
            try descriptor.write(question)
            let answer = try? descriptor.readLine(limit: 8192)
            if answer == nil { try descriptor.write("\n") }
            if Signals.isInterrupted { throw Failure.interrupted }
            return answer.map { String(decoding: $0, as: UTF8.self) }
        }
    }

    /// Runs `body` with pastes marked, on a terminal that can be asked to mark them.
    ///
    /// With `erasingRest`, whatever was drawn after the cursor goes when it ends or is suspended.
    package func withPasteMarks<Value>(erasingRest: Bool = false, _ body: () throws -> Value) rethrows -> Value {
        guard let kind = getenv("TERM"), !["", "dumb"].contains(String(cString: kind)) else { return try body() }
        return try withEscapes(
            enter: PasteMarks.turnOn, leave: PasteMarks.turnOff + (erasingRest ? "\u{1B}[J" : ""), body)
    }

    /// Runs `body` with typing unseen. What is typed is kept for whoever reads next.
    package func withoutEcho<Value>(keysAsPressed: Bool = false, _ body: () throws -> Value) throws -> Value {
        guard isOurs else { return try body() }
        return try withModes(changing: { $0.c_lflag &= ~tcflag_t(keysAsPressed ? ECHO | ICANON : ECHO) }, body)
    }

    /// Runs `body` on a screen of its own, with keys delivered as they are pressed. Nothing drawn there stays.
    ///
    /// Not every terminal has an alternate screen, so the old lines are also scrolled away, and the new ones erased.
    package func withFullScreen<Value>(_ body: () throws -> Value) throws -> Value {
        let enter = "\u{1B}[?1049h" + String(repeating: "\n", count: size.rows) + Self.enterList
        return try withModes(changing: { $0.c_lflag &= ~tcflag_t(ECHO | ICANON) }) {
            try withEscapes(enter: enter, leave: Self.eraseScreen + Self.leaveList + "\u{1B}[?1049l", body)
        }
    }

    /// Runs `body`, which draws only on the cursor's row, with keys delivered as they are pressed.
    /// That row is then erased, in a way that any terminal follows.
    package func withOneRow<Value>(_ body: () throws -> Value) throws -> Value {
        try withModes(changing: { $0.c_lflag &= ~tcflag_t(ECHO | ICANON) }) {
            try withEscapes(enter: "", leave: eraseRow, body)
        }
    }

    package var eraseRow: String { "\r" + String(repeating: " ", count: size.columns - 1) + "\r" }

    /// Sets a text that is written, once, if a signal ends or suspends the process.
    package func writeOnSignal(_ text: String) { ck_guard_drawing(text) }

    package func discardInput() { tcflush(descriptor.number, TCIFLUSH) }

    /// Runs `body`, which draws under the cursor's row, with keys delivered as they are pressed.
    /// Those rows are then erased.
    package func withRowsBelow<Value>(_ body: () throws -> Value) throws -> Value {
        let eraseBelow = "\u{1B}D\u{1B}[A\u{1B}7\r\n\u{1B}[J\u{1B}8"
        return try withModes(changing: { $0.c_lflag &= ~tcflag_t(ECHO | ICANON) }) {
            try withEscapes(enter: Self.enterList, leave: eraseBelow + Self.leaveList, body)
        }
    }

    /// Runs `body` with Ctrl-C and Ctrl-Z as plain keys, since their signals would also reach the shell that is
    /// waiting.
    package func withoutSignals<Value>(_ body: () throws -> Value) throws -> Value {
        try withModes(changing: { $0.c_lflag &= ~tcflag_t(ECHO | ICANON | ISIG) }, body)
    }

    /// Runs `body`, which may print that many lines, under the cursor's row.
    /// They are then erased, and the cursor is back.
    package func withRoomBelow<Value>(rows: Int, _ body: () throws -> Value) throws -> Value {
        let count = max(1, min(rows, size.rows - 1))
        try descriptor.write(String(repeating: "\u{1B}D", count: count) + "\u{1B}[\(count)A\u{1B}7\r\n\u{1B}[J")
        defer { try? descriptor.write("\u{1B}8\r\n\u{1B}[J\u{1B}8") }
        return try body()
    }

    /// Runs `body` between two escape sequences. `leave` is also written if a signal ends or suspends the process.
    private func withEscapes<Value>(enter: String, leave: String, _ body: () throws -> Value) rethrows -> Value {
        ck_guard_screen(leave, enter)
        try? descriptor.write(enter)

        defer {
            ck_guard_screen("", "")
            try? descriptor.write(leave)
        }
        return try body()
    }

    func withModes<Value>(changing change: (inout termios) -> Void, _ body: () throws -> Value) throws -> Value {
        guardModes()
        var original = termios()
        try checked { tcgetattr(descriptor.number, &original) }
        var changed = original
        change(&changed)

        return try Signals.catchingInterrupts {
            try checked { tcsetattr(descriptor.number, TCSANOW, &changed) }
            defer { tcsetattr(descriptor.number, TCSANOW, &original) }
            return try body()
        }
    }
}

/// Bracketed paste: once asked, a terminal puts a mark before and after whatever is pasted.
package enum PasteMarks {
    package static let turnOn: String = "\u{1B}[?2004h"
    package static let turnOff: String = "\u{1B}[?2004l"
    package static let start: [UInt8] = Array("\u{1B}[200~".utf8)
    package static let end: [UInt8] = Array("\u{1B}[201~".utf8)
}
