import Basics

/// What can come next on a command line.
package enum Completion: Equatable {
    case words([String])
    case files
    case folders

    /// `vocabulary` is asked, only when they are wanted, for those of its words that fit a prefix and the arguments so far.
    package init<Action>(
        after finished: [String], prefix: String, in table: CommandTable<Action>,
        vocabulary: (Suggestion.Vocabulary, _ prefix: String, _ arguments: [String]) -> [String]
    ) {
        guard let invocation = try? Invocation(finished, in: table) else {
            self = .words([])
            return
        }

        let (suggestion, lead) = Self.suggestion(for: invocation, prefix: prefix, in: table)
        let typed = String(prefix.dropFirst(lead.count))
        let offer = { (words: [String]) in Completion.words(words.map { lead + $0 }) }

        self =
            switch suggestion {
            case .nothing: .words([])
            case .file: .files
            case .folder: .folders
            case .command: offer(table.words(after: invocation.arguments).starting(with: typed))
            case .words(let words): offer(words.starting(with: typed))
            case .vocabulary(let kind): offer(vocabulary(kind, typed, invocation.arguments))
            }
    }

    /// `lead` is the part of the prefix that stays, as `--by=` does.
    private static func suggestion<Action>(
        for invocation: Invocation<Action>, prefix: String, in table: CommandTable<Action>
    ) -> (suggestion: Suggestion, lead: String) {
        if let option = invocation.unfinishedOption { return (option.suggestion, "") }

        if invocation.takesOptions, prefix.hasPrefix("-") {
            let options = invocation.knownOptions
            guard let assigned = options.first(where: { prefix.hasPrefix("--\($0.name)=") }) else {
                return (.words(options.filter(invocation.allows).map { "--" + $0.name }), "")
            }
            return (assigned.suggestion, "--\(assigned.name)=")
        }

        guard invocation.syntax?.arguments.isEmpty == false else {
            return (.words(table.words(after: invocation.syntax?.about.words ?? [])), "")
        }
        return (invocation.nextArgument?.suggestion ?? .nothing, "")
    }
}

extension [String] {
    /// Case and accents are ignored.
    package func starting(with prefix: String) -> [String] {
        filter { $0.folded.utf8.starts(with: prefix.folded.utf8) }
    }
}
