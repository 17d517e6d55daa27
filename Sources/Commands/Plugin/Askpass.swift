import Agent
import Session
import Terminal

/// Answers one question as ssh's askpass program. ssh-add, ssh-keygen, ssh-agent and git use that too.
struct Askpass: Command {
    static let about: About = About("askpass", topic: nil, summary: "Answer a question of ssh's")

    /// OpenSSH has put the login in front of a server's questions since this version. Before, a server could.
    private static let firstTrustedVersion: [Int] = [8, 5]

    @Argument("QUESTION") private var words: [String]

    func run(_ call: Call) throws {
        let text = words.joined(separator: " ")
        let question = Question(fromSSH: text)
        let asker = ParentProcess()
        asker.tieToIt()
        if asker.name?.hasPrefix("git") == true, call.host.variable("GIT_TERMINAL_PROMPT") == "0" {
            call.session.host.terminal = { nil }
        }
        var respondent = Respondent(call.session)

        let status = call.session.console.reporting {
            if let purpose = call.host.variable("SSH_ASKPASS_PROMPT") {
                return try notify(of: question, purpose: purpose, call: call)
            }
            let answer = try answer(question, text: text, from: asker, with: &respondent, call: call)
            try call.host.output.write(SecretBytes([answer, SecretBytes([.lineFeed])].joined()))
        }
        guard status != .success else { return }

        // If this program only failed, ssh would send empty answers, and the server would count failed logins.
        if question.goesToServer, asker.name?.hasSuffix("ssh") == true { asker.end() }
        throw QuietExit(status: status)
    }

    private func answer(
        _ question: Question, text: String, from asker: ParentProcess, with respondent: inout Respondent, call: Call
    )
        throws -> SecretBytes
    {
        guard question.login == nil || isTrusted(asker, call: call) else { return try respondent.ask(question) }

        switch try AskpassChannel.send(text, from: call.host) {
        case .answer(let answer): return answer
        case .refused: throw QuietExit(status: .failure)
        case .askTheUser: break
        case nil: if let code = try respondent.code(for: question) { return code }
        }

        return try respondent.ask(question)
    }

    /// Whether the login in front of a question can only be ssh's own.
    private func isTrusted(_ asker: ParentProcess, call: Call) -> Bool {
        guard asker.name?.hasSuffix("ssh") == true else { return true }
        var ssh = Program(asker.executable, ["-V"], environment: call.host.environment)
        ssh?.errors = .kept
        let version = (try? ssh?.run())?.messages.first?.after(prefix: "OpenSSH_")?.split { !$0.isNumber }.compactMap {
            Int($0)
        }
        if version?.lexicographicallyPrecedes(Self.firstTrustedVersion) == false { return true }

        call.session.console.warn(
            Failure(
                "this ssh lets a server pose as another, so checkem sends it no code",
                remedy: "use OpenSSH 8.5 or later"))
        return false
    }

    /// Shows a notice, such as to touch a security key, or asks whether a key or a connection may be used.
    private func notify(of question: Question, purpose: String, call: Call) throws {
        let text = call.session.console.messageDisplay.text(of: question)
        if let program = AskpassSetup(on: call.host).earlierProgram(asking: text, couldUseTerminal: false) {
            throw program.replaceThisProcess()
        }

        guard purpose == "confirm" else { return call.session.console.note(text) }
        guard try call.host.confirm(text) == true else { throw QuietExit(status: .failure) }
    }
}
