import Agent
import Session
import Shell
import Terminal

/// The table of commands, as the shell runs it.
struct CommandsInShell: ShellCommands {
    /// The shell's session. Its `--passphrase-file` serves each line that has none.
    let session: Session
    /// Whether the shell has `--json`, which applies to each line.
    let wantsJSON: Bool

    /// Runs one line. A line that names another vault gets a session of its own.
    func run(_ words: [String], enteredAt: Moment) throws {
        let line = try parse(words)
        let host = session.host
        let path = line.globals.vault
        let isOwnVault = try path.map { try host.files.resolved($0) == session.file.path } ?? true
        let used =
            isOwnVault
            ? session : Session(vaultOption: path, lifetime: line.lifetime, host: host, console: session.console)

        let usualFile = used.passphraseFile
        used.passphraseFile = line.globals.passphraseFile ?? usualFile
        defer { used.passphraseFile = usualFile }
        try line.perform(Call(session: used, wantsJSON: wantsJSON || line.globals.wantsJSON, enteredAt: enteredAt))
    }

    func collectWhileLocked() -> Bool {
        Collect.collectThroughAgent(Call(session: session, wantsJSON: false, enteredAt: session.host.clock.now))
    }

    func namesCommand(_ words: [String]) -> Bool { CommandTable.commands.namesCommand(words) }

    func isCommandWord(_ word: String) -> Bool {
        CommandTable.commands.listed.contains { $0.about.words.contains(word) } || isSynonym(word)
    }

    var firstWords: [String] { CommandTable.commands.rows(under: []).map(\.about.name) }

    func isSynonym(_ word: String) -> Bool { UsualWords.meanings[word.lowercased()] != nil }

    func arguments(in words: [String]) -> [String]? { try? ParsedLine(words).arguments }

    func completion(after finished: [String], prefix: String, names: () -> Names) -> Completion {
        Completion(after: finished, prefix: prefix, names: names)
    }

    /// Parses a line. One that is no command may be the passphrase, typed too early, so the error quotes none of it.
    private func parse(_ words: [String]) throws(Failure) -> ParsedLine {
        do { return try ParsedLine(words) } catch {
            throw namesCommand(words) ? error : .usage("that is not a command", remedy: error.remedy)
        }
    }
}

extension ShellSession {
    /// A shell on the usual vault, locked.
    package convenience init(passphraseFile: String?, host: Host) {
        let console = Console(host: host, origin: .shell)
        let session = Session(vaultOption: nil, lifetime: .untilLocked, host: host, console: console)
        session.passphraseFile = passphraseFile
        self.init(session, commands: CommandsInShell(session: session, wantsJSON: false))
    }
}
