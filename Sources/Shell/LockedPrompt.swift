import Agent
import Session
import Terminal

/// All that a locked shell has: a hidden prompt for the passphrase, with the live GET in front of it.
///
/// People who come back to a locked shell type the passphrase first, so nothing that is typed here is shown or kept.
final class LockedPrompt {
    private let shell: ShellSession
    private let terminal: Terminal
    private let sleeper: Sleeper? = try? Sleeper()
    /// Whether the prompt that was last drawn shows a GET.
    private var showsGet: Bool = false

    init(_ shell: ShellSession, terminal: Terminal) {
        self.shell = shell
        self.terminal = shell.host.terminal() ?? terminal
    }

    /// Asks until the vault is open. Returns false if the user leaves instead.
    func run() -> Bool {

        var isLeaving = false
        // Echo stays off from one try to the next.
        try? terminal.withHiddenKeys {
            try terminal.descriptor.write(shell.lockNotices.map { $0 + "\n" }.joined())
            shell.lockNotices = []
            let enter = shell.session.wouldAsk ? "The passphrase" : "Enter"
            shell.session.console.tip("\(enter) opens the vault again, and Ctrl-D leaves.")
            while shell.isLocked, !isLeaving {
                Signals.take(.interrupted)
                let status = shell.session.console.reporting {
                    guard let answer = try read() else { return isLeaving = true }
                    try answer.isEmpty ? pressEnter() : open(with: answer)
                }
                if status == .passphrase { try? terminal.discardTypeAhead() }
            }
        }
        return !shell.isLocked
    }

    private func pressEnter() throws {
        if showsGet, shell.commands.collectWhileLocked() { return }
        guard !shell.session.wouldAsk else { return }

        _ = try shell.session.run { try shell.session.open() }
    }

    private func open(with passphrase: SecretBytes) throws {
        try shell.session.run { try shell.session.open(withTyped: passphrase) }
    }

    /// Keeps the prompt up to date until a key comes, and then reads the answer. Nil for Ctrl-D.
    private func read() throws -> SecretBytes? {
        var area = PromptArea(display: shell.display, canRedraw: shell.display.canRedraw)
        let folder = try? shell.session.agent.folder
        let keyboard = Poll.Interest(terminal.descriptor)

        return try terminal.withPasteMarks {
            var ready: [Int32] = []
            while !ready.contains(terminal.descriptor.number), !Signals.isInterrupted {
                if Signals.take([.resized, .resumed]).contains(.resumed) { area.forget() }
                sleeper?.acknowledge()
                let live = folder.flatMap { LiveGet(in: $0, at: shell.host.clock.now) }
                showsGet = live != nil
                try terminal.descriptor.write(area.draw(frame(showing: live), size: terminal.size))

                let alarms = showsGet ? nil : try? sleeper?.alarms(for: Sleeper.Plan(folder: folder?.path))
                let others = ((alarms ?? []) + [Signals.descriptor]).map { Poll.Interest($0) }
                ready = Poll.wait([keyboard] + others, for: alarms == nil ? .seconds(1) : nil)
            }
            return try terminal.askHidden("", limit: Passphrases.lengthLimit)
        }
    }

    private func frame(showing live: LiveGet?) -> PromptFrame {
        let segment = live.map { Styled("[\($0.segment): Enter] ", .colour($0.colour)) } ?? ""
        return PromptFrame(prompt: segment + Styled("(locked) " + Passphrases.question), line: "", cursor: 0)
    }
}
