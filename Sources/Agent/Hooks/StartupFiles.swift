/// The files that a shell or tmux reads as it starts, and the line in them that loads checkem's hook.
package struct StartupFiles {
    /// What installing the line came to.
    package enum Installation {
        case added, alreadyThere
        /// It took the place of this line, which loaded the hook with other options.
        case replaced(String)
    }

    private static let sizeLimit: Int = 1 << 22

    package let shell: HookShell
    private let host: Host

    package init(of shell: HookShell, on host: Host) {
        self.shell = shell
        self.host = host
    }

    /// Those of the shell that started checkem, or else of the login shell. Nil if neither has a hook.
    package init?(ofUsersShellOn host: Host) {
        let names = [host.parentName(), host.variable("SHELL")?.fileName].compactMap { $0 }
        guard let shell = names.compactMap(HookShell.init).first(where: { $0 != .tmux }) else { return nil }
        self.init(of: shell, on: host)
    }

    /// The file that the line belongs in.
    package var file: String {
        loadingLines.first?.file ?? files.prefix(shell == .tmux ? 2 : 1).first { host.files.status($0) != nil }
            ?? files[0]
    }

    /// That file's path as a person would write it.
    package var shownFile: String {
        (host.variable("HOME").flatMap { file.after(prefix: $0 + "/") }.map { "~/" + $0 } ?? file).sanitized
    }

    /// The lines that load the hook, without their comments.
    package var loadingLines: [(file: String, line: String)] {
        files.flatMap { file in
            let text = String(utf8: (try? host.files.read(file, limit: Self.sizeLimit)) ?? [])
            let lines = text.components(separatedBy: "\n").map { ($0.cut(at: "#")?.before ?? $0).trimmed }
            return lines.filter { line in ["checkem", " hook ", " " + shell.rawValue].allSatisfy(line.contains(text:)) }
                .map { (file, $0) }
        }
    }

    /// Puts the line in the file, in place, so that a link from a dotfile manager stays one.
    package func install(_ line: String) throws(SystemError) -> Installation {
        let present = loadingLines.map(\.line)
        guard !present.contains(line) else { return .alreadyThere }

        let path = host.files.resolved(file)
        try host.files.makeFolders(path.folder)
        let descriptor = try host.files.calls.open(path, for: .locking)
        let bytes = try descriptor.readAll(limit: Self.sizeLimit)
        var lines = bytes.split(separator: .lineFeed, omittingEmptySubsequences: false)

        // A line that does anything more than load the hook is the user's own work, and stays.
        let (start, end) = shell.loadingLine(options: "\n").cut(at: " \n") ?? ("", "")
        let isPlain = { (line: String) in
            line.hasPrefix(start) && line.hasSuffix(end) && !line.contains(where: ";&#".contains)
        }
        guard let index = lines.firstIndex(where: { isPlain(String(utf8: $0)) }) else {
            try descriptor.write((bytes.isEmpty || bytes.last == .lineFeed ? "" : "\n") + line + "\n")
            return .added
        }

        let former = String(utf8: lines[index])
        lines[index] = Array(line.utf8)[...]
        try descriptor.replaceContents(with: Array(lines.joined(separator: [.lineFeed])))
        return .replaced(former)
    }

    /// The shell's start-up files, with the usual one first.
    private var files: [String] {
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
}
