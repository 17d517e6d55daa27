import Agent

/// The checks that the user's start-up files load the hook. They only ever read those files.
extension Checkup {
    /// The findings on hooks: one for the shell that started checkem, or else the login shell, and one for tmux if it
    /// runs inside that.
    var hooks: [Finding] {
        let tmux = host.variable("TMUX").map { _ in StartupFiles(of: .tmux, on: host) }
        return [StartupFiles(ofUsersShellOn: host), tmux].compactMap { $0.map(hook) }
    }

    private func hook(in files: StartupFiles) -> Finding {
        let shell = files.shell
        let subject = shell == .tmux ? "tmux" : "hook"
        let lines = files.loadingLines.map(\.line)
        guard !lines.contains(where: { $0.contains(text: " --key") }) else {
            return Finding(subject, ok: "\(files.shownFile) loads the hook, with a key")
        }

        let options = shell == .tmux ? "--key alt-o" : "--key ctrl-o"
        let problem =
            lines.isEmpty
            ? "does not load the hook for \(shell.rawValue)" : "loads the hook, but with no key for logging in"
        let remedy =
            lines.isEmpty
            ? "`checkem hook \(shell.rawValue) \(options) --install` adds the line"
            : "change that line to `\(shell.loadingLine(options: options))`"
        return Finding(subject, .note, Failure("\(files.shownFile) \(problem)", remedy: remedy))
    }
}
