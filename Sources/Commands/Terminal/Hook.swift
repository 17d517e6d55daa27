import Platform
import Text

extension Command {
    static let hook: Command = Command(
        name: "hook", topic: .terminal, summary: "Print the code that puts live GETs in your prompt",
        details: """
            Put `eval "$(checkem hook bash)"` at the end of ~/.bashrc, `eval "$(checkem hook zsh)"` at the end of \
            ~/.zshrc, or `checkem hook fish | source` in config.fish.
            The hook starts no process. It sets CHECKEM_PROMPT, and shows it in front of your prompt unless \
            CHECKEM_PROMPT_AUTO is 0.
            """,
        arguments: [Argument("bash|zsh|fish", suggesting: .words(HookScript.all.map(\.shell)))], examples: ["hook bash"]
    ) { call in
        guard let script = HookScript.all.first(where: { $0.shell == call.arguments[0] }) else {
            throw Failure.usage(
                "there is no hook for \(call.arguments[0].echoed)",
                remedy: "choose bash, zsh or fish; other prompts can run `checkem prompt`")
        }
        let folder = try call.session.agent().folder
        // zsh has to find the doorbell even if it starts before the agent. A bad folder is for `doctor` to report.
        if script.shell == "zsh" { try? folder.prepare() }
        call.console.write(script.text(script.quote(folder.liveFile), script.quote(folder.doorbell.path)) + "\n")
    }
}

/// Shell code that reads the agent's one small file before each prompt.
struct HookScript: Sendable {
    static let all: [HookScript] = [.bash, .zsh, .fish]

    let shell: String
    var quote: @Sendable (String) -> String = { "'" + ShellWords.escaped($0, inside: "'") + "'" }
    /// Given the quoted paths of the live file and the doorbell.
    let text: @Sendable (_ file: String, _ doorbell: String) -> String
}
