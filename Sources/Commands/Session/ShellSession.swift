import Drawing
import Failures
import Platform
import PromptAgent
import Text
import Time
import VaultStore

/// All that the shell's loop needs from the commands.
package final class ShellSession {
    struct Leave: Error {}

    private let session: Session
    private var announcer: Announcer
    private var nextUpkeep: Uptime
    package private(set) var hasLeft: Bool = false

    init(_ session: Session) {
        self.session = session
        announcer = Announcer(from: session.host.clock.now)
        nextUpkeep = session.host.clock.uptime + .minutes(1)
    }

    package var host: Host { session.host }
    package var canRedraw: Bool { session.console.display.canRedraw }
    package var prompt: String { (session.vault == nil ? "(locked) " : "") + "checkem> " }

    /// Runs a line. Blank lines and comments do nothing.
    package func run(_ line: String) -> ExitStatus {
        guard let first = line.trimmed.first, first != "#" else { return .success }
        let enteredAt = host.clock.now
        if let reason = session.lockIfDue() { session.console.note(reason) }
        defer {
            session.noteActivity()
            Subprocess.reapAbandoned()
            // `watch` shows its own GETs, and a long search may have outlasted some.
            announcer.skip(to: host.clock.now - .seconds(2))
        }
        return session.console.reporting {
            var words = try ShellWords(line, home: host.variable("HOME")).complete()
            if words.first == "checkem", words.count > 1 { words.removeFirst() }
            let invocation = try parse(words)
            let target = try session(forVault: invocation.options["vault"]?.last)
            do { try target.run(invocation, enteredAt: enteredAt) } catch is Leave { hasLeft = true }
        }
    }

    /// The shell's own session, unless the line names another vault.
    private func session(forVault path: String?) throws -> Session {
        guard let path, try host.files.resolved(path) != session.file().path else { return session }
        return Session(host: host, console: session.console, vaultOption: path)
    }

    /// Locks if that is due, and returns the line that says so.
    package func lockIfDue() -> String? {
        session.lockIfDue().map { session.console.display.render(Styled(" " + $0, .dim)) }
    }

    package func noteKeyPress() { session.noteActivity() }

    /// Call about once a second. Returns what has happened that the user should see.
    package func news() -> [String] {
        let display = session.console.display
        if let notice = lockIfDue() { return [notice] }
        do {
            try (session.vault as? OpenVault)?.refresh()
        } catch VaultError.keyChanged {
            session.lock()
            return [display.render(Styled(" Locked, because the passphrase has been changed.", .dim))]
        } catch {
            // The next command reports it.
        }
        guard let contents = session.vault?.contents else { return [] }
        Subprocess.reapAbandoned()
        if host.clock.uptime >= nextUpkeep, let vault = session.vault as? OpenVault, let agent = try? session.agent() {
            nextUpkeep = host.clock.uptime + .minutes(1)
            vault.catchUp()
            if (try? agent.status(revision: vault.revision))?.isFresh == false {
                try? agent.renewInBackground(key: vault.key)
            }
        }
        let lines = announcer.lines(at: host.clock.now, contents: contents, display: display).map(display.render)
        return contents.settings[.bell] ? lines.map { $0 + "\u{7}" } : lines
    }

    package func completion(after finished: [String], prefix: String) -> Completion {
        Completion(after: finished, prefix: prefix) { names }
    }

    package func isFitForHistory(_ line: String) -> Bool { HistoryFilter(host: host, names: names).allows(line) }

    private var names: Names { session.vault.map { Names($0.contents) } ?? Names() }

    /// A line that is no command at all may be the passphrase, typed too early, so none of it is repeated.
    private func parse(_ words: [String]) throws(Failure) -> Invocation {
        do {
            return try Invocation(words)
        } catch {
            guard !Invocation.namesCommand(words) else { throw error }
            throw .usage("that is not a command", remedy: error.remedy)
        }
    }
}
