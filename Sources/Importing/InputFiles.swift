import Basics
import Interchange
import Platform
import VaultAccess

/// Opens the files that `add` and `import` are given.
package struct InputFiles {
    /// What `--file-passphrase-file` said.
    let passwordFile: String?
    var keyFile: String?
    package let host: Host

    package init(passwordFile: String?, keyFile: String? = nil, host: Host) {
        self.passwordFile = passwordFile
        self.keyFile = keyFile
        self.host = host
    }

    /// What a message calls it.
    package static func name(of path: String) -> String { path == "-" ? "the input" : path.sanitized }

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

    func source(_ bytes: [UInt8], called name: String, at path: String? = nil) -> Source {
        Source(bytes, path: path, aids: aids) { try passwords.attempt(asking: "Password of \(name.sanitized): ", $0) }
    }

    package func read(_ store: PasswordStore, into imported: inout ImportedEntries, progress: (_ done: Int) -> Void)
        throws
    {
        guard passwordFile != nil else {
            return try store.read(into: &imported, aids: aids, password: nil, progress: progress)
        }
        try passwords.attempt { try store.read(into: &imported, aids: aids, password: $0, progress: progress) }
    }

    private var passwords: Passphrases { Passphrases(forOtherFile: passwordFile, host: host) }

    private var aids: ImportAids {
        // gpg reads from a pipe, so it has to be told where its pinentry can ask.
        var environment = host.environment
        environment["GPG_TTY"] =
            [host.input, host.errors].lazy.compactMap(\.terminalPath).first ?? environment["GPG_TTY"]
        return ImportAids(environment: environment, keyFile: keyFile, isPasswordInFile: passwordFile != nil)
    }
}
