import Basics
import Platform

/// What can come next on a command line.
package enum Completion: Equatable {
    case words([String])
    case files
    case folders

    /// `vocabulary` is asked only when its words are wanted. It is also given the arguments so far.
    package init<Action>(
        after finished: [String], prefix: String, in table: CommandTable<Action>,
        vocabulary: (Suggestion.Vocabulary, [String]) -> [String]
    ) {
        guard let invocation = try? Invocation(finished, in: table) else {
            self = .words([])
            return
        }

        let (suggestion, lead) = Self.suggestion(for: invocation, prefix: prefix, in: table)
        let offer = { (candidates: [String]) in
            Completion.words(Self.matches(of: String(prefix.dropFirst(lead.count)), in: candidates).map { lead + $0 })
        }

        self =
            switch suggestion {
            case .nothing: .words([])
            case .file: .files
            case .folder: .folders
            case .command: offer(table.words(after: invocation.arguments))
            case .words(let words): offer(words)
            case .vocabulary(let kind): offer(vocabulary(kind, invocation.arguments))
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
                return (.words(options.map { "--" + $0.name }), "")
            }
            return (assigned.suggestion, "--\(assigned.name)=")
        }

        guard invocation.syntax?.arguments.isEmpty == false else {
            return (.words(table.words(after: invocation.syntax?.about.words ?? [])), "")
        }
        return (invocation.nextArgument?.suggestion ?? .nothing, "")
    }

    /// Case and accents are ignored. A label can also be reached by its name, when no issuer fits.
    private static func matches(of prefix: String, in candidates: [String]) -> [String] {
        let typed = prefix.folded.utf8
        let whole = candidates.filter { $0.folded.utf8.starts(with: typed) }
        return whole.isEmpty
            ? candidates.filter { $0.folded.cut(at: ":")?.after.utf8.starts(with: typed) == true } : whole
    }
}
