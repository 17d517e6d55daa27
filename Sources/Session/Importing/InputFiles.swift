import Formats
import Terminal

/// Opens the files that `add` and `import` are given.
package struct InputFiles {
    /// The path given to `--file-passphrase-file`.
    let passwordFile: String?
    var keyFile: String?
    package let host: Host
    /// The console on which to show that a file is being decrypted, which can take seconds.
    let console: Console?

    package init(passwordFile: String?, keyFile: String? = nil, host: Host, console: Console? = nil) {
        self.passwordFile = passwordFile
        self.keyFile = keyFile
        self.host = host
        self.console = console
    }

    /// What a message calls the file at a path.
    package static func name(of path: String) -> String { path == "-" ? "the input" : path.sanitized }

    /// What a message calls an argument that the user typed. A key or URI, given by mistake, is not repeated.
    package static func name(ofArgument path: String, on host: Host) -> String {
        mayBeKey(path, on: host) ? "an argument" : name(of: path)
    }

    static func mayBeKey(_ path: String, on host: Host) -> Bool {
        path.contains(text: "://")
            || (path.mayHoldSecret && !path.contains(text: ".") && host.files.status(path) == nil)
    }

    /// A file's contents, or standard input's for `-`.
    func source(at path: String) throws -> Source {
        if path == "-", let keyboard = Terminal(host.input) {
            let question = "Paste it, then press Ctrl-D (hidden): "
            let paste = try (host.terminal() ?? keyboard).askHidden(question, limit: Source.sizeLimit, until: .controlD)
            return source(paste.map(Array.init) ?? [], called: "the input")
        }

        do {
            let input = path == "-" ? host.input : try host.files.calls.open(path, for: .reading)
            let isFile = path != "-" && host.files.status(path)?.kind == .file
            let start = isFile ? try host.files.calls.read(input, at: 0, atMost: 512) : []
            let bytes =
                ImportFormat.isContainer(startingWith: start) ? start : try input.readAll(limit: Source.sizeLimit)
            return source(
                bytes, called: path == "-" ? "the input" : path.fileName, at: isFile ? host.files.resolved(path) : nil)
        } catch {
            throw error == .tooLarge ? ImportError.fileTooLarge.report : error.failure(to: "read it")
        }
    }

    /// The account in a file that holds one key or URI.
    package func account(inKeyFile path: String) throws(Failure) -> Account {
        do {
            guard let text = String(unicodeFile: try source(at: path).bytes) else { throw Failure.notUnicode("it") }
            return try AccountDraft(field: text.trimmed).validated()
        } catch {
            throw Failure(reporting: error).located(in: Self.name(ofArgument: path, on: host))
        }
    }

    /// Wraps bytes as a source. A `password` serves for every kind of file, so gpg then asks nobody.
    func source(_ bytes: [UInt8], called name: String, at path: String? = nil, password: FilePassword? = nil) -> Source
    {
        Source(bytes, path: path, aids: aids(hasPassword: password != nil)) { open in
            console?.progress(nil)

            try (password ?? FilePassword(else: passwords)).attempt(asking: "Password of \(name.sanitized): ") {
                attempt in
                console?.progress(Styled(" Decrypting \(name.sanitized)...", .dim))
                defer { console?.progress(nil) }
                try open(attempt)
            }
        }
    }

    package func read(_ store: PasswordStore, into imported: inout ImportedEntries, progress: (_ done: Int) -> Void)
        throws
    {
        guard passwordFile != nil else {
            return try store.read(into: &imported, aids: aids(), password: nil, progress: progress)
        }
        try passwords.attempt { try store.read(into: &imported, aids: aids(), password: $0, progress: progress) }
    }

    var passwords: Passphrases { Passphrases(forOtherFile: passwordFile, host: host) }

    private func aids(hasPassword: Bool = false) -> ImportContext {
        // gpg reads from a pipe, so it has to be told where its pinentry can ask.
        var environment = host.environment
        environment["GPG_TTY"] =
            [host.input, host.errors].lazy.compactMap(\.terminalPath).first ?? environment["GPG_TTY"]
        return ImportContext(
            environment: environment, keyFile: keyFile, isPasswordInFile: hasPassword || passwordFile != nil)
    }
}
