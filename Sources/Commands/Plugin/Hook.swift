import Agent
import Terminal

/// Prints the hook of a shell or of tmux, pointed at this vault.
struct Hook: Command {
    static let about: About = About(
        "hook", topic: .terminal, place: .outsideShell,
        summary: "Set up the login key, ssh, and GETs in your prompt",
        details: """
            With --install, it sets itself up. By hand, put `eval "$(checkem hook bash --key ctrl-o)"` in ~/.bashrc or the like in ~/.zshrc, \
            `checkem hook fish --key ctrl-o | source` in config.fish, or \
            `run-shell 'checkem hook tmux --key alt-o | tmux source-file -'` in ~/.tmux.conf.
            The login key, which --key binds, opens the picker, with the accounts that the line mentions first. It puts the code at the cursor, or \
            copies it if the line is empty. In tmux, it types the code into the pane. It never presses Enter.
            With --ssh, ssh, scp, rsync and git get the code of a linked login by themselves. For any other, the picker \
            opens and offers to link it. Passwords and new host keys are still yours to answer.

            A shell's hook starts no process at a prompt. It sets CHECKEM_PROMPT, and shows it at the start of the line \
            that you type on unless CHECKEM_PROMPT_AUTO is 0. If there is a vault but no agent, a shell's first prompt \
            says to run checkem. In tmux, the text goes in the status line.
            """,
        examples: [
            "hook bash --key ctrl-o --ssh --install", "hook bash", "hook zsh --key ctrl-o --collect-key alt-g",
            "hook tmux --key alt-o",
        ])

    @Argument("bash|zsh|fish|tmux", suggesting: .words(HookShell.allCases.map(\.rawValue))) private var shellName:
        String
    @Option(
        .text(
            "key", "KEY", suggesting: .words(["ctrl-o", "alt-o"]), "Bind this key to the picker, as in ctrl-o or alt-o")
    )
    private var codeKey: String?
    @Option(.text("collect-key", "KEY", suggesting: .words(["alt-g"]), "Bind this key to `collect`"))
    private var collectKey: String?

    @Option(.flag("ssh", "Answer ssh's requests for a code")) private var answersSSH: Bool

    @Option(.flag("install", "Add the line that loads this hook to the start-up file")) private var installs: Bool

    func run(_ call: Call) throws {
        guard let shell = HookShell(rawValue: shellName) else {
            throw Failure.usage(
                "there is no hook for \(shellName.quotedForError)",
                remedy: "choose bash, zsh, fish or tmux; other prompts can run \"checkem prompt\"")
        }
        guard shell != .tmux || !answersSSH else {
            throw Failure.usage(
                "--ssh is for a shell's hook", remedy: "give it to `checkem hook bash`, `zsh` or `fish`")
        }
        let bindings = try bindings(in: shell)
        guard !installs else { return try install(in: StartupFiles(of: shell, on: call.host), call: call) }
        let place = try call.session.place

        var variables = [("__checkem_vault", place.file.path)]
        if shell != .tmux { variables += agentFiles(of: place.agent, for: shell, on: call.host) }
        if shell == .tmux || !bindings.isEmpty {
            variables.append(("__checkem_program", call.host.files.resolved(call.host.executable)))
        }

        for (name, value) in variables { call.console.write(shell.assignment(of: value, to: name)) }
        for (name, value) in answersSSH ? try AskpassSetup(on: call.host).install(for: place.agent) : [] {
            call.console.write(shell.export(of: value, as: name))
        }
        call.console.write(shell.script + (bindings.isEmpty ? "" : shell.keyScript + bindings))
    }

    private func install(in files: StartupFiles, call: Call) throws {
        let quoted = { (word: String) in ShellWords.escaped(word, inside: nil) }
        let keys = try [("--key", codeKey), ("--collect-key", collectKey)].compactMap { option, key in
            try key.map { try option + " " + HookKey(parsing: $0).name }
        }
        guard !call.session.isDemo else { throw Failure("the demo writes no files") }
        let place = try call.session.place
        let vault = place.option.map { _ in "--vault " + quoted(place.file.path) }
        let options = keys + [answersSSH ? "--ssh" : nil, vault].compactMap { $0 }

        // As after `make run`, the program may not be on the PATH.
        let isOnPath = Program("checkem", environment: call.host.environment) != nil
        let program = isOnPath ? "checkem" : quoted(call.host.files.resolved(call.host.executable))
        let line = files.shell.loadingLine(program: program, options: options.joined(separator: " "))

        do {
            switch try files.install(line) {
            case .alreadyThere: return call.console.note("\(files.shownFile) has that line already.")
            case .added: call.console.note("Added this to \(files.shownFile):")
            case .replaced(let former): call.console.note("In \(files.shownFile), replaced `\(former.sanitized)` with:")
            }
        } catch {
            call.console.print(Styled(line))
            throw Failure(
                error.failure(to: "write \(files.shownFile)").problem, remedy: "add that line wherever the file is made"
            )
        }
        call.console.say("  " + line + "\n")
        call.console.note(
            files.shell == .tmux
                ? "It works once tmux starts again."
                : "It works in each new terminal, and in this one only after `exec \(files.shell.rawValue)`.")
    }

    private func bindings(in shell: HookShell) throws(Failure) -> String {
        let code = try codeKey.map(HookKey.init(parsing:))
        let collect = try collectKey.map(HookKey.init(parsing:))
        if let code, code == collect {
            throw .usage("--key and --collect-key are both \(code.name)", remedy: "give each its own")
        }

        var text = ""
        if let code { text += try shell.binding(of: code, to: .code) }
        if let collect { text += try shell.binding(of: collect, to: .collect) }
        return text
    }

    private func agentFiles(of agent: AgentClient, for shell: HookShell, on host: Host) -> [(String, String)] {
        // The hook has to know the agent's folder even if it starts first. A bad one is for `doctor` to report.
        try? agent.prepareFolder()
        // The hook takes a socket for a running agent, so one that a killed agent left has to go.
        let folder = agent.folder
        if host.files.status(folder.socket) != nil { agent.removeStaleFiles() }

        let files = [("__checkem_socket", folder.socket), ("__checkem_file", folder.liveFile)]
        return files + (shell == .zsh ? [("__checkem_doorbell", folder.doorbell.path)] : [])
    }
}
