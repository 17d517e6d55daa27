/// The words of a command line, sorted into command, arguments and options.
package struct Invocation<Action> {
    /// The command's syntax, or nil until a word has named a command.
    package private(set) var syntax: Syntax<Action>?
    package private(set) var arguments: [String] = []
    package let globals: GlobalOptions = GlobalOptions()
    /// An option at the end of the line that still needs its value.
    private(set) var unfinishedOption: AnyOption?
    /// Whether a word can still be an option, which it cannot after `--`.
    private(set) var takesOptions: Bool = true
    private var tailWords: [String] = []
    private var optionTexts: [String: [String]] = [:]

    /// Parses a line that may be incomplete, so that completion can use it too. `validated` checks the rest.
    package init(_ words: [String], in table: CommandTable<Action>) throws(Failure) {
        for word in words {
            let isFirstWord = syntax == nil && unfinishedOption == nil && table.row(named: [word]) == nil
            let meaning = isFirstWord ? table.meaning(word.lowercased())?.components(separatedBy: " ") : nil
            try take(meaning ?? [word], in: table)
        }
        try fill(globals.all)
    }

    private mutating func take(_ words: [String], in table: CommandTable<Action>) throws(Failure) {
        for word in words {
            if let option = unfinishedOption {
                optionTexts[option.name, default: []].append(word)
                unfinishedOption = nil
            } else if isInTail {
                tailWords.append(word)
            } else if takesOptions, word == "--" {
                takesOptions = false
            } else if takesOptions, word.hasPrefix("-"), word != "-", Int(word) == nil {
                try take(option: word == "-h" ? "--help" : word)
            } else {
                try take(word: word, in: table)
            }
        }
    }

    /// Whether the words from here on are another program's.
    private var isInTail: Bool { !takesOptions && syntax?.tail != nil }

    var knownOptions: [AnyOption] { (syntax?.options ?? []) + globals.all }

    private var givenOptions: [AnyOption] { knownOptions.filter { optionTexts[$0.name] != nil } }

    /// Whether the option goes together with those that have been given.
    func allows(_ option: AnyOption) -> Bool { !givenOptions.contains(where: option.conflicts) }

    /// The argument that the next word would be.
    var nextArgument: AnyArgument? {
        guard let declared = syntax?.arguments, !isInTail else { return nil }
        return declared.prefix(arguments.count).first(where: \.repeats) ?? declared.dropFirst(arguments.count).first
    }

    /// The command with each of its properties filled in, or a usage error. Nil if the line names none.
    package func validated() throws(Failure) -> Action? {
        if let option = unfinishedOption {
            throw .usage("--\(option.name) needs a value", remedy: "write \(option.usage)")
        }
        guard let syntax else { return nil }
        let missingTail = tailWords.isEmpty ? syntax.tail : nil
        if let missing = syntax.arguments.dropFirst(arguments.count).first(where: \.isRequired) ?? missingTail {
            throw .usage("`\(syntax.about.name)` needs \(missing.name)", remedy: "write `checkem \(syntax.usage)`")
        }

        // One that repeats takes the words that the others leave.
        var rest = arguments[...]
        for argument in syntax.arguments {
            let count = argument.repeats ? arguments.count - syntax.arguments.count + 1 : 1
            try argument.take(Array(rest.prefix(max(0, count))))
            rest = rest.dropFirst(max(0, count))
        }
        try syntax.tail?.take(tailWords)
        try fill(syntax.options)

        for option in givenOptions {
            guard let other = givenOptions.first(where: option.conflicts) else { continue }
            throw .usage("--\(option.name) and --\(other.name) do not go together", remedy: "choose one")
        }
        return syntax.action
    }

    private func fill(_ options: [AnyOption]) throws(Failure) {
        for option in options { try option.take(optionTexts[option.name, default: []]) }
    }

    private mutating func take(option word: String) throws(Failure) {
        let assignment = word.cut(at: "=")
        let written = assignment?.before ?? word
        let value = assignment?.after
        guard let option = knownOptions.first(where: { "--" + $0.name == written }) else {
            throw unknownOption(written)
        }

        switch (option.placeholder, value) {
        case (nil, .some): throw .usage("\(written) takes no value", remedy: "write \(written) alone")
        case (.some, nil): unfinishedOption = option
        case (nil, nil), (.some, .some): optionTexts[option.name, default: []].append(value ?? "")
        }
    }

    private mutating func take(word: String, in table: CommandTable<Action>) throws(Failure) {
        let path = syntax?.about.words ?? []

        if arguments.isEmpty, let row = table.row(named: path + [word]) {
            syntax = row.syntax
        } else if nextArgument != nil {
            arguments.append(word)
        } else if let syntax, !arguments.isEmpty || table.words(after: path).isEmpty {
            let advice = syntax.arguments.isEmpty ? "" : ", with quotes around anything that holds a space"
            throw .usage(
                "`\(syntax.about.name)` was given one word too many", remedy: "write `checkem \(syntax.usage)`" + advice
            )
        } else {
            throw table.unknownCommand(word, after: path)
        }
    }

    private func unknownOption(_ written: String) -> Failure {
        let guess = ("--" + written.drop { $0 == "-" }).nearest(in: knownOptions.map { "--" + $0.name })
        let subject = syntax.map { "`\($0.about.name)`" } ?? "checkem"
        let help = syntax.map { "checkem help \($0.about.name)" } ?? "checkem help"

        return .usage(
            "\(subject) has no option \(written.quotedForError)",
            remedy: guess.map { "did you mean \($0)?" } ?? "see `\(help)`"
        )
    }
}
