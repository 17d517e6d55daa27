/// A command's output. Results go to standard output, and everything else to standard error.
package final class Console {
    /// Thrown when the reader has taken the start of a command's results and left, as `head` does. That is no failure.
    package struct ReaderGone: Error {}

    /// Where the commands are typed.
    package enum Origin {
        case commandLine, shell
        /// A key in the user's own shell, which shows the messages afterwards.
        case hotkey
    }

    package let display: Display
    package let messageDisplay: Display
    /// Where the commands are typed. In the shell, messages to a person leave out the word `checkem`.
    package let origin: Origin

    /// Whether a line editor will come for `PassingLines`, and so can take them off the screen again.
    package var keepsPassingLines: Bool = false
    var passingLines: PassingLines?

    private let output: Descriptor
    private let errors: Descriptor
    private let environment: [String: String]
    private var pending: [UInt8] = []
    private var writeError: (any Error)?
    private var hasSentResults: Bool = false
    private var isShowingProgress: Bool = false

    package init(output: Descriptor, errors: Descriptor, environment: [String: String], origin: Origin) {
        self.origin = origin
        self.output = output
        self.errors = errors
        self.environment = environment
        display = Display(output, environment: environment)
        messageDisplay = Display(errors, environment: environment)
    }

    /// A console whose results go where this one's messages do.
    package var onMessages: Console {
        drain()
        return Console(output: errors, errors: errors, environment: environment, origin: origin)
    }

    /// Whether a person will read the messages.
    package var reachesPerson: Bool { messageDisplay.terminal != nil || origin == .hotkey }

    package func write(_ text: String) { write(bytes: text.utf8) }

    package func write(bytes: some Sequence<UInt8>) {
        pending += bytes
        if pending.count > 32_768 { drain() }
    }

    package func print(_ line: Styled = "") { write(display.render(line) + "\n") }

    package func print(lines: [Styled]) { for line in lines { print(line) } }

    package func print(json members: [(String, JSON)]) { write(JSON.line(members) + "\n") }

    package func print(prose: String, indent: Int = 1, _ style: Style = .plain) {
        print(lines: display.prose(prose, indent: indent, style))
    }

    package var hasPassingLines: Bool { passingLines != nil }

    package func takePassingLines() -> PassingLines? { passingLines.take() }

    /// Prints any passing lines face down, since there is no prompt to show them above.
    package func settlePassingLines() {
        print(lines: takePassingLines()?.faceDown ?? [])
        drain()
    }

    /// Sends the results so far, and throws if any could not be written.
    package func flush() throws {
        drain()
        guard let error = writeError else { return }
        writeError = nil
        throw error
    }

    /// Call it before writing a secret. If the results go to a file, that becomes private first.
    package func makeOutputPrivate() { makePrivate(output) }

    package func makePrivate(_ file: Descriptor) {
        guard !file.makePrivate() else { return }
        warn(
            Failure("other users can read that file, and its mode cannot be changed", remedy: "move or delete it soon"))
    }

    /// Marks the start of another command's results.
    package func startCommand() { hasSentResults = false }

    package func note(_ text: String, _ style: Style = .plain) {
        let worded = messageDisplay.terminal == nil ? text : advice(text)
        say(messageDisplay.wrap(worded).map { messageDisplay.render(Styled($0, style)) + "\n" }.joined())
    }

    /// Prints advice for a person, and nothing to a script's log.
    package func tip(_ text: String) { if reachesPerson { note(text, .dim) } }

    package func warn(_ failure: Failure) { report(failure, as: "warning", .caution) }

    package func report(_ failure: Failure, as kind: String = "error", _ style: Style = .bad) {
        note("\(kind): \(failure.problem)", style)
        if let remedy = failure.remedy { note("hint: \(remedy)", .dim) }
    }

    /// Shows a line that the next output replaces. Nil clears it.
    package func progress(_ line: Styled?) {
        guard messageDisplay.canRedraw, line != nil || isShowingProgress else { return }
        let fitted = line?.cut(to: (messageDisplay.columns ?? 80) - 1, ellipsis: "")
        try? errors.write("\r" + messageDisplay.render(fitted ?? "") + "\u{1B}[K")
        isShowingProgress = line != nil
    }

    /// The text with each command in backticks as it is typed here: in the shell, without `checkem`.
    ///
    /// A command that is to be run somewhere else stands in double quotes, and so keeps it.
    package func advice(_ text: String) -> String {
        origin == .shell ? text.replacingOccurrences(of: "`checkem ", with: "`") : text
    }

    /// Writes to standard error, after the results so far.
    package func say(_ text: String) {
        drain()
        progress(nil)
        try? errors.write(text)
    }

    private func drain() {
        guard !pending.isEmpty else { return }
        progress(nil)
        do throws(SystemError) {
            try output.write(pending)
            hasSentResults = true
        } catch {
            writeError = error == .brokenPipe && hasSentResults ? ReaderGone() : error.failure(to: "write the output")
        }
        pending.removeAll(keepingCapacity: true)
    }
}

/// Ends a command with a status whose reason has been given already.
package struct QuietExit: Error {
    package let status: ExitStatus

    package init(status: ExitStatus) { self.status = status }
}

extension Console {
    package convenience init(host: Host, origin: Origin) {
        self.init(output: host.output, errors: host.errors, environment: host.environment, origin: origin)
    }

    /// The one place where an error becomes a message and an exit status.
    package func reporting(_ body: () throws -> Void) -> ExitStatus {
        startCommand()
        defer {
            progress(nil)
            Terminal.showTyping()
        }

        do {
            try body()
            try flush()
            return .success
        } catch is ReaderGone {
            return .success
        } catch {
            try? flush()
            if let exit = error as? QuietExit { return exit.status }

            let failure = Failure(reporting: error)
            if failure.status == .interrupted || Signals.isInterrupted { return .interrupted }
            report(failure)
            return failure.status
        }
    }
}
