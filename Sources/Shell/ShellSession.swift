import Game
import Session
import Terminal
import Vault

/// One run of the shell, apart from how its lines are read.
package final class ShellSession {
    /// Thrown by `exit`.
    package struct Leave: Error {
        package init() {}
    }

    static let prompt: String = "checkem> "
    private static let syncInterval: Duration = .minutes(1)

    package let host: Host
    private let console: Console
    package let session: Session
    let commands: any ShellCommands
    /// The time up to which GETs need no announcing. Only those that start later are announced.
    private var announcedThrough: Moment
    private var nextSync: Uptime
    private var latestView: KeystrokeIndex = KeystrokeIndex(nil)
    private(set) var hasLeft: Bool = false

    package init(_ session: Session, commands: any ShellCommands) {
        self.session = session
        host = session.host
        console = session.console
        self.commands = commands
        announcedThrough = host.clock.now
        nextSync = host.clock.uptime + Self.syncInterval
    }

    /// Why the shell has just locked, until the locked prompt has said so.
    var lockNotices: [String] = []

    var display: Display { console.display }
    package var isLocked: Bool { session.contents == nil }

    /// Runs a line as a command. Blank lines and comments do nothing.
    package func run(_ line: String) -> ExitStatus {
        guard !line.isBlankOrComment else { return .success }
        return perform { try commands.run(try words(of: line), enteredAt: $0) }
    }

    func words(of line: String) throws(Failure) -> [String] {
        try ShellWords(line, home: host.variable("HOME")).complete().withoutProgramName
    }

    /// Does the work of one line, which is told when the line was entered, and reports its failure.
    func perform(_ work: (Moment) throws -> Void) -> ExitStatus {
        let enteredAt = host.clock.now
        if let reason = session.lockIfDue() { console.note(reason) }
        defer {
            session.noteActivity()
            Subprocess.reapAbandoned()
            // `watch` shows its own GETs, and a long search may have outlasted some.
            announcedThrough = max(announcedThrough, host.clock.now - .seconds(2))
        }

        return console.reporting {
            do { try work(enteredAt) } catch is Leave { hasLeft = true }
        }
    }

    /// What has happened that the user should see. Call it on waking.
    func news() -> [String] {
        if let reason = session.lockIfDue() { return [notice(reason)] }
        // Any other trouble is for the next command to report.
        if (try? session.rereadOrLock()) == false {
            return [notice("Locked, because the passphrase has been changed.")]
        }
        guard let contents = session.contents else { return [] }

        Subprocess.reapAbandoned()
        let notices = syncIfDue().map(notice)

        let now = host.clock.now
        let finds = flaggedGets(at: now)?.live(at: now).filter { $0.code.start > announcedThrough } ?? []
        announcedThrough = now

        let lines = console.display.announcements(of: finds, in: contents.game).map(console.display.render)
        return notices + (contents.settings[.bell] ? lines.map { $0 + "\u{7}" } : lines)
    }

    /// What counts down at the right of the line: a flagged GET, or else the code that was last copied.
    var status: Styled? {
        let now = host.clock.now
        if let find = flaggedGets(at: now)?.shown(at: now), let contents = session.contents {
            return display.status(of: find, in: contents.game, at: now, isDiscreet: contents.settings[.discreet])
        }
        return session.copied.flatMap { $0.code.span.contains(now) ? display.status(of: $0.code, at: now) : nil }
    }

    /// When there may next be news. Nil if the shell has to look each second, since nothing would tell it of a `lock`.
    var sleepPlan: Sleeper.Plan? {
        let stored = session.vault as? OpenVault
        guard stored == nil || session.lockInterest != nil else { return nil }

        let times = [session.idleDeadline, stored?.syncFolder == nil ? nil : nextSync]
        return Sleeper.Plan(
            time: flaggedGets(at: host.clock.now)?.span.upperBound, uptime: times.compactMap { $0 }.min(),
            folder: stored?.file.path.folder)
    }

    /// Locks or rereads the vault if need be.
    /// Call it about once a second while a pipe has no line. A script's log is told nothing, so nothing is merged.
    func waitQuietly() {
        if session.lockIfDue() == nil { _ = try? session.rereadOrLock() }
        Subprocess.reapAbandoned()
    }

    var vault: KeystrokeIndex {
        updateView()
        return latestView
    }

    var completer: Completer { Completer(host: host, commands: commands, vault: vault) }

    /// The words that Tab offers at the end of a line.
    package func completions(of line: String) -> [String] {
        completer.completion(of: EditedLine(line)).choices.map(\.word)
    }

    package func isFitForHistory(_ line: String) -> Bool {
        HistoryFilter(host: host, known: knownWords, commands: commands).allows(line)
    }

    var knownWords: KnownWords { KnownWords(files: host.files, names: vault.names, commands: commands) }

    var nearMiss: NearMiss { NearMiss(commands: commands, accounts: vault.accounts, known: knownWords) }

    func interpret(_ line: String) -> TypedLine {
        TypedLine(line, home: host.variable("HOME"), commands: commands, accounts: vault.accounts)
    }

    func notice(_ text: String) -> String { console.display.render(Styled(" " + text, .dim)) }

    private func updateView() {
        guard latestView.revision != session.vault?.revision else { return }
        latestView = KeystrokeIndex(session.vault)

        // An edit may have shown that code to be wrong.
        let generators = latestView.accounts.entries.map(\.generator)
        if let copied = session.copied, !generators.contains(copied.generator) { session.copied = nil }
    }

    private func flaggedGets(at now: Moment) -> FlaggedGets? {
        updateView()
        return latestView.flaggedGets(at: now)
    }

    private func syncIfDue() -> [String] {
        guard host.clock.uptime >= nextSync else { return [] }

        nextSync = host.clock.uptime + Self.syncInterval
        return session.syncQuietly()
    }
}
