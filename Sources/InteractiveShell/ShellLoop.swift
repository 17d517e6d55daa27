import Basics
import LockedMemory
import Platform
import Screens
import VaultAccess

/// Reads lines and runs them, from a person or from a pipe.
package final class ShellLoop {
    private let shell: ShellSession
    private var host: Host { shell.host }
    private var events: EventLoop

    private init(_ shell: ShellSession) {
        self.shell = shell
        events = EventLoop(keyboard: shell.host.input, session: shell.session, clock: shell.host.clock)
    }

    package static func run(_ shell: ShellSession) throws -> ExitStatus {
        let loop = ShellLoop(shell)
        guard shell.host.input.isTerminal, let terminal = Terminal(shell.host.output),
            let editor = LineEditor(terminal: terminal, canRedraw: shell.canRedraw, delegate: loop)
        else { return try loop.runPiped() }
        Signals.catchingInterrupts { loop.converse(editor) }
        return .success
    }

    private func runPiped() throws -> ExitStatus {
        var firstFailure: ExitStatus?
        while !shell.hasLeft, let line = try nextPipedLine() {
            let status = shell.run(String(utf8: line))
            if status == .interrupted { return status }
            if status != .success { firstFailure = firstFailure ?? status }
        }
        return firstFailure ?? .success
    }

    private func nextPipedLine() throws -> SecretBytes? {
        do {
            // Waiting in short spells lets the shell lock on time while the pipe is quiet.
            while Poll.wait([Poll.Interest(host.input)], for: .seconds(1)).isEmpty { shell.waitQuietly() }
            return try host.input.readLine(limit: 1 << 20)
        } catch {
            throw error == .tooLarge
                ? Failure.usage("a line is longer than the limit of 1 MiB") : error.failure(to: "read a command")
        }
    }

    private func converse(_ editor: LineEditor) {
        while !shell.hasLeft {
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
        for line in text.components(separatedBy: "\n") where !shell.hasLeft {
            if shell.isFitForHistory(line) { editor.remember(line) }

            let status = shell.session.cancellingOnLock { shell.run(line) }
            if status == .interrupted { try? host.errors.write("\n") }
            guard status == .success else { return }
        }
    }
}

extension ShellLoop: LineEditorDelegate {
    package var prompt: String { shell.prompt }

    func nextKey(for editor: LineEditor) -> Key? {
        while true {
            switch events.next() {
            case .key(let key): return key
            case .interrupted: return nil
            case .resized: editor.resize()
            case .resumed: editor.resume()
            case .locked(let reason): editor.printAbove([shell.notice(reason)])
            case .tick:
                let news = shell.news()
                if !news.isEmpty { editor.printAbove(news) }
            }
        }
    }

    func complete(in editor: LineEditor) -> Bool {
        guard
            let tab = TabCompletion(
                line: editor.textBeforeCursor, files: host.files, home: host.environment["HOME"],
                completion: shell.completion)
        else { return false }

        if tab.choices.isEmpty {
            editor.replace(last: tab.replacedCount, with: tab.replacement)
        } else {
            editor.printAbove(tab.listing(columns: Terminal(host.output)?.size.columns ?? 80))
        }
        return true
    }
}
