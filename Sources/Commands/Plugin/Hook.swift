import Basics
import CommandSyntax
import Drawing
import Platform
import PromptAgent
import VaultAccess
import VaultStore

/// Prints a shell's prompt hook, pointed at this vault's agent.
struct Hook: Command {
    static let about: About = About(
        "hook", topic: .terminal, place: .outsideShell, summary: "Print the code that puts live GETs in your prompt",
        details: """
            Put `eval "$(checkem hook bash)"` in ~/.bashrc, `eval "$(checkem hook zsh)"` in ~/.zshrc, or \
            `checkem hook fish | source` in config.fish.
            The hook starts no process. It sets CHECKEM_PROMPT, and shows it at the start of the line that you type on \
            unless CHECKEM_PROMPT_AUTO is 0. If there is a vault but no agent, a shell's first prompt says that GETs \
            are paused.
            """,
        examples: ["hook bash"])

    @Argument("bash|zsh|fish", suggesting: .words(HookShell.allCases.map(\.rawValue))) private var shellName: String

    func run(_ call: Call) throws {
        guard let shell = HookShell(rawValue: shellName) else {
            throw Failure.usage(
                "there is no hook for \(shellName.quotedForError)",
                remedy: "choose bash, zsh or fish; other prompts can run \"checkem prompt\"")
        }
        let place = try call.vault.place
        let folder = place.agent.folder

        // The hook takes a socket for a running agent, so one that a killed agent left has to go.
        if call.host.files.status(folder.socket) != nil { place.agent.removeStaleFiles() }
        call.console.write(shell.assignment(of: place.file.path, to: "__checkem_vault"))
        call.console.write(shell.assignment(of: folder.socket, to: "__checkem_socket"))
        call.console.write(shell.assignment(of: folder.liveFile, to: "__checkem_file"))
        if shell == .zsh {
            // zsh has to find the doorbell even if it starts before the agent. A bad folder is for `doctor` to report.
            try? folder.prepare()
            call.console.write(shell.assignment(of: folder.doorbell.path, to: "__checkem_doorbell"))
        }
        call.console.write(shell.script)
    }
}
