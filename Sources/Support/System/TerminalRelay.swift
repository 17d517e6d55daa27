import CPlatform
import Glibc

/// A pseudo-terminal that stands in for the user's terminal: output, keys, modes and size pass between the two.
package final class TerminalRelay {
    /// How often to look for what nothing announces: a change of modes, or a running job's return to the foreground.
    private static let lookingInterval: Duration = .milliseconds(100)
    private static let pieceSize: Int = 65_536

    /// The terminal that the command gets.
    package let inner: Descriptor
    /// Whether the last key was Ctrl-C.
    package private(set) var wasInterrupted: Bool = false

    private let outer: Descriptor
    private let terminal: Terminal?
    /// The user's terminal again, for reads that never block. Nil once it has hung up.
    private var keyboard: Descriptor?
    /// Whether other programs of a pipeline use the terminal too.
    private let isShared: Bool
    private let firstModes: termios
    /// The user's modes, while the command has the keyboard.
    private var savedModes: termios?
    private var unsentKeys: ArraySlice<UInt8> = []
    /// What the pseudo-terminal will echo of a line that the user's terminal has echoed already.
    private var doubledEcho: ArraySlice<UInt8> = []

    package init(for host: Host) throws(SystemError) {
        var far: Int32 = -1
        outer = Descriptor(owning: try checked { ck_open_pseudo_terminal(&far) })
        inner = Descriptor(owning: far)
        terminal = host.terminal()
        keyboard = host.terminal()?.descriptor
        isShared = host.input.isPipe || host.output.isPipe

        // In the background, or beside a pager, the present modes may be another program's.
        if let terminal, terminal.isOurs, !isShared || terminal.descriptor.modes.readsLines {
            inner.modes = terminal.descriptor.modes
        }
        firstModes = inner.modes
        if let keyboard { _ = fcntl(keyboard.number, F_SETFL, O_NONBLOCK) }
        terminal?.guardModes()
        copySize()
    }

    package var hasUser: Bool { keyboard != nil }

    /// Whether the command has turned off echo, as for a password.
    package var hidesTyping: Bool { inner.modes.c_lflag & tcflag_t(ECHO) == 0 }

    package var interests: [Poll.Interest] {
        guard unsentKeys.isEmpty else { return [Poll.Interest(outer), Poll.Interest(outer, toWrite: true)] }
        guard let keyboard, savedModes != nil || (terminal?.isOurs == true && keyboard.modes.readsLines) else {
            return [Poll.Interest(outer)]
        }
        return [Poll.Interest(outer), Poll.Interest(keyboard)]
    }

    /// How long to wait for `interests` before calling `followModes` again.
    package var timeout: Duration? { hasUser && (isShared || savedModes == nil) ? Self.lookingInterval : nil }

    /// Gives the command every key as it is pressed. In a pipeline it gets them only while it has changed its modes,
    /// and whole lines otherwise, so that a pager keeps its keys and `wc` its line ends.
    package func followModes() {
        guard let terminal, hasUser, isShared || savedModes == nil else { return }
        guard terminal.isOurs, !isShared || !inner.modes.readsLines else { return release() }

        let usual = savedModes ?? terminal.descriptor.modes
        var raw = usual
        cfmakeraw(&raw)
        if isShared { raw.c_oflag = inner.modes.c_oflag }
        terminal.descriptor.modes = raw
        savedModes = usual
        copySize()
    }

    /// Gives the user's terminal its modes back, until `followModes` is next called.
    package func release() {
        guard let modes = savedModes.take(), let terminal, terminal.isOurs else { return }
        terminal.descriptor.modes = modes
    }

    /// Shows the last of the output, and leaves the terminal as the command left its own, as `stty` needs.
    package func finish() {
        // A child that has been left running may write for ever.
        for _ in 0..<64 where showOutput().isEmpty { break }
        if savedModes != nil, !isShared, !inner.modes.hasFlags(of: firstModes) { savedModes = inner.modes }
        release()
    }

    package func copySize() { if let terminal { ck_copy_window_size(terminal.descriptor.number, outer.number) } }

    /// Shows what the command has written, if anything, and returns it.
    @discardableResult
    package func showOutput() -> [UInt8] {
        guard let output = try? outer.read(atMost: Self.pieceSize) else { return [] }
        // Before a password's prompt is seen, echo has to be off.
        followModes()
        let echoCount = zip(output, doubledEcho).prefix { $0 == $1 }.count
        doubledEcho = echoCount == output.count ? doubledEcho.dropFirst(echoCount) : []
        try? terminal?.descriptor.write(output.dropFirst(echoCount))
        return output
    }

    /// Passes on what the user has typed, if the keyboard is among the `ready` descriptors, and returns it.
    package func passKeys(ready: [Int32]) -> [UInt8] {
        var keys: [UInt8] = []
        if let keyboard, ready.contains(keyboard.number) {
            do { keys = try readKeys(from: keyboard) } catch { if error != .wouldBlock { self.keyboard = nil } }
        }
        if let last = keys.last { wasInterrupted = last == firstModes.character(VINTR) }
        type(keys)
        return keys
    }

    /// Sends keys to the command. What it has no room for waits.
    package func type(_ keys: some Sequence<UInt8>) {
        unsentKeys += keys
        guard !unsentKeys.isEmpty, let count = try? outer.writeSome(unsentKeys, from: 0) else { return }
        unsentKeys = count == unsentKeys.count ? [] : unsentKeys.dropFirst(count)
    }

    private func readKeys(from keyboard: Descriptor) throws(SystemError) -> [UInt8] {
        let keys = try keyboard.read(atMost: 4096)
        guard keyboard.isTerminal else { throw .inputOutput }
        guard savedModes == nil else { return keys }

        // This is a line that the terminal has edited. Only Ctrl-D ends one without a line feed.
        let isWhole = keys.last == .lineFeed
        doubledEcho += isWhole ? keys.dropLast() + [.carriageReturn, .lineFeed] : keys
        return isWhole ? keys : keys + [firstModes.character(VEOF)]
    }
}

extension Descriptor {
    fileprivate var modes: termios {
        get {
            var modes = termios()
            tcgetattr(number, &modes)
            return modes
        }
        set {
            var modes = newValue
            tcsetattr(number, TCSANOW, &modes)
        }
    }

    /// Whether it is a pipe, which some shells make from a socket.
    fileprivate var isPipe: Bool {
        var status = stat()
        return fstat(number, &status) == 0 && [S_IFIFO, S_IFSOCK].contains(status.st_mode & S_IFMT)
    }
}

extension termios {
    /// Whether the terminal edits and echoes a line before a program gets it, as it does by default.
    fileprivate var readsLines: Bool { c_lflag & tcflag_t(ICANON | ECHO) == tcflag_t(ICANON | ECHO) }

    fileprivate func hasFlags(of other: termios) -> Bool {
        (c_iflag, c_oflag, c_lflag) == (other.c_iflag, other.c_oflag, other.c_lflag)
    }

    fileprivate func character(_ index: Int32) -> UInt8 { withUnsafeBytes(of: c_cc) { $0[Int(index)] } }
}
