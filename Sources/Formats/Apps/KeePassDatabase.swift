extension ImportFormat {
    static let keePassDatabase: ImportFormat = ImportFormat(
        name: "KeePass", role: .store, recognises: { $0.bytes.starts(with: [0x03, 0xD9, 0xA2, 0x9A]) }
    ) { source, imported in
        try KeePassCommand(opening: source).document().add(to: &imported)
    }
}

/// Opens a `.kdbx` file through keepassxc-cli. The plaintext goes down a pipe, and never to the disk.
private struct KeePassCommand {
    /// How long keepassxc-cli may take. The file chooses its own key derivation, which only that program can see.
    private static let timeLimit: Duration = .seconds(120)

    private let source: Source
    private let program: Program
    private let path: String

    init(opening source: Source) throws {
        guard let path = source.path else {
            throw ImportError.otherKind(
                "a KeePass database, which only opens from a file of its own", remedy: "give the path of the .kdbx file"
            )
        }
        self.source = source
        self.path = path
        program = try Self.find(in: source.aids.environment)
    }

    /// Finds keepassxc-cli. The snap has another name for the program, and the flatpak has none on the `PATH`.
    private static func find(in environment: [String: String]) throws -> Program {
        if let snap = Program("keepassxc.cli", environment: environment) { return snap }

        let app = "org.keepassxc.KeePassXC"
        if Program("keepassxc-cli", environment: environment) == nil,
            var flatpak = Program("flatpak", ["info", app], environment: environment), try flatpak.run().status == 0
        {
            flatpak.arguments = ["run", "--command=keepassxc-cli", app]
            return flatpak
        }
        return try Program(
            "keepassxc-cli", environment: environment, neededTo: "open a KeePass database", package: "keepassxc")
    }

    func document() throws -> KeePassXML {
        // Beside a key file there may be no password, or an empty one. The user can give neither, so both are tried.
        for password in source.aids.keyFile == nil ? [] : [nil, SecretBytes([])] {
            do {
                return try source.decryptWithoutPassword { try export(password: password) }
            } catch  where Failure(reporting: error).status == .passphrase {}
        }
        return try source.decrypt(export)
    }

    private func export(password: SecretBytes?) throws -> KeePassXML {
        let keyOptions = source.aids.keyFile.map { ["--key-file", $0] } ?? []
        let passwordOptions = password == nil ? ["--no-password"] : []
        var export = program
        export.arguments += ["export", "--format", "xml"] + keyOptions + passwordOptions + ["--", path]
        export.environment = environment
        export.input = password.map { .bytes(SecretBytes(Array($0) + [.lineFeed])) } ?? .none
        export.errors = .kept
        export.timeLimit = Self.timeLimit

        let document = KeePassXML()
        let reader = try XMLReader(for: document)
        do {
            let ending = try export.run { try reader.read(Array($0)) }
            guard ending.status == 0 else { throw failure(ending) }
        } catch is Program.TimedOut {
            throw ImportError.tooCostly
        }

        try reader.finish()
        return document
    }

    /// The environment for keepassxc-cli. The password has to be read as UTF-8, and the messages come in English. The
    /// user's settings, which could choose another language, are neither read nor written: no file can have that path.
    private var environment: [String: String] {
        let nowhere = "/dev/null/keepassxc.ini"
        let changes = ["LC_ALL": "C.UTF-8", "LANGUAGE": "en", "KPXC_CONFIG": nowhere, "KPXC_CONFIG_LOCAL": nowhere]
        return source.aids.environment.merging(changes) { $1 }
    }

    private func failure(_ ending: Program.Ending) -> Failure {
        let says = { (words: String) in ending.messages.first { $0.contains(text: words) } }

        if says("Invalid credentials") != nil || says("Wrong key") != nil {
            let hasKeyFile = source.aids.keyFile != nil
            return Failure(
                hasKeyFile ? "wrong password or key file" : "wrong password, or a key file is needed too",
                remedy: hasKeyFile
                    ? "they are the database's own, not your vault's"
                    : "it is the database's own, not your vault's; give a key file with --key-file",
                status: .passphrase)
        }
        if let line = says("Failed to load key file") {
            return Failure("keepassxc-cli says: \(line.sanitized)", remedy: "check the path given to --key-file")
        }

        let reason = says("Error while reading")?.cut(at: ": ")?.after ?? ending.messages.last { !$0.trimmed.isEmpty }
        return Failure(
            "keepassxc-cli cannot read it, so it may be damaged or cut short: "
                + (reason?.sanitized ?? "status \(ending.status)"),
            remedy: "see whether KeePassXC opens it, or copy it again")
    }
}
