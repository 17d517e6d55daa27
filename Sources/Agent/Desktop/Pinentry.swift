/// Asks for a passphrase in a window, through one of GnuPG's pinentry programs and its Assuan protocol.
package struct Pinentry {
    package static let variable: String = "CHECKEM_PINENTRY"

    /// The pinentry program: a name on `PATH`, or a path.
    let program: String
    package let host: Host

    private static let greetingTimeout: Duration = .seconds(5)
    private static let outputLimit: Int = 1 << 16
    private static let answerTimeout: Duration = .minutes(2)

    package init(program: String, host: Host) {
        self.program = program
        self.host = host
    }

    /// Asks for a passphrase, and returns nil if nothing was typed.
    package func ask(_ question: String, isRetry: Bool) throws -> SecretBytes? {
        let commands = [
            "SETTITLE checkem", "SETDESC " + "checkem needs a passphrase.".percentEncoded,
            "SETPROMPT " + question.trimmed.percentEncoded,
        ]
        let script =
            commands + (isRetry ? ["SETERROR " + "That did not open it.".percentEncoded] : []) + [
                "GETPIN", "BYE",
            ]

        guard var pinentry = Program(program, environment: host.environment) else {
            throw refusal("cannot be run", "install a pinentry such as pinentry-gnome3, or run `checkem unlock` first")
        }
        pinentry.input = .bytes(SecretBytes(script.map { $0 + "\n" }.joined().utf8))
        pinentry.isDetached = true
        pinentry.timeLimit = Self.answerTimeout

        let late = refusal("gave no answer in time", "check that it can reach your display")
        let greeting = Deadline(in: Self.greetingTimeout)
        let replies = SecretBuffer()
        do {
            try pinentry.run { piece in
                replies.append(contentsOf: piece)
                guard replies.count < Self.outputLimit, replies.bytes.starts(with: "OK".utf8.prefix(replies.count))
                else {
                    throw impostor
                }
            } check: {
                if replies.count == 0, greeting.hasPassed { throw late }
            }
        } catch is Program.TimedOut {
            throw late
        }
        return try answer(in: replies.bytes)
    }

    private var impostor: Failure { refusal("is not a pinentry program", "name one in \(Self.variable)") }

    /// The passphrase in pinentry's replies.
    /// Each command gets `OK` or `ERR`, and the passphrase comes before its `OK`, in lines that start with `D`.
    private func answer(in replies: SecretBytes) throws -> SecretBytes? {
        guard !replies.isEmpty else { throw impostor }

        let passphrase = SecretBuffer()
        var lastError: String?

        for line in replies.split(whereSeparator: { $0 == .lineFeed || $0 == .carriageReturn }) {
            if line.starts(with: "D ".utf8) { passphrase.append(percentEncoded: line.dropFirst(2)) }
            if line.starts(with: "ERR ".utf8) {
                lastError = String(utf8: line).components(separatedBy: " ", atMost: 3).last
            }
        }

        if passphrase.count > 0 { return passphrase.bytes }
        guard let lastError else { return nil }
        throw refusal("gave no passphrase: \(lastError.sanitized)", "try again, or run `checkem unlock` in a terminal")
    }

    private func refusal(_ problem: String, _ remedy: String) -> Failure {
        Failure("\(program.sanitized) \(problem)", remedy: remedy, status: .passphrase)
    }
}

extension SecretBuffer {
    fileprivate func append(percentEncoded text: Slice<SecretBytes>) {
        var rest = text

        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "%"), let escaped = (try? BinaryText.hex.secretBytes(rest.prefix(2)))?.first {
                append(escaped)
                rest = rest.dropFirst(2)
            } else {
                append(byte)
            }
        }
    }
}
