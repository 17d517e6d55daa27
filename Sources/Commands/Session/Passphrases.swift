import Platform
import Text

/// Where a passphrase comes from: a file, else a command, else the terminal. Never an argument or a variable.
struct Passphrases {
    let host: Host
    /// The option that names the file, for messages.
    let option: String
    let file: String?
    var command: String?

    private static let lengthLimit: Int = 8192

    /// Whether a person will be asked, and so can have another go after a slip.
    var isTyped: Bool { file == nil && command == nil }

    func existing(asking question: String = "Passphrase: ") throws -> SecretBytes {
        if let file { return try checked(read(file), from: "the first line of \(file.harmless)") }
        if let command { return try checked(run(command), from: "the output of CHECKEM_PASSPHRASE_COMMAND") }
        guard let terminal = host.terminal() else {
            let unlock =
                option == "passphrase-file"
                ? "run `checkem unlock` in a terminal, set CHECKEM_PASSPHRASE_COMMAND, or " : ""
            throw Self.refusal(
                "a passphrase is needed, and there is no terminal to ask on", "\(unlock)give --\(option)")
        }
        // After a stray Enter the passphrase is typed next, and must not land in the user's shell.
        var answer = try terminal.askHidden(question, limit: Self.lengthLimit)
        if answer?.isEmpty == true {
            answer = try terminal.askHidden("It cannot be empty. " + question, limit: Self.lengthLimit)
        }
        return try checked(answer, from: "the passphrase")
    }

    /// A typed one is asked for twice, since a slip would lock the user out for good.
    func new(asking question: String = "New passphrase: ") throws -> SecretBytes {
        for _ in 0..<3 {
            let passphrase = try existing(asking: question)
            guard isTyped else { return passphrase }
            guard !passphrase.contains(0x0A) else {
                try host.errors.write("That was several lines. A passphrase is one.\n")
                continue
            }
            if passphrase.count < 10 {
                try host.errors.write("That is short enough to guess. Several words are far safer.\n")
            }
            if try existing(asking: "Once more: ").composed == passphrase.composed { return passphrase }
            try host.errors.write("Those two differ.\n")
        }
        throw Self.refusal("the passphrases did not match", "nothing was changed; try again")
    }

    /// Hands the passphrase to `open`. Someone typing has three tries.
    func attempt<Value>(asking question: String = "Passphrase: ", _ open: (SecretBytes) throws -> Value) throws -> Value
    {
        var triesLeft = isTyped ? 3 : 1
        while true {
            // A paste from a password manager can have notes below, as a file can.
            let passphrase = SecretBytes(try existing(asking: question).drop { $0 == 0x0A }.prefix { $0 != 0x0A })
            triesLeft -= 1
            do {
                return try open(passphrase)
            } catch  where triesLeft > 0 && Failure(reporting: error).status == .passphrase {
                try host.errors.write("That is not it. Try again.\n")
            }
        }
    }

    private func read(_ path: String) throws -> SecretBytes? {
        do {
            return try host.files.calls.open(path, for: .reading).readLine(limit: Self.lengthLimit)
        } catch {
            let failure = error.failure(to: "read the file given to --\(option)")
            throw Self.refusal(failure.problem, failure.remedy ?? "its first line should be the passphrase")
        }
    }

    private func run(_ command: String) throws -> SecretBytes? {
        // A pipe on standard input is meant for us, but gpg needs a terminal there to find its way to the user.
        let (child, output) = try Subprocess.reading(
            "/bin/sh", arguments: ["-c", command], environment: host.environment,
            input: host.input.isTerminal ? host.input : nil, errors: host.errors)
        let line = try? output.readLine(limit: Self.lengthLimit)
        let rest = SecretBuffer()
        while rest.count < 1 << 20, (try? rest.read(from: output)) ?? 0 > 0 {}
        if rest.count >= 1 << 20 { child.kill() }
        let status = (try? child.wait()) ?? -1
        guard status == 0 else {
            throw Self.refusal(
                "CHECKEM_PASSPHRASE_COMMAND failed with status \(status)", "run it by hand to see why, or unset it")
        }
        return line
    }

    private func checked(_ line: SecretBytes?, from source: String) throws -> SecretBytes {
        var line = line ?? SecretBytes([])
        // Windows editors put a mark in front, and may save as UTF-16.
        if line.starts(with: [0xEF, 0xBB, 0xBF]) {
            line = SecretBytes(line.dropFirst(3))
        } else if line.starts(with: [0xFF, 0xFE]) || line.starts(with: [0xFE, 0xFF]) {
            line = SecretBytes(String(fileContents: Array(line)).utf8.prefix { $0 != 0x0D })
        }
        guard !line.isEmpty else {
            throw Self.refusal("\(source) is empty", "a passphrase needs at least one character")
        }
        return line
    }

    private static func refusal(_ problem: String, _ remedy: String) -> Failure {
        Failure(problem, remedy: remedy, status: .passphrase)
    }
}
