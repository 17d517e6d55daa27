/// What can come next on a command line.
package enum Completion: Equatable {
    /// A word that is offered, and what it stands for.
    package struct Choice: Equatable {
        package let word: String
        package let meaning: String

        package init(_ word: String, meaning: String = "") {
            self.word = word
            self.meaning = meaning
        }
    }

    case choices([Choice])
    /// An account that matches the `earlier` words and the one being typed. `lead` is the part of that word that stays.
    case account(Suggestion.AccountPool, earlier: [String], lead: String)
    case files
    case folders

    /// Works out what can follow the `finished` words and start with `prefix`.
    /// `vocabulary` is called only when its words are needed, with the arguments so far.
    package init<Action>(
        after finished: [String], prefix: String, in table: CommandTable<Action>,
        vocabulary: (Suggestion.Vocabulary, _ arguments: [String]) -> [Choice]
    ) {
        guard let invocation = try? Invocation(finished, in: table) else {
            self = .choices([])
            return
        }

        let (suggestion, lead) = Self.suggestion(for: invocation, prefix: prefix)
        let offer = { (choices: [Choice]) in
            Completion.choices(choices.map { Choice(lead + $0.word, meaning: $0.meaning) }.starting(with: prefix))
        }
        let options = invocation.knownOptions.filter(invocation.allows)

        self =
            switch suggestion {
            case nil: offer(options.map { Choice("--" + $0.name, meaning: $0.help) })
            case .nothing: .choices([])
            case .file: .files
            case .folder: .folders
            case .command: offer(table.choices(after: invocation.syntax?.about.words ?? []))
            case .words(let words): offer(words.map { Choice($0) })
            case .vocabulary(let kind): offer(vocabulary(kind, invocation.arguments))
            case .accounts(let pool, let wordsJoin):
                .account(pool, earlier: wordsJoin && lead.isEmpty ? invocation.repeatedWords : [], lead: lead)
            }
    }

    /// What to suggest for the word being typed, or nil if that is an option's name.
    /// `lead` is the part of the prefix that stays, as `--by=` does.
    private static func suggestion<Action>(for invocation: Invocation<Action>, prefix: String)
        -> (suggestion: Suggestion?, lead: String)
    {
        if let option = invocation.unfinishedOption { return (option.suggestion, "") }

        if invocation.takesOptions, prefix.hasPrefix("-") {
            let assigned = invocation.knownOptions.first { prefix.hasPrefix("--\($0.name)=") }
            return (assigned?.suggestion, assigned.map { "--\($0.name)=" } ?? "")
        }

        guard invocation.syntax?.arguments.isEmpty == false else { return (.command, "") }
        return (invocation.nextArgument?.suggestion ?? .nothing, "")
    }
}

extension [Completion.Choice] {
    /// The choices that start with `prefix`, ignoring case and accents.
    package func starting(with prefix: String) -> [Completion.Choice] {
        let start = prefix.folded.utf8
        return filter { $0.word.folded.utf8.starts(with: start) }
    }
}

extension Invocation {
    /// The earlier words of the argument that the next word would go on with.
    fileprivate var repeatedWords: [String] {
        unfinishedOption == nil && nextArgument?.repeats == true ? arguments : []
    }
}

extension CommandTable {
    /// The words that can follow these in a command's name.
    package func choices(after words: [String]) -> [Completion.Choice] {
        rows(under: words).map { Completion.Choice($0.about.words.last ?? "", meaning: $0.about.summary) }
    }
}
