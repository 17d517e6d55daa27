import Agent
import Session
import Support
import Terminal
import Vault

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
        var host = call.host
        host.errors = terminal.descriptor
        let console = Console(host: call.host, origin: .hotkey)
        let access = VaultAccess(
            host: host, console: console, session: call.vault.session, passphraseFile: call.vault.passphraseFile)
        defer { try? console.flush() }

        do {
            let text = try terminal.withoutSignals {
                try job == .code
                    ? code(for: line, with: access, on: terminal)
                    : collect(with: access, on: terminal, at: call.enteredAt)
            }
            access.tellOfNewKeys()
            access.refreshAgent()
            console.print("=\(text)")
        } catch let failure as Failure where failure == .interrupted {
            // A shell drops its line if a command dies of Ctrl-C.
            throw QuietExit(status: .failure)
        }
    }

    private func code(for line: String, with access: VaultAccess, on terminal: Terminal) throws -> String {
        let clipboard = line.trimmed.isEmpty ? try Delivery.clipboard(on: access.host) : nil
        let chooser = AccountChooser(access, codeTo: clipboard?.verb ?? "insert")
        guard chooser.hasPicker else {
            throw Failure(
                "the key needs a terminal that can redraw itself", remedy: "write $(checkem code ACCOUNT) instead")
        }

        let vault = try terminal.withRoomBelow(rows: Self.passphraseRows) { try access.open() }
        let (answer, typedAhead) = try chooser.pickCode(in: vault, mentionedIn: line)
        if let clipboard { access.console.note(try clipboard.deliver(answer, with: access).text) }

        Collector(access).collectAndReportIfWild(answer)
        return (clipboard == nil ? answer.text : "") + typedAhead
    }

    private func collect(with access: VaultAccess, on terminal: Terminal, at time: Moment) throws -> String {
        let call = Call(vault: access, wantsJSON: false, enteredAt: time)
        if Collect.collectWhileLocked(call) { return "" }

        if (try? access.open(.noQuestions)) == nil {
            _ = try terminal.withRoomBelow(rows: Self.passphraseRows) { try access.open() }
        }
        try Collect().run(call)
        return ""
    }
}
