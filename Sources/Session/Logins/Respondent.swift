import Agent
import Terminal
import Vault

/// Gets the answer to a `Question` from whoever its rule allows: an account, the picker or the user.
package struct Respondent {
    private let session: Session
    /// The account that `run` was given, until it has answered. It is only an id, so that locking leaves no key here.
    private var namedID: String?
    /// The user's own words, such as a command line, which order the picker.
    private let hints: String

    /// From now on the session's messages go to the terminal, if there is one: standard error is the asker's.
    package init(_ session: Session, named: Entry? = nil, hints: String = "") {
        self.session = session
        self.hints = hints
        namedID = named?.id
        session.host.errors = session.host.terminal()?.descriptor ?? session.host.errors
        session.console = Console(host: session.host, origin: .commandLine)
    }

    private var host: Host { session.host }

    /// The answer with a code in it, or nil if the question is the user's.
    package mutating func code(for question: Question) throws -> SecretBytes? {
        guard question.kind != .other, try !session.place.isUnused else { return nil }
        defer { Terminal.showTyping() }

        guard let entry = try account(for: question) else { return nil }
        if entry.id == namedID.flatMap({ session.contents?.account(withKey: $0)?.id }) { namedID = nil }
        // Before the code, which would grow old meanwhile.
        let password = question.kind == .code ? SecretBytes([]) : try password(for: question)

        var code = SecretBytes([])
        if question.login != nil { adviseOnWaiting(for: entry) }
        try session.handOut(
            entry, as: CodeRequest(isForPerson: false, isUnused: true),
            to: .caller { [session] handed in
                code = SecretBytes(handed.text.utf8)
                let asker = question.login.map { " \($0.text)" } ?? ""
                session.console.note("checkem answered\(asker) with \(entry.label.shown).", .dim)
            })
        let parts = question.kind == .codeThenPassword ? [code, password] : [password, code]
        return SecretBytes(parts.joined())
    }

    /// The user's own answer, from the terminal or the askpass program that they had before.
    package func ask(_ question: Question, remark: String = "") throws -> SecretBytes {
        let terminal = host.terminal()
        let text = Display(host.errors, environment: host.environment).text(of: question) + remark
        if let program = AskpassSetup(on: host).earlierProgram(asking: text, couldUseTerminal: terminal != nil) {
            let (answer, status) = try program.output(limit: Passphrases.lengthLimit)
            guard status == 0 else { throw QuietExit(status: .failure) }
            return Self.firstLine(of: answer)
        }

        guard let terminal else {
            // ssh then goes on to its next key, or stops at a new host key and says why.
            if !question.goesToServer, question.kind == .other { throw QuietExit(status: .failure) }
            throw Self.nobody(toAnswer: question)
        }
        defer { Terminal.showTyping() }
        terminal.discardInput()
        let answer =
            try question.isEchoed
            ? terminal.ask(text).map { SecretBytes($0.utf8) }
            : terminal.askHidden(text, limit: Passphrases.lengthLimit, until: .firstLine)
        guard let answer else { throw QuietExit(status: .failure) }
        return Self.firstLine(of: answer)
    }

    static func nobody(toAnswer question: Question) -> Failure {
        let line = question.text.trimmed.components(separatedBy: "\n").last ?? ""
        let problem = "\(question.login?.text ?? "the command") asks \"\(line.suffix(100).trimmed.sanitized)\""
        let link = question.login.map {
            "link it with `checkem edit ACCOUNT --ssh \(ShellWords.escaped($0.text, inside: nil))`"
        }
        return Failure(
            problem + ", and nobody is there to answer",
            remedy: question.kind == .code
                ? link ?? "an account that `checkem run` is given answers once" : "run it on a terminal")
    }

    private func account(for question: Question) throws -> Entry? {
        let answerer = { (contents: Contents) in
            question.answerer(among: contents.entries, named: namedID.flatMap(contents.account(withKey:)))
        }
        let chooser = AccountChooser(session, codeTo: "send")

        switch try answerer(session.open().contents) {
        case .person: return nil
        case .account(let entry): return try chooser.current(entry)
        case .picker:
            guard let terminal = host.terminal(), chooser.hasPicker else { return nil }
            return try pick(for: question, with: chooser, on: terminal)
        }
    }

    private func pick(for question: Question, with chooser: AccountChooser, on terminal: Terminal) throws -> Entry? {
        try terminal.descriptor.write(session.console.messageDisplay.text(of: question))
        // An Enter that was meant for something else must not send a code.
        terminal.discardInput()
        let picked = Result { try chooser.pickOrDecline(mentionedIn: hints + "\n" + (question.login?.text ?? "")) }
        try terminal.descriptor.write(session.console.messageDisplay.questionEraser)

        guard let entry = try picked.get() else { return nil }
        if let login = question.login,
            try host.confirm("Always answer \(login.text) with \(entry.label.shown)?") == true
        {
            do {
                try session.vault?.update { $0.link(login, to: entry.id) }
            } catch {
                session.console.warn(Failure(reporting: error).located(in: "it is not linked"))
            }
        }
        return entry
    }

    /// The password that goes with a code. Without one, the code alone would be sent in its place.
    private func password(for question: Question) throws -> SecretBytes {
        let password = try ask(question, remark: "[only the password; checkem adds the code] ")
        guard !password.isEmpty else { throw Failure("the password is empty, so nothing was sent") }
        return password
    }

    private func adviseOnWaiting(for entry: Entry) {
        guard (try? CodeLedger(for: session))?.hasHandedOut(codeOf: entry.generator, at: host.clock.now) == true,
            (try? session.agent.holders.makeMark("control-master")) == true
        else { return }
        session.console.note(
            """
            Each login needs an unused code. With `ControlMaster auto` and a `ControlPath` in ~/.ssh/config, ssh \
            shares one connection and need not wait. While it is open, any of your programs can use it with no code.
            """)
    }

    private static func firstLine(of answer: SecretBytes) -> SecretBytes {
        SecretBytes(answer.prefix { $0 != .lineFeed && $0 != .carriageReturn })
    }
}
