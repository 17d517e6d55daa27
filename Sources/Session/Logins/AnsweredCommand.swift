import Agent
import Terminal

/// The command of `checkem run`, whose terminal and whose ssh are watched for requests for a code.
package final class AnsweredCommand {
    /// How long a line has to stand before it counts as a question.
    private static let questionPause: Duration = .milliseconds(100)
    /// How much longer before a question that nobody can answer ends the command. It may only be slow output.
    private static let givingUpPause: Duration = .seconds(2)

    private let session: Session
    private let wording: String?
    private let relay: TerminalRelay
    private let channel: AskpassChannel
    private let command: WrappedCommand
    private var respondent: Respondent
    private var line: CursorLine = CursorLine()
    /// When the output last moved, or nil once the line has been dealt with.
    private var lastOutput: Uptime?
    /// The status for the last question that ended its ssh.
    private var refusal: ExitStatus?

    /// Starts the command, which is the end of this process's own arguments. The vault has to be open.
    package init(_ words: [String], in session: Session, named: Entry?, wording: String?) throws {
        self.session = session
        self.wording = wording
        relay = try TerminalRelay(for: session.host)
        channel = try AskpassChannel()
        let variables = try AskpassSetup(on: session.host).install(for: session.agent) + [channel.address]
        session.settle()

        do {
            command = try WrappedCommand(wordCount: words.count, adding: variables, on: relay.inner)
        } catch {
            let failure = error.failure(to: "run \((words.first ?? "").quotedForError)")
            throw Failure(
                failure.problem, remedy: "check the word after --",
                status: error == .notFound ? .notFound : .notRunnable)
        }
        respondent = Respondent(session, named: named, hints: words.joined(separator: " "))
        leaveKeyToAgent()
    }

    /// Serves the command until it ends, and then ends this process in the same way.
    package func finish() throws -> Never {
        defer { relay.release() }
        while true {
            relay.followModes()
            let ready = Poll.wait(interests, for: timeout)
            _ = session.lockIfDue()
            if ready.contains(Signals.descriptor.number) { followSignals() }

            let output = relay.showOutput()
            line.take(output: output)
            if !output.isEmpty { lastOutput = now }
            line.take(keys: relay.passKeys(ready: ready))

            if ready.contains(command.reports.number) {
                try follow(command.nextState())
            } else if ready.contains(channel.listener.number) {
                channel.serve(with: reply)
            } else if let lastOutput, now - lastOutput >= Self.questionPause {
                try answerLine(quietFor: now - lastOutput)
            }
        }
    }

    private var now: Uptime { session.host.clock.uptime }

    private var interests: [Poll.Interest] {
        [command.reports, channel.listener, Signals.descriptor].map { Poll.Interest($0) } + relay.interests
            + [session.lockInterest].compactMap { $0 }
    }

    private var timeout: Duration? {
        // A wait does not count the time for which the machine sleeps, so a long one is taken in parts.
        let untilLock = session.idleDeadline.map { min($0 - now + .milliseconds(1), .seconds(60)) }
        return [relay.timeout, lastOutput.map { _ in Self.questionPause }, untilLock].compactMap { $0 }.min()
    }

    private func followSignals() {
        let events = Signals.take([.interrupted, .resized, .resumed])
        if events.contains(.resumed) { relay.release() }
        relay.copySize()
    }

    private func follow(_ state: WrappedCommand.State) throws {
        guard state != .stopped else {
            guard relay.hasUser else { return }
            relay.showOutput()
            relay.release()
            command.suspendJob()
            relay.followModes()
            return command.resume()
        }

        relay.finish()
        if case .killed = state, let refusal { throw QuietExit(status: refusal) }
        WrappedCommand.exit(as: state, afterControlC: relay.wasInterrupted)
    }

    private func reply(to text: String) -> AskpassChannel.Reply {
        let question = Question(fromSSH: text, wording: wording)
        refusal = nil
        do {
            if let answer = try code(for: question) { return .answer(answer) }
            return relay.hasUser ? .askTheUser : .answer(try respondent.ask(question))
        } catch {
            if question.goesToServer { refusal = report(error) }
            return .refused
        }
    }

    private func answerLine(quietFor pause: Duration) throws {
        guard let question = line.text.flatMap({ Question(onScreen: $0, wording: wording) }),
            question.kind != .other || !relay.hasUser
        else { return lastOutput = nil }
        guard question.kind != .other || pause >= Self.givingUpPause else { return }
        lastOutput = nil
        line.forget()

        // checkem's own lines go above the question, so that the cursor ends where the command left it.
        let terminal = session.host.terminal()
        try terminal?.descriptor.write(session.console.messageDisplay.questionEraser)
        let answer = Result { try code(for: question) }
        if case .failure(let error) = answer, relay.hasUser { report(error) }
        try terminal?.descriptor.write(question.text.sanitized)

        if let code = try? answer.get() { return type(code) }
        guard !relay.hasUser else { return }
        command.end()
        _ = try answer.get()
        throw Respondent.nobody(toAnswer: question)
    }

    /// Types a code, unless the command has moved on meanwhile: its next question may be for a password.
    private func type(_ code: SecretBytes) {
        let output = relay.showOutput()
        line.take(output: output)
        guard output.isEmpty else { return lastOutput = now }
        relay.type(code + [.carriageReturn])
    }

    private func code(for question: Question) throws -> SecretBytes? {
        guard question.kind != .other else { return nil }
        relay.release()
        defer { leaveKeyToAgent() }
        return try session.run { try respondent.code(for: question) }
    }

    @discardableResult
    private func report(_ error: any Error) -> ExitStatus {
        let status = session.console.reporting { throw error }
        if status == .interrupted { command.interrupt() }
        return status
    }

    /// Lets go of a key that the agent has too, so that it is not kept past the agent's time-out.
    private func leaveKeyToAgent() {
        if session.passphraseFile == nil, (try? session.agent.isUnlocked) == true { session.lock() }
    }
}
