import Glibc
import Synchronization

// What is typed between hidden prompts, and after the last. People type a passphrase early, late and twice.
extension Terminal {
    /// The terminal whose echo `hideTyping` has turned off.
    private static let hidden: Mutex<Terminal?> = Mutex(nil)

    private static let keysAfterAnswer: Mutex<SecretBytes?> = Mutex(nil)

    /// Turns echo off until `showTyping`, so that it stays off while a passphrase is being checked.
    package func hideTyping() {
        guardModes()
        if setEcho(false) { Self.hidden.withLock { $0 = self } }
    }

    /// Undoes `hideTyping`. It is called before a question whose answer may be seen, and when a command ends.
    package static func showTyping() {
        _ = takeKeysAfterAnswer()
        _ = hidden.withLock { $0.take() }?.setEcho(true)
    }

    /// What was typed while a hidden prompt was still waiting for more of a paste, up to any control character.
    ///
    /// Only a picker may have it. It could be a later line of the paste, which must not reach a shell.
    package static func takeKeysAfterAnswer() -> String {
        let keys = keysAfterAnswer.withLock { $0.take() }
        return String(utf8: keys?.prefix { $0 >= 0x20 && $0 != 0x7F }.map { $0 } ?? [])
    }

    static func keep(keysAfterAnswer keys: SecretBytes) {
        keysAfterAnswer.withLock { $0 = SecretBytes([$0 ?? SecretBytes([]), keys].joined().prefix(200).map { $0 }) }
    }

    /// Throws away what has been typed ahead, with the rest of a line that is still being typed.
    package func discardTypeAhead() throws { try discardTyping(after: .zero, pause: .milliseconds(700)) }

    /// Throws away what is typed until the keyboard has been quiet for a while.
    ///
    /// After the last try, someone who is not looking types the passphrase once more, and their shell would run it.
    package func discardStrayTyping() throws { try discardTyping(after: .seconds(2), pause: .seconds(2)) }

    /// Waits `lineGap` for each line to start, and `pause` for each key within one.
    private func discardTyping(after lineGap: Duration, pause: Duration) throws {
        _ = Self.takeKeysAfterAnswer()
        try withHiddenKeys {
            let keys = SecretBuffer()
            var patience = lineGap
            while !Poll.wait([Poll.Interest(descriptor)], for: patience).isEmpty {
                keys.removeAll()
                guard try keys.read(from: descriptor) > 0 else { return }
                if isCancelling(keys.bytes) { throw Failure.interrupted }
                patience = keys.last == .carriageReturn || keys.last == .lineFeed ? lineGap : pause
            }
            if Signals.isInterrupted { throw Failure.interrupted }
        }
    }

    /// Returns whether that changed anything.
    private func setEcho(_ isOn: Bool) -> Bool {
        var modes = termios()
        guard tcgetattr(descriptor.number, &modes) == 0, (modes.c_lflag & tcflag_t(ECHO) != 0) != isOn else {
            return false
        }
        modes.c_lflag ^= tcflag_t(ECHO)
        return tcsetattr(descriptor.number, TCSANOW, &modes) == 0
    }
}
