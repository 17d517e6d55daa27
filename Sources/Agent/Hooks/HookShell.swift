/// A program that has a hook. The scripts are beside this file, and the build embeds them.
package enum HookShell: String, CaseIterable, Sendable {
    case bash, zsh, fish, tmux

    /// The script that shows live GETs.
    package var script: String {
        switch self {
        case .bash: Self.code(in: PackageResources.hook_bash)
        case .zsh: Self.code(in: PackageResources.hook_zsh)
        case .fish: Self.code(in: PackageResources.hook_fish)
        case .tmux: Self.code(in: PackageResources.hook_tmux)
        }
    }

    /// The script that defines what `binding` calls.
    package var keyScript: String {
        switch self {
        case .bash: Self.code(in: PackageResources.keys_bash)
        case .zsh: Self.code(in: PackageResources.keys_zsh)
        case .fish: Self.code(in: PackageResources.keys_fish)
        case .tmux: Self.code(in: PackageResources.keys_tmux)
        }
    }

    package func binding(of key: HookKey, to job: HookJob) throws(Failure) -> String {
        let spelling = try key.spelling(in: self)
        return switch self {
        case .bash, .zsh: "__checkem_bind '\(spelling)' \(job.rawValue)\n"
        case .fish: "__checkem_bind \(spelling) \(job.rawValue)\n"
        case .tmux: "bind-key -n \(spelling) run-shell -b '#{E:@__checkem_popup} \(job.rawValue) || true'\n"
        }
    }

    /// The line that loads the hook from the program's start-up file.
    package func loadingLine(program: String = "checkem", options: String) -> String {
        let command = "\(program) hook \(rawValue)" + (options.isEmpty ? "" : " " + options)
        return switch self {
        case .bash, .zsh: "eval \"$(\(command))\""
        case .fish: command + " | source"
        case .tmux: "run-shell '\(ShellWords.escaped(command, inside: "'")) | tmux source-file -'"
        }
    }

    package func assignment(of value: String, to variable: String) -> String {
        switch self {
        case .bash: "\(variable)='\(ShellWords.escaped(value, inside: "'"))'\n"
        case .zsh: "typeset -g \(variable)='\(ShellWords.escaped(value, inside: "'"))'\n"
        case .fish: "set -g \(variable) '\(Self.escapedForFish(value))'\n"
        case .tmux: "set-option -g @\(variable) '\(ShellWords.escaped(value, inside: "'"))'\n"
        }
    }

    package func export(of value: String, as variable: String) -> String {
        self == .fish
            ? "set -gx \(variable) '\(Self.escapedForFish(value))'\n"
            : "export \(variable)='\(ShellWords.escaped(value, inside: "'"))'\n"
    }

    /// A script without blank lines or comments, which an interactive zsh would try to run.
    private static func code(in file: [UInt8]) -> String {
        let lines = String(utf8: file).components(separatedBy: "\n")
        return lines.filter { !$0.trimmed.isEmpty && !$0.trimmed.hasPrefix("#") }.map { $0 + "\n" }.joined()
    }

    /// The text escaped for fish, which unlike the other shells reads backslashes inside single quotes.
    private static func escapedForFish(_ text: String) -> String {
        text.replacingOccurrences(of: #"\"#, with: #"\\"#).replacingOccurrences(of: "'", with: #"\'"#)
    }
}
