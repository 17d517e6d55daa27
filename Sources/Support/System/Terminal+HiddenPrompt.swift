import Glibc

extension Terminal {
    /// What ends an answer.
    package enum AnswerEnd: Sendable {
        /// Enter, unless more of a paste follows.
        case enter
        /// Enter, for an answer of one line. What follows it closely is taken in too, and never left for a shell.
        case firstLine
        case controlD
    }

    /// The shortest gap before a line end that marks it as pressed by a person, not pasted.
    private static let shortestKeyGap: Duration = .milliseconds(40)
    /// How long a paste with no marks may pause between its lines.
    private static let longestPastePause: Duration = .milliseconds(300)

    /// Asks for something that must not be seen, and takes all of a paste, however many lines it has.
    ///
    /// Returns nil on Ctrl-D with nothing typed, and throws `Failure.interrupted` on Ctrl-C.
    package func askHidden(_ question: String, limit: Int, until end: AnswerEnd = .enter) throws -> SecretBytes? {
        hideTyping()
        let answer = try withHiddenKeys {
            defer { try? descriptor.write("\n") }
            return try withPasteMarks {
                try descriptor.write(question)
                return try readAnswer(limit: limit, until: end)
            }
        }

        let bytes = answer.bytes
        guard !answer.isTooLong, bytes.count <= limit else {
            let size = limit >= 1 << 20 ? "\(limit >> 20) MiB" : "\(limit >> 10) KiB"
            throw Failure(
                "that is longer than the limit of \(size)", remedy: "none of it was used; check what you pasted")
        }
        return answer.isEmpty ? nil : bytes
    }

    /// Runs `body` with keys unseen, and delivered as they are pressed.
    package func withHiddenKeys<Value>(_ body: () throws -> Value) throws -> Value {
        try withModes(changing: Self.hideAndUnbuffer, body)
    }

    private static func hideAndUnbuffer(_ modes: inout termios) {
        modes.c_lflag &= ~tcflag_t(ECHO | ECHONL | ICANON)
        modes.c_iflag &= ~tcflag_t(ICRNL)
        withUnsafeMutableBytes(of: &modes.c_cc) { settings in
            settings[Int(VMIN)] = 1
            settings[Int(VTIME)] = 0
        }
    }

    private func readAnswer(limit: Int, until end: AnswerEnd) throws -> HiddenAnswer {
        var answer = HiddenAnswer(limit: limit)
        var burstEnd = Deadline(in: .zero)
        var pause: Deadline?
        var isAfterAnswer = false
        let arrival = SecretBuffer()

        while !answer.hasEnded {
            do {
                try descriptor.wait(until: pause)
            } catch .timedOut {
                break
            } catch {
                discardInput()
                throw Failure.interrupted
            }

            arrival.removeAll()
            // A terminal that has gone must not leave half a key as the answer.
            guard let count = try? arrival.read(from: descriptor), count > 0 else { return HiddenAnswer(limit: limit) }
            if isCancelling(arrival.bytes) { throw Failure.interrupted }
            isAfterAnswer = isAfterAnswer || (pause != nil && burstEnd.hasPassed)
            if isAfterAnswer { Self.keep(keysAfterAnswer: arrival.bytes) }
            for byte in arrival.bytes { answer.take(byte) }

            let wasKeyPress = arrival.count == 1 && burstEnd.hasPassed
            burstEnd = Deadline(in: Self.shortestKeyGap)
            let mayBeDone = end != .controlD && answer.endsWithLineEnd || (end == .firstLine && isAfterAnswer)
            pause =
                mayBeDone ? Deadline(in: wasKeyPress && answer.endsWithLineEnd ? .zero : Self.longestPastePause) : nil
        }
        return answer
    }

    /// Whether the bytes cancel a prompt that has signals off, as under a shell hook's key.
    ///
    /// Ctrl-C then comes as a byte, and Escape cancels as it does in the picker.
    func isCancelling(_ bytes: SecretBytes) -> Bool {
        var modes = termios()
        guard tcgetattr(descriptor.number, &modes) == 0, modes.c_lflag & tcflag_t(ISIG) == 0 else { return false }

        let isEscape =
            bytes.elementsEqual([0x1B]) && Poll.wait([Poll.Interest(descriptor)], for: Self.shortestKeyGap).isEmpty
        return isEscape || bytes.contains(0x03)
    }
}
