/// A word that works only when a person types it in the shell.
package enum ShellBuiltIn: String, CaseIterable {
    case help = "?"
    case clear, history

    package var summary: String {
        switch self {
        case .help: "The same as help"
        case .clear: "Clear the screen"
        case .history: "List the earlier lines; --clear forgets them"
        }
    }

    /// The built-in that the words name. Nil if more words follow than it takes, since that may be an account's name.
    init?(_ words: [String]) {
        guard let builtIn = words.first.flatMap({ Self(rawValue: $0.lowercased()) }) else { return nil }

        let isClearing = builtIn == .history && [["--clear"], ["-c"]].contains(Array(words.dropFirst()))
        guard words.count == 1 || builtIn == .help || isClearing else { return nil }
        self = builtIn
    }
}
