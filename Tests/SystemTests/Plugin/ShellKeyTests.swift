import Support
import TestSupport
import Testing

@testable import TestKit

/// The keys that `hook --key` and `--collect-key` bind, in real shells.
@Suite(.needs(.fish, .fzf, .tmux, .zsh))
struct ShellKeyTests {
    enum Shell: String, CaseIterable {
        case bash, zsh, fish

        var startupFile: String { self == .fish ? ".config/fish/config.fish" : ".\(rawValue)rc" }
        var viMode: String { self == .fish ? "fish_vi_key_bindings; function fish_mode_prompt; end" : "set -o vi" }

        /// A prompt of two lines.
        var prompt: String {
            switch self {
            case .bash: #"PS1='top\n> '"#
            case .zsh: #"PROMPT=$'top\n> '"#
            case .fish:
                "set fish_greeting; set fish_autosuggestion_enabled 0; function fish_prompt; echo top; echo -n '> '; end"
            }
        }

        func loading(_ command: String) -> String { self == .fish ? command + " | source" : "eval \"$(\(command))\"" }

        var fzfKeys: String {
            self == .fish ? "fzf_key_bindings" : "source /usr/share/doc/fzf/examples/key-bindings.\(rawValue)"
        }
    }

    private let desk: Desk
    private var home: Sandbox { desk.home }

    init() throws {
        desk = try Desk(agent: true)
        try desk.home.checkem("unlock")
    }

    private func start(_ shell: Shell, before: String = "", after: String = "") throws -> Pane {
        let hook = shell.loading("checkem hook \(shell.rawValue) --key ctrl-o --collect-key alt-g")
        try home.write(shell.startupFile, [shell.prompt, before, hook, hook, after].joined(separator: "\n") + "\n")
        // fish would otherwise start a program that reads every man page.
        for folder in ["data", ".cache"] { try home.write(folder + "/fish/generated_completions/none", "") }

        let pane = try Pane(shell.rawValue, in: home, columns: 80, rows: 24)
        try pane.wait(forScreen: "top", ">")
        return pane
    }

    private func press(_ key: String = "C-o", after line: String, in pane: Pane) throws {
        try pane.type(line)
        try pane.wait(beforeCursor: "> " + line)
        try pane.type("", key)
    }

    @Test(arguments: Shell.allCases, [false, true])
    func theKeyAndEnterPutTheMentionedAccountsCodeAtTheCursor(shell: Shell, isVi: Bool) throws {
        let pane = try start(shell, before: isVi ? shell.viMode : "")
        let code = try desk.code(of: "Cloudflare:ada")

        try pane.type("echo é wrangler --otp=,end", "Left", "Left", "Left", "Left", "C-o")
        try pane.wait(for: "Enter insert")
        try pane.type("", "Enter")
        try pane.wait(forScreen: "top", "> echo é wrangler --otp=\(code),end")
        try pane.wait(beforeCursor: "> echo é wrangler --otp=\(code)")
    }

    @Test(arguments: Shell.allCases)
    func itWorksInTheCommandModeOfVi(shell: Shell) throws {
        let pane = try start(shell, before: shell.viMode)
        try press("Escape", after: "echo clearbit .", in: pane)
        try pane.wait(beforeCursor: "> echo clearbit ")

        try pane.type("", "C-o")
        try pane.wait(for: "Enter insert")
        try pane.type("", "Enter")
        try pane.wait(forScreen: "top", "> echo clearbit .\(desk.code(of: "Clearbit:ada"))")
    }

    @Test(arguments: Shell.allCases)
    func aCommandOfSeveralLinesKeepsThemAll(shell: Shell) throws {
        let pane = try start(shell)
        try pane.paste("echo aws staging \\\n--token-code= \\\nend >out", marked: true)
        try pane.wait(for: "end >out")
        for _ in " \\\nend >out" { try pane.type("", "Left") }

        let before = pane.screen
        let code = try desk.code(of: "Amazon Web Services:staging")
        try pane.type("", "C-o")
        try pane.wait(for: "Enter insert")
        try pane.type("", "Enter")
        try eventually("only the code was added:\n\(pane.screen)") {
            pane.screen == before.replacingOccurrences(of: "code=", with: "code=" + code)
        }

        try pane.type("", "Enter")
        try eventually("it ran") { home.text("out") == "aws staging --token-code=\(code) end\n" }
    }

    @Test(arguments: Shell.allCases)
    func onAnEmptyLineItCopies(shell: Shell) throws {
        let pane = try start(shell)
        try pane.type("", "C-o")
        try pane.wait(for: "Enter copy")
        try pane.type("clou", "Enter")

        try desk.waitForCopy(of: "Cloudflare:ada", in: pane)
        try pane.wait(for: "Copied")
        try pane.wait(beforeCursor: "> ")
    }

    @Test(arguments: Shell.allCases)
    func cancellingLeavesTheLineWhichIsNeverRunOrPassedOn(shell: Shell) throws {
        let pane = try start(shell)
        let line = "echo marker $(touch ran) `touch ran` 'a"
        try pane.type(line)

        for key in ["Escape", "C-c"] {
            try pane.type("", "C-o")
            try pane.wait(for: "Enter insert")
            let search =
                #"for p in $(pgrep -f "$HOME/data.* hotke[y]"); do cat /proc/$p/cmdline /proc/$p/environ; done"#
            let exposed = try home.shell(search).output
            #expect(exposed.contains(text: "hotkey"))
            #expect(!exposed.contains(text: "marker"))

            try pane.type("", key)
            try pane.wait(forScreen: "top", "> " + line)
        }
        #expect(try home.shell("test -e ran || grep -rlD skip marker . --exclude-dir=streams").status == 1)
    }

