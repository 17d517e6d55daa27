import Agent

/// The checks that the user's start-up files load the hook. They only ever read those files.
extension Checkup {
    /// The findings on hooks: one for the shell that started checkem, or else the login shell, and one for tmux if it
    /// runs inside that.
    var hooks: [Finding] {
        let names = [host.parentName(), host.variable("SHELL")?.fileName].compactMap { $0 }
        let shell = names.compactMap(HookShell.init).first { $0 != .tmux }
        return [shell, host.variable("TMUX") == nil ? nil : .tmux].compactMap { $0.map(hook) }
    }

    private func hook(of shell: HookShell) -> Finding {
        let subject = shell == .tmux ? "tmux" : "hook"
        let files = startupFiles(of: shell)
        let wanted = shell.loadingLine(options: shell == .tmux ? "--key alt-o" : "--key ctrl-o")

        let loading = files.flatMap { file in loadingLines(of: shell, in: file).map { (file: shown(file), line: $0) } }
        if let found = loading.first(where: { $0.line.contains(text: " --key") }) {
            return Finding(subject, ok: "\(found.file) loads the hook, with a key")
        }
        if let found = loading.first {
            return Finding(
                subject, .note,
                Failure(
                    "\(found.file) loads the hook, but with no key for logging in",
                    remedy: "change that line to `\(wanted)`"))
        }

        let file = shown(files.first { host.files.status($0) != nil } ?? files[0])
        return Finding(
            subject, .note,
            Failure("\(file) does not load the hook for \(shell.rawValue)", remedy: "add the line `\(wanted)` to it"))
    }

    /// The shell's start-up files, with the usual one first.
    private func startupFiles(of shell: HookShell) -> [String] {
        let home = host.variable("HOME") ?? "~"
        let config = host.variable("XDG_CONFIG_HOME") ?? home + "/.config"

        switch shell {
        case .bash: return [home + "/.bashrc"]
        case .zsh: return [(host.variable("ZDOTDIR") ?? home) + "/.zshrc"]
        case .tmux: return [home + "/.tmux.conf", config + "/tmux/tmux.conf"]
        case .fish:
            let snippets = (try? host.files.calls.names(in: config + "/fish/conf.d")) ?? []
            return [config + "/fish/config.fish"]
                + snippets.sorted().filter { $0.hasSuffix(".fish") }.map { config + "/fish/conf.d/" + $0 }
        }
    }

    /// The lines of a file that load the hook, without their comments.
    private func loadingLines(of shell: HookShell, in file: String) -> [String] {
        let text = String(utf8: (try? host.files.read(file, limit: 1 << 22)) ?? [])
        let lines = text.components(separatedBy: "\n").map { $0.cut(at: "#")?.before ?? $0 }
        return lines.filter { line in
            ["checkem", " hook ", " " + shell.rawValue].allSatisfy { line.contains(text: $0) }
        }
    }

    private func shown(_ path: String) -> String {
        (host.variable("HOME").flatMap { path.after(prefix: $0 + "/") }.map { "~/" + $0 } ?? path).sanitized
    }
}
