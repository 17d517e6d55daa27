import Basics

/// A shell that has a hook. The scripts are beside this file, and the build embeds them.
package enum HookShell: String, CaseIterable {
    case bash, zsh, fish

    /// Without its comments, which an interactive zsh would try to run.
    package var script: String {
        let file =
            switch self {
            case .bash: PackageResources.hook_bash
            case .zsh: PackageResources.hook_zsh
            case .fish: PackageResources.hook_fish
            }
        let lines = String(utf8: file).components(separatedBy: "\n")
        return lines.filter { !$0.trimmed.isEmpty && !$0.trimmed.hasPrefix("#") }.map { $0 + "\n" }.joined()
    }

    package func assignment(of value: String, to variable: String) -> String {
        switch self {
        case .bash: "\(variable)='\(ShellWords.escaped(value, inside: "'"))'\n"
        case .zsh: "typeset -g \(variable)='\(ShellWords.escaped(value, inside: "'"))'\n"
        case .fish: "set -g \(variable) '\(Self.escapedForFish(value))'\n"
        }
    }

    /// Unlike the others, fish reads backslashes inside single quotes.
    private static func escapedForFish(_ text: String) -> String {
        text.replacingOccurrences(of: #"\"#, with: #"\\"#).replacingOccurrences(of: "'", with: #"\'"#)
    }
}