    @Test(arguments: Shell.allCases)
    func aLockedVaultAsksUnderTheLine(shell: Shell) throws {
        let pane = try start(shell)
        try home.checkem("lock")
        try pane.type("echo cloudflare ")
        for key in ["C-c", "Escape"] {
            try pane.type("", "C-o")
            try pane.wait(forLastLine: Pane.passphrasePrompt)
            try pane.type("", key)
            try pane.wait(forScreen: "top", "> echo cloudflare")
        }

        try pane.type("", "C-o")
        try pane.wait(forLastLine: Pane.passphrasePrompt)
        try pane.type(Sandbox.passphrase, "Enter")
        try pane.wait(for: "Enter insert")
        try pane.type("", "Enter")
        try pane.wait(beforeCursor: "> echo cloudflare " + desk.code(of: "Cloudflare:ada"))
        #expect(!pane.screen.contains(text: "Passphrase"))
    }

    /// A period of six seconds is nearly always in its last five.
    @Test(arguments: Shell.allCases)
    func whatIsTypedDuringTheWaitForAFreshCodeComesAfterIt(shell: Shell) throws {
        try home.checkem("add", "-", input: uri("Brief:ada", key: "MFRGGZDFMZTWQ2LK", "&period=6"))
        let pane = try start(shell)
        try press(after: "echo brief ", in: pane)
        try pane.wait(for: "Enter insert")

        try pane.type("\r --tag=x")
        try eventually("the code and then the text came:\n\(pane.screen)") {
            pane.screen.after(prefix: "top\n> echo brief ")?.cut(at: " ").map {
                $0.before.isDigits && $0.after == "--tag=x"
            } == true
        }
    }

    @Test(arguments: [Shell.bash, .zsh])
    func theLastArgumentAndStatusAreKept(shell: Shell) throws {
        let pane = try start(shell)
        try pane.type("false earlier", "Enter")
        try press(after: "echo $? $_ >out", in: pane)
        try pane.wait(for: "Enter insert")
        try pane.type("", "C-c")
        try pane.wait(forLastLine: "> echo $? $_ >out")

        try pane.type("", "Enter")
        try eventually("it ran, and not with \(home.text("out"))") { home.text("out") == "1 earlier\n" }
    }

    @Test(arguments: Shell.allCases)
    func anErrorIsShownAndTheLineStays(shell: Shell) throws {
        let pane = try start(shell)
        try home.write(home.vault, "damaged")
        try press(after: "echo half", in: pane)

        try pane.wait(for: "error:")
        try pane.wait(beforeCursor: "> echo half")
    }

    @Test(arguments: Shell.allCases)
    func theCollectKeyLeavesAHalfTypedLine(shell: Shell) throws {
        let pane = try start(shell)
        try home.checkem("settings", "set", "grace", "0s")
        try press("M-g", after: "echo half", in: pane)
        try pane.wait(for: "ollect")
        try pane.wait(beforeCursor: "> echo half")

        // Once it is a GET, asking for the code would collect it.
        let code = try desk.code(of: "Clearbit:ada")
        try home.checkem("settings", "add", "lucky", code)
        try pane.type("", "M-g")
        try pane.wait(for: "Collected \(code)")
        try pane.wait(beforeCursor: "> echo half")
        #expect(try home.checkem("collection", "--json").column("account").contains("Clearbit:ada"))
    }

    @Test(arguments: Shell.allCases, [false, true])
    func fzfKeepsItsOwnKeys(shell: Shell, isLoadedFirst: Bool) throws {
        let pane = try isLoadedFirst ? start(shell, before: shell.fzfKeys) : start(shell, after: shell.fzfKeys)
        try home.write("cloudflare.txt", "")

        try press("C-t", after: "echo ", in: pane)
        try pane.wait(for: "passphrase")
        try pane.type("'cloudflare.txt")
        try pane.wait(for: " 1/")
        try pane.type("", "Enter")
        try eventually("fzf gave the file:\n\(pane.screen)") { pane.beforeCursor.contains(text: "echo cloudflare.txt") }

        try pane.type("", "C-o")
        try pane.wait(for: "Enter insert")
        try pane.type("", "Enter")
        try pane.wait(forLastLine: "> echo cloudflare.txt " + desk.code(of: "Cloudflare:ada"))
    }

    @Test(arguments: Shell.allCases)
    func aPasteAfterTheKeyStillWaitsForEnter(shell: Shell) throws {
        let pane = try start(shell)
        try press(after: "echo ", in: pane)
        try pane.wait(for: "GitHub:ada")
        try pane.type("", "Escape")
        try pane.wait(forScreen: "top", "> echo")

        try pane.type("x")
        try pane.wait(beforeCursor: "> echo x")
        try pane.paste(">ran\nlast", marked: true)
        try pane.wait(for: "last")
        #expect(try home.shell("test -e ran").status == 1)
    }

}
