import Agent
import Session
import Terminal

/// Serves the keys that a shell's hook binds. The user's line comes on standard input.
///
/// It leaves the cursor where it was, and the hook shows its messages.
/// After success, the last line is `=` and the text to insert.
struct Hotkey: Command {
    static let about: About = About("hotkey", topic: nil, summary: "Do the job of a key in bash, zsh or fish")

    /// The rows kept free under the cursor, enough for three tries at the passphrase.
    private static let passphraseRows: Int = 8

    let keepsVaultOpen: Bool = true

    @Argument("JOB") private var jobName: String

    func run(_ call: Call) throws {
        guard let job = HookJob(rawValue: jobName), let terminal = call.host.terminal() else {
            throw Advice.notForUsers
        }
        let line = String(utf8: try call.host.input.readAll(limit: 1 << 24))

        // "Try again" belongs beside the question, and not among the messages that are shown afterwards.
        let session = call.session
        let console = Console(host: call.host, origin: .hotkey)
        session.console = console
        session.host.errors = terminal.descriptor
        defer { try? console.flush() }

        do {
            let text = try terminal.withoutSignals {
                try job == .code
                    ? code(for: line, with: session, on: terminal)
                    : collect(with: session, on: terminal, at: call.enteredAt)
            }
            session.settle()
            console.print("=\(text)")
        } catch let failure as Failure where failure == .interrupted {
            // A shell drops its line if a command dies of Ctrl-C.
            throw QuietExit(status: .failure)
        }
    }

    private func code(for line: String, with session: Session, on terminal: Terminal) throws -> String {
        let clipboard = line.trimmed.isEmpty ? try Delivery.clipboard(on: session.host) : nil
        let chooser = AccountChooser(session, codeTo: clipboard?.verb ?? "insert")
        guard chooser.hasPicker else {
            throw Failure(
                "the key needs a terminal that can redraw itself", remedy: "write $(checkem code ACCOUNT) instead")
        }

        let vault = try terminal.withRoomBelow(rows: Self.passphraseRows) { try session.open() }
        let (entry, typedAhead) = try chooser.pick(in: vault, mentionedIn: line)
        var inserted = ""
        try session.handOut(entry, as: .forPerson, to: clipboard ?? .caller { inserted = $0.text })
        return inserted + typedAhead
    }

    private func collect(with session: Session, on terminal: Terminal, at time: Moment) throws -> String {
        let call = Call(session: session, wantsJSON: false, enteredAt: time)
        if Collect.collectWhileLocked(call) { return "" }

        if (try? session.open(.noQuestions)) == nil {
            _ = try terminal.withRoomBelow(rows: Self.passphraseRows) { try session.open() }
        }
        try Collect().run(call)
        return ""
    }
}
