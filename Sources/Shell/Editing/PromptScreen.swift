import Session
import Terminal

/// Shows the line that is being typed and waits for a key. News from the vault goes above the line meanwhile.
final class PromptScreen {
    /// What ends a wait.
    enum Input: Equatable {
        case key(Key)
        /// The user pressed Ctrl-C.
        case interrupted
        /// The vault has locked, so whatever showed its contents has to go.
        case locked

        var screenKey: ScreenKey? { if case .key(let key) = self { ScreenKey(key) } else { nil } }
    }

    private let shell: ShellSession
    private let terminal: Terminal
    private let sleeper: Sleeper? = try? Sleeper()
    private var area: PromptArea
    private var events: EventLoop
    /// A key that closed a menu, and still has its usual job to do.
    private var unread: Input?

    init(_ shell: ShellSession, terminal: Terminal) {
        self.shell = shell
        self.terminal = terminal
        area = PromptArea(display: shell.display, canRedraw: shell.display.canRedraw)
        events = EventLoop(keyboard: shell.host.input, session: shell.session, clock: shell.host.clock)
    }

    var display: Display { shell.display }

    var rows: Int { terminal.size.rows }

    /// Draws the frame, again whenever that could have changed, until something comes.
    func wait(showing frame: () -> PromptFrame) -> Input {
        if let input = unread.take() { return input }

        while true {
            var status: Styled?
            if !events.hasInput {
                var frame = frame()
                status = shell.status
                frame.status = status ?? ""
                write(area.draw(frame, size: terminal.size))
                guardPassingLines()
            }

            let alarms = status == nil ? shell.sleepPlan.flatMap { try? sleeper?.alarms(for: $0) } : nil
            switch events.next(alarms: alarms) {
            case .key(let key): return .key(key)
            case .interrupted: return .interrupted
            case .resized: continue
            case .resumed: area.forget()
            case .locked(let reason): return leaveLocked(saying: [shell.notice(reason)])
            case .tick:
                sleeper?.acknowledge()
                let wasOpen = shell.session.vault != nil
                let news = shell.news()
                if wasOpen, shell.session.vault == nil { return leaveLocked(saying: news) }
                printAbove(news)
            }
        }
    }

    /// Whoever reads that the shell is locked may type the passphrase at once, so the hidden prompt is left to say it.
    private func leaveLocked(saying lines: [String]) -> Input {
        write(area.settle(size: terminal.size) + area.erase(size: terminal.size))
        guardPassingLines()
        shell.lockNotices = lines
        return .locked
    }

    /// Stops redrawing, for when the terminal echoes the line itself, which drawing again would erase.
    func stopRedrawing() { area = PromptArea(display: display, canRedraw: false) }

    func putBack(_ input: Input) { unread = input }

    func printAbove(_ lines: [String]) {
        guard !lines.isEmpty else { return }
        write(area.erase(size: terminal.size) + lines.map { $0 + "\r\n" }.joined())
        guardPassingLines()
    }

    /// Leaves this on the screen in place of the frame.
    func finish(with line: Styled) {
        write(area.finish(with: line, size: terminal.size))
        guardPassingLines()
    }

    /// Shows the lines above the prompt, until the line is finished or the vault locks.
    func show(_ passing: PassingLines?) { area.passing = passing }

    func erase() { write(area.erase(size: terminal.size)) }

    /// Leaves the screen as it is, where the terminal has echoed the line itself.
    func leave(after ending: String) {
        write(ending)
        area.forget()
    }

    func clear() { if display.canRedraw { write(area.erase(size: terminal.size) + "\u{1B}[H\u{1B}[2J") } }

    /// Has the passing lines turned face down even if a signal ends or suspends the shell.
    private func guardPassingLines() {
        var copy = area
        terminal.writeOnSignal(copy.settle(size: terminal.size))
    }

    private func write(_ text: String) { try? terminal.descriptor.write(text) }
}
