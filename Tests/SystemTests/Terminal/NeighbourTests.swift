import Support
import TestSupport
import Testing

@testable import TestKit

/// Beside the hook, another tool behaves as it does alone, and the segment shows once, on the line that is typed on.
@Suite(.needs(.direnv, .fish, .kitty, .python, .tmux, .zsh))
struct NeighbourTests {
    struct Neighbour: Sendable, CustomTestStringConvertible {
        let testDescription: String
        let shell: String
        /// Its lines in the shell's start-up file.
        let setup: String
        /// Typed one after another, each after its prompt.
        var commands: [String] = ["false | true", "echo two"]

        init(_ name: String, in shell: String, _ setup: String, commands: [String]? = nil) {
            testDescription = "\(shell): \(name)"
            self.shell = shell
            self.setup = setup
            self.commands = commands ?? self.commands
        }
    }

    private static let segment = "[pi GET until 09:46:39] "
    private static let venv = ["source v/bin/activate", "true", "deactivate"]
    private static let direnv = ["direnv allow d", "cd d", "echo $FERN", "cd"]

    private static let neighbours: [Neighbour] =
        [
            Neighbour("a venv", in: "bash", "", commands: venv),
            Neighbour("a venv", in: "zsh", "", commands: venv),
            Neighbour("a venv", in: "fish", "", commands: ["source v/bin/activate.fish", "true", "deactivate"]),
            Neighbour(
                "a venv from the start", in: "fish", "source v/bin/activate.fish", commands: ["true", "deactivate"]),
            Neighbour(
                "a venv from a prompt event", in: "fish",
                "function auto --on-event fish_prompt; set -q WANT; or return; set -e WANT; source v/bin/activate.fish; end",
                commands: ["set -g WANT 1", "true", "true", "deactivate", "true"]),
            Neighbour("direnv", in: "bash", #"eval "$(direnv hook bash)""#, commands: direnv),
            Neighbour("direnv", in: "zsh", #"eval "$(direnv hook zsh)""#, commands: direnv),
            Neighbour(
                "kitty", in: "bash",
                "KITTY_SHELL_INTEGRATION=enabled; . /usr/lib/kitty/shell-integration/bash/kitty.bash"),
            Neighbour(
                "a theme that reads the statuses", in: "bash",
                #"theme() { PS1="top\n$? ${PIPESTATUS[*]}> "; }; PROMPT_COMMAND="theme${PROMPT_COMMAND:+;$PROMPT_COMMAND}""#
            ),
            Neighbour(
                "an editor's DEBUG trap", in: "bash",
                """
                earlier=${PROMPT_COMMAND-}; armed=
                editor_prompt() { eval "$earlier"; armed=1; }
                editor_trap() { [[ $armed ]] || return 0; armed=; echo "saw $BASH_COMMAND"; }
                PROMPT_COMMAND=editor_prompt; trap editor_trap DEBUG
                """, commands: ["echo one", "echo two"]),
            Neighbour(
                "readline's own mode strings", in: "bash",
                #"set -o vi; bind 'set show-mode-in-prompt on'; bind 'set vi-ins-mode-string "\1\e[1m\2\"a\\b\" "'"#),
            Neighbour("a prompt that moves the cursor", in: "bash", #"PS1='\[\e[s\e[1;60Hcorner\e[u\]> '"#),
            Neighbour(
                "a first line as wide as the screen", in: "zsh",
                #"theme() { PROMPT="${(l:99::-:)}"$'\n> ' }; precmd_functions+=(theme)"#),
            Neighbour(
                "a line break from a command", in: "zsh",
                #"setopt prompt_subst; PROMPT='$(print -l top \*) %? $pipestatus> '"#),
            Neighbour("a widget of its own", in: "zsh", "zle-line-init() { : }; zle -N zle-line-init"),
            Neighbour(
                "two lines and $argv", in: "fish",
                #"function fish_prompt; echo top $argv; echo -n "$pipestatus> "; end"#),
        ]
        + [
            "no_prompt_percent", "prompt_bang", "ksh_arrays prompt_subst", "warn_nested_var warn_create_global",
            "sh_word_split glob_subst no_unset", "rc_quotes rc_expand_param extended_glob prompt_subst",
            "err_return sh_glob",
        ].map { Neighbour($0, in: "zsh", "setopt " + $0) }

    /// What is on the screen after each command.
    private func screens(of neighbour: Neighbour, startup: [String]) throws -> [String] {
        let home = try Sandbox()
        if neighbour.commands.contains("deactivate") { try home.shell("python3 -m venv --without-pip v") }
        try home.write("d/.envrc", "export FERN=1\n")
        let live = try home.shell(#"checkem hook zsh >/dev/null; eval "$(checkem hook bash)"; echo "$__checkem_file""#)
        try home.write(live.output.trimmed, "pi 1 99999999999 09:46:39\n")

        let prompt =
            neighbour.shell == "fish" ? "function fish_prompt; echo -n '> '; end; set fish_greeting" : "PS1='> '"
        try home.write(".zshrc", ([prompt] + startup).joined(separator: "\n") + "\n")
        let start = ["bash": "bash --rcfile .zshrc", "zsh": "zsh -d"][neighbour.shell] ?? "fish -N -C 'source .zshrc'"
        let pane = try Pane(start, in: home)
        let hasHook = startup.count > 1

        var screens: [String] = []
        for command in [""] + neighbour.commands {
            if !command.isEmpty { try pane.type(command, "Enter") }
            let promptCount = { (screen: String) in
                screen.components(separatedBy: "\n").count { $0.contains(text: ">") }
            }
            try eventually("the prompt came after \(command):\n\(pane.screen)") {
                let screen = pane.screen
                let last = screen.components(separatedBy: "\n").last ?? ""
                return promptCount(screen) > screens.count && last.contains(text: ">")
                    && last.contains(text: Self.segment) == hasHook
            }
            screens.append(pane.screen.replacingOccurrences(of: home.path.fileName, with: "home"))
        }
        return screens
    }

    @Test(arguments: neighbours)
    func itWorksAsItDoesAlone(neighbour: Neighbour) throws {
        let hook =
            neighbour.shell == "fish" ? "checkem hook fish | source" : #"eval "$(checkem hook \#(neighbour.shell))""#
        let alone = try screens(of: neighbour, startup: [neighbour.setup])
        let lines = { (screen: String) in
            screen.components(separatedBy: "\n").map { $0.components(separatedBy: " ").filter { !$0.isEmpty } }
        }

        for startup in [[hook, neighbour.setup], [neighbour.setup, hook]] {
            let together = try screens(of: neighbour, startup: startup)

            #expect(
                together.map { lines($0.replacingOccurrences(of: Self.segment, with: "")) } == alone.map(lines),
                "\(together.last ?? "")")
            #expect(
                together.allSatisfy {
                    !$0.replacingOccurrences(of: Self.segment + Self.segment, with: "twice").contains(text: "twice")
                })
        }
    }

    @Test func fishPassesOnTheArgumentsOfATransientPrompt() throws {
        let home = try Sandbox()
        let script = """
            function fish_prompt; echo "<$argv>"; end; checkem hook fish | source
            mkdir -p (path dirname $__checkem_file); echo pi 1 99999999999 09:46:39 >$__checkem_file
            emit fish_prompt; NO_COLOR=1 fish_prompt; fish_prompt --final-rendering
            """

        #expect(try home.shell(#"fish -N -c "$1""#, [script]).lines == [Self.segment + "<>", "<--final-rendering>"])
    }

    @Test func bashPutsTheUsersModeStringsBack() throws {
        let home = try Sandbox()
        let pane = try Pane.bash(in: home)
        try pane.enter(
            #"bind 'set emacs-mode-string "\1a\\b\" "'; bind -v >before; eval "$(checkem hook bash)"; (exit 3)"#,
            expecting: "[3]$")
        try pane.enter(
            #"mkdir run/checkem; echo pi 1 99999999999 x >"$__checkem_file""#, expecting: Self.segment + "[0]$")
        try pane.enter(#"rm "$__checkem_file""#, expecting: "[0]$")
        try pane.enter("bind -v | cmp - before; (exit $(($? + 4)))", expecting: "[4]$")
    }

    @Test func anExportedPromptCommandStillWorksInAShellWithoutTheHook() throws {
        let script =
            #"export PROMPT_COMMAND='echo theirs'; eval "$(checkem hook bash)"; bash -c 'eval "$PROMPT_COMMAND"'"#
        let outcome = try Sandbox().shell(script)

        #expect(outcome.output == "theirs\n")
        #expect(outcome.errors.isEmpty)
    }

    @Test(arguments: [#"\[\e[12G\]"#, #"\[\033[G\]"#, #"\[\r\]"#, #"\[$(tput hpa 4)\]"#])
    func aBashPromptThatMovesTheCursorLeavesTheSegmentWhole(move: String) throws {
        let pane = try Pane.bash(in: Sandbox())
        try pane.enter(#"eval "$(checkem hook bash)"; PS1='\#(move)$n>' n=0"#, expecting: "0>")
        try pane.enter(#"mkdir run/checkem; echo pi 1 99999999999 x >"$__checkem_file"; n=1"#, expecting: "1>")
        #expect(pane.screen.components(separatedBy: "\n").dropLast().last == Self.segment.trimmed)
    }
}
