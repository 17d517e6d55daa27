import Support
import TestSupport
import Testing

@testable import TestKit

/// What `doctor` says of the user's start-up files.
@Suite(.needs(.fish, .zsh))
struct HookDoctorTests {
    private let home: Sandbox

    init() throws { home = try Machine().home }

    /// The command after `doctor` keeps the shell from replacing itself with it.
    private func finding(_ check: String = "hook", under shell: String, _ variables: String = "") throws -> JSON {
        let rows = try home.shell("\(variables) \(shell) -c 'checkem doctor --json; exit'").rows
        return try #require(rows.first { $0["check"].string == check })
    }

    @Test(arguments: [("bash", ".bashrc"), ("zsh", ".zshrc"), ("fish", ".config/fish/config.fish")])
    func itSaysHowToAddTheMissingLineAndEditsNothing(shell: String, file: String) throws {
        let original = "# checkem hook \(shell) --key ctrl-o\n"
        try home.write(file, original)
        let missing = try finding(under: shell, "SHELL=/bin/bash")

        #expect(missing["status"] == "note")
        #expect(missing["detail"].string == "~/\(file) does not load the hook for \(shell)")
        #expect(home.text(file) == original)

        let remedy = missing["remedy"].string ?? ""
        try home.shell(remedy.cut(at: "`")?.after.cut(at: "`")?.before ?? "")
        let line = try #require(home.text(file).after(prefix: original)).trimmed
        try home.write(file, line.replacingOccurrences(of: " --key ctrl-o", with: ""))
        #expect(try finding(under: shell)["remedy"].string == "change that line to `\(line)`")

        try home.write(file, line + "\r\n")
        #expect(try finding(under: shell)["status"] == "ok")
    }

    @Test func underAnotherProgramItChecksTheLoginShell() throws {
        let found = try finding(under: "sh", "SHELL=/usr/bin/zsh ZDOTDIR=~/dots")
        #expect(found["detail"] == "~/dots/.zshrc does not load the hook for zsh")
    }

    @Test func itReadsFishSnippetsAndTmuxFiles() throws {
        try home.write(".config/fish/conf.d/2fa.fish", "checkem --vault ~/v hook fish --key alt-o | source\n")
        #expect(try finding(under: "fish")["status"] == "ok")

        try home.write(".config/tmux/tmux.conf", "")
        let tmux = try finding("tmux", under: "bash", "TMUX=$HOME/tmux,1,0")
        #expect(tmux["detail"] == "~/.config/tmux/tmux.conf does not load the hook for tmux")
    }
}
