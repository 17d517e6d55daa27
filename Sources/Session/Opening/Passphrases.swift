import Agent

/// Where a passphrase comes from: a file, else a command, else the terminal or pinentry.
/// Never an argument or a variable.
package struct Passphrases {
    package let host: Host
    /// The option that names the file, for messages.
    let option: String
    package let file: String?
    package var command: String?
    /// A passphrase that the caller has read already. It comes before the others.
    var given: SecretBytes?

    package static let otherFileOption: String = "file-passphrase-file"
    package static let newFileOption: String = "new-passphrase-file"
    package static let question: String = "checkem passphrase: "
    package static let lengthLimit: Int = 8192
    private static let outputLimit: Int = 1 << 20

    package init(host: Host, option: String, file: String?, command: String? = nil) {
        self.host = host
        self.option = option
        self.file = file
        self.command = command
    }

    /// Whether a person will be asked, and so can try again after a typo.
    package var isTyped: Bool { file == nil && command == nil }

    /// The terminal that is asked, if one is.
    private var terminal: Terminal? { isTyped && given == nil ? host.terminal() : nil }

    private func line(asking question: String, isRetry: Bool = false) throws -> SecretBytes {
        if let given { return given }
        if let file { return try checked(read(file), from: "the first line of \(file.sanitized)") }
        if let command { return try checked(run(command), from: "the output of CHECKEM_PASSPHRASE_COMMAND") }
        guard let terminal else {
            if let program = host.variable(Pinentry.variable) {
                let answer = try Pinentry(program: program, host: host).ask(question, isRetry: isRetry)
                return try checked(answer, from: "the passphrase")
            }

            let unlock =
                option == "passphrase-file"
                ? "run `checkem unlock` in a terminal, set CHECKEM_PASSPHRASE_COMMAND, or " : ""
            throw Self.refusal(
                "a passphrase is needed, and there is no terminal to ask on", "\(unlock)give --\(option)")
        }

        // After a stray Enter the passphrase is typed next, and must not land in the user's shell.
        var answer = try terminal.askHidden(question, limit: Self.lengthLimit, until: .firstLine)
        while answer?.isEmpty == true {
            answer = try terminal.askHidden(
                "It cannot be empty. " + question, limit: Self.lengthLimit, until: .firstLine)
        }
        return try checked(answer, from: "the passphrase")
    }

    /// Gets a new passphrase. A typed one is asked for twice, since a typo would lock the user out for good.
    package func new(asking question: String = "New " + question) throws -> SecretBytes {
        for _ in 0..<3 {
            let passphrase = try line(asking: question)
            guard isTyped else { return passphrase }
            guard !passphrase.contains(0x0A) else {
                try reject("A passphrase is one line, and that was several.")
                continue
            }

            if passphrase.count < 10 {
                try host.errors.write("That is short enough to guess. Several words are far safer.\n")
            }
            if try line(asking: "Once more: ").composed == passphrase.composed { return passphrase }
            try reject("They do not match.")
        }
        try terminal?.discardStrayTyping()
        throw Self.refusal("the passphrases did not match", "nothing was changed; try again")
    }

    /// Hands the passphrase to `open`. Someone typing has three tries.
    package func attempt<Value>(asking question: String = question, _ open: (SecretBytes) throws -> Value) throws
        -> Value
    {
        let tries = isTyped && given == nil ? 3 : 1
        var triesLeft = tries

        while true {
            let line = try line(asking: question, isRetry: triesLeft < tries)
            triesLeft -= 1
            do {
                // A paste from a password manager can have notes below, as a file can.
                return try open(SecretBytes(line.drop { $0 == .lineFeed }.prefix { $0 != .lineFeed }))
            } catch  where tries > 1 && Failure(reporting: error).status == .passphrase {
                guard triesLeft > 0 else {
                    try reject("That did not open it either.")
                    try terminal?.discardStrayTyping()
                    throw error
                }
                try reject("That did not open it. Try again.")
            }
        }
    }

    /// Gives the verdict on a try. What was typed ahead of it must not count towards the next.
    private func reject(_ verdict: String) throws {
        try host.errors.write(verdict + "\n")
        try terminal?.discardTypeAhead()
    }

    private func read(_ path: String) throws -> SecretBytes {
        do {
            return try Self.firstLine(of: host.files.calls.open(path, for: .reading))
        } catch {
            let failure = error.failure(to: "read the file given to --\(option)")
            throw Self.refusal(failure.problem, failure.remedy ?? "its first line should be the passphrase")
        }
    }

    private func run(_ command: String) throws -> SecretBytes? {
        // A pipe on standard input is meant for us, but gpg needs a terminal there to find its way to the user.
        var program = try Program.shell(command, environment: host.environment)
        program.input = host.input.isTerminal ? .inherited(host.input) : .none
        program.errors = .inherited(host.errors)

        let output = try? program.output(limit: Self.outputLimit)
        guard let output, output.status == 0 else {
            throw Self.refusal(
                "CHECKEM_PASSPHRASE_COMMAND failed with status \(output?.status ?? -1)",
                "run it by hand to see why, or unset it")
        }
        return try? Self.firstLine(of: Subprocess.input(SecretBytes(output.bytes.prefix(Self.lengthLimit + 2))))
    }

    /// The bytes of the first line, whatever their encoding, unless a byte order mark says that it is UTF-16.
    ///
    /// It reads no further, since what follows on a pipe may be meant for the command.
    private static func firstLine(of source: Descriptor) throws(SystemError) -> SecretBytes {
        let raw = SecretBuffer()
        var lineEnd: [UInt8] = [.lineFeed]
        while raw.count % lineEnd.count != 0 || !raw.removeSuffix(lineEnd) {
            guard raw.count <= lengthLimit else { throw .tooLarge }
            try source.wait(until: nil)
            guard try raw.read(from: source, atMost: 1) > 0 else { break }
            if raw.count == 2, raw.bytes.elementsEqual([0xFF, 0xFE]) { lineEnd = [.lineFeed, 0] }
            if raw.count == 2, raw.bytes.elementsEqual([0xFE, 0xFF]) { lineEnd = [0, .lineFeed] }
        }

        var line = lineEnd.count == 1 ? raw.bytes[...] : SecretBytes(String(fileContents: Array(raw.bytes)).utf8)[...]
        if line.starts(with: [0xEF, 0xBB, 0xBF]) { line = line.dropFirst(3) }
        return SecretBytes(line.last == .carriageReturn ? line.dropLast() : line)
    }

    private func checked(_ line: SecretBytes?, from source: String) throws -> SecretBytes {
        guard let line, !line.isEmpty else {
            throw Self.refusal("\(source) is empty", "a passphrase needs at least one character")
        }
        return line
    }

    private static func refusal(_ problem: String, _ remedy: String) -> Failure {
        Failure(problem, remedy: remedy, status: .passphrase)
    }
}

extension Passphrases {
    /// The source of the passphrase for an export or another machine's file. `path` is from `--file-passphrase-file`.
    package init(forOtherFile path: String?, host: Host) {
        self.init(host: host, option: Self.otherFileOption, file: path)
    }
}
