import Vault

/// Where a recovery key comes from: a file, else the terminal. Unlike a passphrase, it may run over several lines.
package struct RecoveryKeyInput {
    package let host: Host
    /// The option that names the file, for messages.
    let option: String
    package let file: String?

    private static let lengthLimit: Int = 8192
    private static let tries: Int = 3

    package init(host: Host, option: String, file: String?) {
        self.host = host
        self.option = option
        self.file = file
    }

    /// Hands the key to `open`. Someone typing is told of each typo, and can try again.
    package func attempt<Value>(_ open: (RecoveryKey) throws -> Value) throws -> Value {
        if let file { return try open(RecoveryKey(typed: read(file))) }

        guard let terminal = host.terminal() else {
            throw Failure(
                "a recovery key is needed, and there is no terminal to ask on", remedy: "give --\(option)",
                status: .passphrase)
        }

        var triesLeft = Self.tries
        while true {
            guard let typed = try terminal.askHidden("checkem recovery key (hidden): ", limit: Self.lengthLimit) else {
                throw Failure("no recovery key was given", remedy: "nothing was changed", status: .passphrase)
            }
            triesLeft -= 1

            do {
                return try open(RecoveryKey(typed: typed))
            } catch  where Failure(reporting: error).status == .passphrase {
                guard triesLeft > 0 else {
                    try terminal.discardStrayTyping()
                    throw error
                }
                try host.errors.write(Failure(reporting: error).problem.capitalizedFirst + ". Try again.\n")
                try terminal.discardTypeAhead()
            }
        }
    }

    private func read(_ path: String) throws(Failure) -> SecretBytes {
        let text = SecretBuffer()

        do throws(SystemError) {
            let source = try host.files.calls.open(path, for: .reading)
            while try text.read(from: source) > 0 {
                guard text.count <= Self.lengthLimit else { throw .tooLarge }
            }
        } catch {
            let failure = error.failure(to: "read the file given to --\(option)")
            throw Failure(failure.problem, remedy: failure.remedy ?? "it should hold only the key", status: .passphrase)
        }
        return text.bytes
    }
}
