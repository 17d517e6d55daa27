import Basics
import CommandSyntax
import Drawing
import Game
import Platform
import PromptAgent
import VaultStore

/// One run of the shell, apart from how its lines are read.
package final class ShellSession {
    /// Thrown by `exit`.
    struct Leave: Error {}

    private static let housekeepingInterval: Duration = .minutes(1)

    let host: Host
    private let console: Console
    private let session: Session
    /// The shell's own `--passphrase-file`, which serves each line that has none.
    private let passphraseFile: String?
    /// Whether the shell has `--json`, which applies to each line.
    private let wantsJSON: Bool
    private var lookout: Lookout
    private var nextHousekeeping: Uptime
    private(set) var hasLeft: Bool = false

    init(_ session: Session, passphraseFile: String?, wantsJSON: Bool = false, host: Host) {
        self.wantsJSON = wantsJSON
        self.session = session
        self.passphraseFile = passphraseFile
        self.host = host
        console = Console(host: host, origin: .shell)
        lookout = Lookout(from: host.clock.now)
        nextHousekeeping = host.clock.uptime + Self.housekeepingInterval
    }

    /// A shell on the usual vault, locked.
    package convenience init(passphraseFile: String?, host: Host) {
        self.init(
            Session(vaultOption: nil, lifetime: .untilLocked, host: host), passphraseFile: passphraseFile, host: host)
    }

    var canRedraw: Bool { console.display.canRedraw }
    var prompt: String { (session.contents == nil ? "(locked) " : "") + "checkem> " }

    /// Runs a line. Blank lines and comments do nothing.
    package func run(_ line: String) -> ExitStatus {
        guard let first = line.trimmed.first, first != "#" else { return .success }

        let enteredAt = host.clock.now
        if let reason = session.lockIfDue() { console.note(reason) }
        defer {
            session.noteActivity()
            Subprocess.reapAbandoned()
            // `watch` shows its own GETs, and a long search may have outlasted some.
            lookout.skip(to: host.clock.now - .seconds(2))
        }

        return console.reporting {
            do { try perform(parse(line), enteredAt: enteredAt) } catch is Leave { hasLeft = true }
        }
    }

    func noteKeyPress() { session.noteActivity() }

    /// Locks if that is due, and returns the line that says so.
    func lockIfDue() -> String? { session.lockIfDue().map(notice) }

    /// Call about once a second. Returns what has happened that the user should see.
    func news() -> [String] {
        if let notice = lockIfDue() { return [notice] }
        // Any other trouble is for the next command to report.
        if (try? session.rereadOrLock()) == false {
            return [notice("Locked, because the passphrase has been changed.")]
        }
        guard let contents = session.contents else { return [] }

        Subprocess.reapAbandoned()
        let notices = syncIfDue().map { notice($0.problem.capitalizedFirst + ".") }

        let finds = contents.flagged(lookout.newGets(in: contents.game, at: host.clock.now))
        let lines = console.display.announcements(of: finds, in: contents.game).map(console.display.render)
        return notices + (contents.settings[.bell] ? lines.map { $0 + "\u{7}" } : lines)
    }

    /// Call about once a second while a pipe has no line. A script's log is told nothing, so nothing is merged.
    func waitQuietly() {
        if session.lockIfDue() == nil { _ = try? session.rereadOrLock() }
        Subprocess.reapAbandoned()
    }

    package func completion(after finished: [String], prefix: String) -> Completion {
        Completion(after: finished, prefix: prefix) { names }
    }

    package func isFitForHistory(_ line: String) -> Bool { HistoryFilter(host: host, names: names).allows(line) }

    private var names: Names { session.contents.map(Names.init) ?? Names() }

    private func notice(_ text: String) -> String { console.display.render(Styled(" " + text, .dim)) }

    private func syncIfDue() -> [Failure] {
        guard host.clock.uptime >= nextHousekeeping, case .open(let vault) = session.state,
            let place = try? session.place()
        else { return [] }

        nextHousekeeping = host.clock.uptime + Self.housekeepingInterval
        return session.housekeeping.catchUpQuietly(vault, agent: place.agent)
    }

    /// A line that is no command at all may be the passphrase, typed too early, so none of it is repeated.
    private func parse(_ line: String) throws(Failure) -> ParsedLine {
        var words = try ShellWords(line, home: host.variable("HOME")).complete()
        if words.first == "checkem", words.count > 1 { words.removeFirst() }

        do {
            return try ParsedLine(words)
        } catch {
            guard !CommandTable.commands.namesCommand(words) else { throw error }
            throw .usage("that is not a command", remedy: error.remedy)
        }
    }

    /// A line that names another vault gets a session of its own.
    private func perform(_ line: ParsedLine, enteredAt: Moment) throws {
        let path = line.globals.vault
        let isOwnVault = try path.map { try host.files.resolved($0) == session.place().file.path } ?? true

        let call = Call(
            host: host, console: console,
            session: isOwnVault ? session : Session(vaultOption: path, lifetime: line.lifetime, host: host),
            wantsJSON: wantsJSON || line.globals.wantsJSON,
            passphraseFile: line.globals.passphraseFile ?? (isOwnVault ? passphraseFile : nil), enteredAt: enteredAt)
        try call.perform(line)
    }
}
