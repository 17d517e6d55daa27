import Terminal

/// Reads a person's lines. libedit edits each one, and this adds the suggestion, the menus and the history.
final class LinePrompt {
    private let shell: ShellSession
    private let terminal: Terminal
    private let screen: PromptScreen
    private var editor: LineEditor?
    private(set) var history: LineHistory = LineHistory()
    private var walk: LineHistory.Walk?
    private var lastShown: EditedLine = EditedLine("")
    /// The line that was being typed when the vault locked. It comes back when that is open again.
    private var unfinished: String?

    init(_ shell: ShellSession, terminal: Terminal) {
        self.shell = shell
        self.terminal = terminal
        screen = PromptScreen(shell, terminal: terminal)
        do { editor = try LineEditor(terminal: terminal, delegate: self) } catch { shell.session.console.warn(error) }
        if editor == nil { screen.stopRedrawing() }
    }

    func read() -> LineEditor.Outcome {
        guard let editor else {
            shell.session.console.settlePassingLines()
            return readUnedited()
        }
        screen.show(shell.session.console.takePassingLines())

        walk = nil
        return terminal.withPasteMarks(erasingRest: true) {
            let outcome = editor.readLine()
            guard !shell.isLocked else {
                unfinished = lastShown.text.nonEmpty
                screen.erase()
                return .cancelled
            }

            let ending: Styled =
                switch outcome {
                case .line(let text): echo(of: text)
                case .cancelled: Styled(lastShown.text) + Styled("^C", .dim)
                case .endOfInput, .tooLong: ""
                }
            screen.finish(with: Styled(ShellSession.prompt) + ending)
            return outcome
        }
    }

    func remember(_ line: String, didRun: Bool) {
        history.add(line, didRun: didRun)
        editor?.remember(line)
    }

    func forgetHistory() {
        history = LineHistory()
        editor?.forgetHistory()
    }

    func clearScreen() { screen.clear() }

    /// What stays on the screen of a line. One that means nothing to the shell may be the passphrase, typed once too often.
    private func echo(of text: String) -> Styled {
        let typed = shell.interpret(text)
        let isStrange = typed.meaning == .unknown && shell.nearMiss.failure(for: typed.words) == nil
        return isStrange ? Styled("(hidden, in case it is a passphrase)", .dim) : typed.styled(text)
    }

    /// Reads a line without libedit. The terminal echoes and edits the line itself, and sends it whole.
    private func readUnedited() -> LineEditor.Outcome {
        var text = ""
        while true {
            switch screen.wait(showing: { PromptFrame(prompt: Styled(ShellSession.prompt), line: "", cursor: 0) }) {
            case .key(.character("\n")):
                screen.leave(after: "")
                return .line(text)
            case .key(.character(let scalar)): text.unicodeScalars.append(scalar)
            case .key(.endOfInput):
                screen.leave(after: "\n")
                return .endOfInput
            case .interrupted:
                screen.leave(after: "\n")
                return .cancelled
            case .locked:
                screen.leave(after: "")
                return .cancelled
            case .key: continue
            }
        }
    }

    private func frame(for line: EditedLine) -> PromptFrame {
        frame(for: line, meaning: shell.interpret(line.text))
    }

    private func frame(for line: EditedLine, meaning typed: TypedLine) -> PromptFrame {
        PromptFrame(prompt: Styled(ShellSession.prompt), line: typed.styled(line.text), cursor: line.cursor)
    }

    /// The rest of an earlier line, to suggest after the cursor.
    /// Nil without colour, where it could not be told from what has been typed.
    private func suggestion(for line: EditedLine, meaning typed: TypedLine? = nil) -> String? {
        guard screen.display.isColoured, line.isAtEnd, walk?.line != line.text,
            let rest = history.suggestion(after: line.text)
        else { return nil }
        guard case .name(let entries) = (typed ?? shell.interpret(line.text)).meaning else { return rest.sanitized }

        // Beside a name, it would read as what Enter takes.
        return entries.count > 1 && shell.interpret(line.text + rest).meaning == .command ? rest.sanitized : nil
    }

    private func complete(_ line: EditedLine, backward: Bool) -> EditedLine {
        let completion = shell.completer.completion(of: line)
        guard completion.choices.count > 1 else { return completion.filledIn }

        let menu = CompletionMenu(completion: completion, screen: screen, frame: frame(for:))
        return menu.run(startingAt: backward ? completion.choices.count - 1 : nil)
    }

    private func recall(from line: EditedLine, steps: Int) -> EditedLine {
        var current = walk.flatMap { $0.line == line.text ? $0 : nil } ?? history.walk(from: line.text)
        current.goBack(by: steps)
        walk = current
        return current.line == line.text ? line : EditedLine(current.line)
    }
}

extension LinePrompt: LineEditorDelegate {
    func nextKey(showing currentLine: () -> EditedLine) -> Key? {
        guard !shell.isLocked else {
            lastShown = currentLine()
            return nil
        }
        if let text = unfinished.take() { return .paste(text) }

        let input = screen.wait {
            let line = currentLine()
            let typed = shell.interpret(line.text)
            var frame = frame(for: line, meaning: typed)
            frame.hint = Styled(suggestion(for: line, meaning: typed) ?? typed.preview(on: screen.display) ?? "", .dim)
            return frame
        }
        if case .key(let key) = input { return key }
        lastShown = currentLine()
        return nil
    }

    func perform(_ action: ShellAction, on line: EditedLine) -> EditedLine? {
        switch action {
        case .complete: return complete(line, backward: false)
        case .completeBackward: return complete(line, backward: true)
        case .olderLine: return recall(from: line, steps: 1)
        case .newerLine: return recall(from: line, steps: -1)
        case .searchHistory: return HistorySearch(history: history, screen: screen).run(from: line)
        case .deleteForward: return nil
        case .moveRight, .moveToEnd: return suggestion(for: line).map(line.inserting)
        case .moveWordRight: return suggestion(for: line).map { line.inserting($0.firstWord) }
        case .clearScreen:
            screen.clear()
            return line
        }
    }
}

extension String {
    /// The first word, with the spaces before it.
    fileprivate var firstWord: String { String(prefix { $0 == " " } + drop { $0 == " " }.prefix { $0 != " " }) }
}
