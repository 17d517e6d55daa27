import Basics
import LineEditing
import LockedMemory
import Platform

/// Reads lines and runs them, from a person or from a pipe.
final class ShellLoop {
    private let session: ShellSession
    private var host: Host { session.host }
    private var keyboard: Keyboard
    private var lastTick: Moment = .epoch

    private init(_ session: ShellSession) {
        self.session = session
        keyboard = Keyboard(session.host.input)
    }

    static func run(_ session: ShellSession) throws -> ExitStatus {
        let shell = ShellLoop(session)
        guard session.host.input.isTerminal, let terminal = Terminal(session.host.output),
            let editor = LineEditor(terminal: terminal, canRedraw: session.canRedraw, delegate: shell)
        else { return try shell.runPiped() }
        Signals.catchingInterrupts { shell.converse(editor) }
        return .success
    }

    private func runPiped() throws -> ExitStatus {
        var firstFailure: ExitStatus?
        while !session.hasLeft, let line = try nextPipedLine() {
            let status = session.run(String(utf8: line))
            if status == .interrupted { return status }
            if status != .success { firstFailure = firstFailure ?? status }
        }
        return firstFailure ?? .success
    }

    private func nextPipedLine() throws -> SecretBytes? {
        do {
            // Waiting in short spells lets the shell lock on time while the pipe is quiet.
            while Poll.wait([Poll.Interest(host.input)], for: .seconds(1)).isEmpty { session.waitQuietly() }
            return try host.input.readLine(limit: 1 << 20)
        } catch {
            throw error == .tooLarge
                ? Failure.usage("a line is longer than the limit of 1 MiB") : error.failure(to: "read a command")
        }
    }

    private func converse(_ editor: LineEditor) {
        while !session.hasLeft {
            Signals.take([.interrupted, .resized, .resumed])
            switch editor.readLine() {
            case .endOfInput: return
            case .cancelled: continue
            case .line(let text): run(linesOf: text, typedInto: editor)
            }
        }
    }

    /// A paste can have put several commands on the line. The first to fail stops the rest.
    private func run(linesOf text: String, typedInto editor: LineEditor) {
        for line in text.components(separatedBy: "\n") where !session.hasLeft {
            if session.isFitForHistory(line) { editor.remember(line) }

            let status = session.run(line)
            if status == .interrupted { try? host.errors.write("\n") }
            guard status == .success else { return }
        }
    }
}

extension ShellLoop: LineEditorDelegate {
    var prompt: String { session.prompt }

    /// Looks up once a second. A timer signal would do the same, but libedit would drop the half-typed line.
    func nextKey(for editor: LineEditor) -> Key {
        while !keyboard.hasUnreadInput {
            let events = Signals.take([.interrupted, .resized, .resumed])
            if events.contains(.resumed) { editor.resume() } else if events.contains(.resized) { editor.resize() }

            // A `lock` from elsewhere also comes as an interrupt, but leaves the line alone.
            if let notice = session.lockIfDue() {
                editor.printAbove([notice])
            } else if events.contains(.interrupted) {
                return .interrupt
            }

            let interests = [Poll.Interest(host.input), Poll.Interest(Signals.descriptor)]
            let ready = Poll.wait(interests, for: host.clock.untilNextSecond)
            // Before the key counts as activity: it may be the first after a long suspend.
            if host.clock.now != lastTick {
                lastTick = host.clock.now
                let news = session.news()
                if !news.isEmpty { editor.printAbove(news) }
            }
            if ready.contains(host.input.number), !Signals.isInterrupted {
                session.noteKeyPress()
                break
            }
        }
        return keyboard.nextKey()
    }

    func complete(in editor: LineEditor) -> Bool {
        guard
            let tab = TabCompletion(
                line: editor.textBeforeCursor, files: host.files, home: host.environment["HOME"],
                completion: session.completion)
        else { return false }

        if tab.choices.isEmpty {
            editor.replace(last: tab.replacedCount, with: tab.replacement)
        } else {
            editor.printAbove(tab.listing(columns: Terminal(host.output)?.size.columns ?? 80))
        }
        return true
    }
}
