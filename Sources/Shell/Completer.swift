import Terminal

/// Finds what could stand at the cursor: commands, options, patterns, accounts and files.
struct Completer {
    let host: Host
    let commands: any ShellCommands
    let vault: KeystrokeIndex

    func completion(of typedLine: EditedLine) -> TabCompletion {
        let line = escapingApostrophe(in: typedLine.atEndOfWord)
        let words = ShellWords(line.beforeCursor, home: host.variable("HOME"))
        let finished = words.finished.first == "checkem" ? Array(words.finished.dropFirst()) : words.finished
        let typed = words.last ?? ""

        switch commands.completion(after: finished, prefix: typed, names: { vault.names }) {
        case .choices(let choices) where finished.isEmpty && !typed.isEmpty && !typed.hasPrefix("-"):
            return TabCompletion(firstWords(commands: choices, typed: typed), in: line, words: words)
        case .choices
        where !finished.isEmpty && !commands.namesCommand(finished) && commands.arguments(in: finished) == nil:
            let choices = accounts(in: .present, holding: finished + [typed], lead: "")
            return TabCompletion(choices, in: line, words: words, replacing: finished)
        case .choices(let choices):
            return TabCompletion(choices, in: line, words: words)
        case .account(let pool, let earlier, let lead):
            let choices = accounts(in: pool, holding: earlier + [String(typed.dropFirst(lead.count))], lead: lead)
            return TabCompletion(choices, in: line, words: words, replacing: earlier)
        case .files:
            return TabCompletion(host.paths(startingWith: typed), in: line, words: words, arePaths: true)
        case .folders:
            let folders = host.paths(startingWith: typed).filter { $0.word.hasSuffix("/") }
            return TabCompletion(folders, in: line, words: words, arePaths: true)
        }
    }

    /// The line with an apostrophe escaped if it is in the middle of a name, as in O'Neil, where it opens no quote.
    private func escapingApostrophe(in line: EditedLine) -> EditedLine {
        let words = ShellWords(line.beforeCursor)
        let typed = String(line.beforeCursor.unicodeScalars.dropFirst(words.lastStart))
        guard words.openQuote == "'", !typed.hasPrefix("'"), !vault.accounts.matching(typed, by: .list).isEmpty else {
            return line
        }
        return line.replacing(from: words.lastStart, with: ShellWords.escaped(typed, inside: nil))
    }

    /// The choices for a line's first word, which can be an account too.
    /// While a command fits, only labels that start the same way are offered.
    private func firstWords(commands: [Completion.Choice], typed: String) -> [Completion.Choice] {
        let builtIns = ShellBuiltIn.allCases.map { Completion.Choice($0.rawValue, meaning: $0.summary) }
        let words = commands + builtIns.starting(with: typed)
        let labels = accounts(in: .present, holding: [typed], lead: "")
        return words.isEmpty ? labels : words + labels.starting(with: typed)
    }

    private func accounts(in pool: Suggestion.AccountPool, holding words: [String], lead: String) -> [Completion.Choice]
    {
        let indexes =
            switch pool {
            case .present: [vault.accounts]
            case .removed: [vault.removedAccounts]
            case .all: [vault.accounts, vault.removedAccounts]
            }
        return indexes.flatMap { $0.find(words.joined(separator: " "), by: .list) }.map {
            Completion.Choice(lead + $0.label.shown, meaning: $0.account.remarks)
        }
    }

}

extension EditedLine {
    /// The line with the cursor moved out of the middle of a word, so that a choice replaces all of it.
    fileprivate var atEndOfWord: EditedLine {
        let words = ShellWords(text)
        let places = words.places + [words.lastStart..<text.unicodeScalars.count]
        return EditedLine(text, cursor: places.first { $0.contains(cursor - 1) }?.upperBound ?? cursor)
    }
}
