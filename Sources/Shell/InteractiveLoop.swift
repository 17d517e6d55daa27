import Agent
import Session
import Terminal
import Vault

/// The interactive shell: it reads the user's lines, does what each means, and keeps the history.
final class InteractiveLoop {
    /// Which history a line may go in.
    private enum Keeping {
        case nowhere
        /// Only this shell's history, for a line that was refused and is kept to be corrected.
        case thisShell
        case everyShell
    }

    private let shell: ShellSession
    private let terminal: Terminal
    private let prompt: LinePrompt
    /// Which history the running line may go in, as far as is known yet.
    private var keeping: Keeping = .nowhere

    init(_ shell: ShellSession, terminal: Terminal) {
        self.shell = shell
        self.terminal = terminal
        prompt = LinePrompt(shell, terminal: terminal)
    }

    private var agent: AgentClient? { try? shell.session.agent }

    private var nearMiss: NearMiss { shell.nearMiss }

    func run() {
        for line in agent?.history ?? [] { prompt.remember(line, didRun: true) }

        shell.session.console.keepsPassingLines = shell.display.canRedraw
        while !shell.hasLeft {
            if shell.isLocked { shell.session.console.settlePassingLines() }
            guard !shell.isLocked || LockedPrompt(shell, terminal: terminal).run() else { return }
            Signals.take([.interrupted, .resized, .resumed])
            switch prompt.read() {
            case .endOfInput: return
            case .cancelled: continue
            case .tooLong:
                try? terminal.discardTypeAhead()
                let limit = LineEditor.lengthLimit.grouped
                shell.session.console.report(
                    Failure("a line may have at most \(limit) characters", remedy: "none of it was run"))
            case .line(let text): run(linesOf: text)
            }
        }
    }

    /// Runs each command in the text, since a paste can hold several. The first to fail stops the rest.
    private func run(linesOf text: String) {
        for line in text.components(separatedBy: "\n") where !shell.hasLeft && !line.isBlankOrComment {
            shell.session.console.settlePassingLines()
            keeping = .nowhere
            let status = shell.session.cancellingOnLock { shell.perform { try answer(line, enteredAt: $0) } }

            if keeping != .nowhere { prompt.remember(line.trimmed, didRun: keeping == .everyShell) }
            // The agent gives its history to any program, locked or not.
            if keeping == .everyShell, !line.mayHoldCode { agent?.addToHistory(line.trimmed) }

            if status == .interrupted { try? shell.host.errors.write("\n") }
            guard status == .success else { return }
        }
    }

    private func answer(_ line: String, enteredAt: Moment) throws {
        let typed = shell.interpret(line)

        switch typed.meaning {
        case .nothing: return
        case .command: try runCommand(line, typed, enteredAt: enteredAt)
        case .builtIn(let builtIn):
            try refuseRedirection(in: typed)
            try run(builtIn, Array(typed.words.dropFirst()), enteredAt: enteredAt)
        case .code where typed.redirection == nil:
            // It could be a numeric passphrase, so it is not kept.
            try shell.commands.run(["check"] + typed.words, enteredAt: enteredAt)
        case .wishToLeave: throw Failure.usage("that does not leave this shell", remedy: "`exit` does, or Ctrl-D")
        case .name, .code, .unknown: try shell.session.run { try lookUp(line) }
        }
    }

    private func runCommand(_ line: String, _ typed: TypedLine, enteredAt: Moment) throws {
        let isFit = shell.isFitForHistory(line)
        // Refused, it may be a passphrase that starts with a command's word, or a `note` with its text after it.
        let isNote = typed.words.contains { $0.lowercased() == "note" }
        if isFit, !isNote, typed.words.count(where: { !nearMiss.isOrdinary($0) }) <= 1 { keeping = .thisShell }

        try refuseRedirection(in: typed)
        let words = expandingWildcards(in: try shell.words(of: line))
        try keepingIfItRuns(isFit) { try shell.commands.run(words, enteredAt: enteredAt) }
    }

    /// Treats the line as an account's name. The vault is opened first, since it may be locked, or another machine or
    /// the phone may have just added the account.
    private func lookUp(_ line: String) throws {
        let session = shell.session

        let vault = try session.open()
        _ = try session.lookUp(in: vault) { _ in
            if case .name(let candidates) = shell.interpret(line).meaning { candidates } else { [] }
        }
        try vault.contents.entries.refuse(shell.interpret(line).words, ifAmong: vault.contents.removed)
        let typed = shell.interpret(line)
        if case .name = typed.meaning { session.markTipUsed(.typeAName) }
        guard case .name(let candidates) = typed.meaning else {
            guard typed.redirection == nil, let failure = nearMiss.failure(for: typed.words) else {
                throw nearMiss.unknownLine(typed.words)
            }
            keeping = .thisShell
            throw failure
        }

        try refuseRedirection(in: typed)
        try keepingIfItRuns(true) { try session.copyCode(named: typed.words, among: candidates, in: vault) }
    }

    private func run(_ builtIn: ShellBuiltIn, _ arguments: [String], enteredAt: Moment) throws {
        switch builtIn {
        case .help: try shell.commands.run(["help"] + arguments, enteredAt: enteredAt)
        case .clear: prompt.clearScreen()
        case .history where arguments.isEmpty:
            let rows = prompt.history.lines.enumerated().map { [Styled("\($0 + 1)", .dim), Styled($1.sanitized)] }
            shell.session.console.print(lines: Table.lines([.number, .fixed], rows, display: shell.display))
        case .history:
            prompt.forgetHistory()
            try agent?.clearHistory()
            shell.session.console.note("The history is empty now.")
        }
    }

    /// Does the work, and marks a fit line for the shared history if it ran.
    /// A command that is cancelled, or finds nothing to do, has run all the same.
    private func keepingIfItRuns(_ isFit: Bool, _ work: () throws -> Void) throws {
        do {
            try work()
            if isFit { keeping = .everyShell }
        } catch {
            if isFit, error is QuietExit || error as? Failure == .interrupted { keeping = .everyShell }
            throw error
        }
    }

    private func refuseRedirection(in typed: TypedLine) throws(Failure) {
        guard let sign = typed.redirection else { return }

        let name = typed.words.first?.lowercased() ?? ""
        let example = shell.commands.firstWords.contains(name) ? name : "code ACCOUNT"
        throw .usage(
            "this shell has no \(sign == "|" ? "pipes" : "redirection") (\(sign))",
            remedy:
                "run \"checkem \(example) \(sign) ...\" from your own shell, or put the sign in quotes if it is text")
    }

    /// The words with wildcards expanded. Only a file argument that names no file is expanded.
    private func expandingWildcards(in words: [String]) -> [String] {
        words.enumerated().flatMap { index, word -> [String] in
            guard word.contains(where: "*?".contains), shell.host.files.status(word) == nil,
                shell.commands.completion(after: Array(words[..<index]), prefix: word, names: Names.init) == .files
            else { return [word] }

            let paths = Wildcards.paths(matching: word).map { $0.hasPrefix("-") ? "./" + $0 : $0 }
            return paths.isEmpty ? [word] : paths
        }
    }
}

extension String {
    fileprivate var mayHoldCode: Bool { split(separator: " ").filter { String($0).isDigits }.joined().count >= 6 }
}
