import Terminal

/// What a line means when a person types it. In a pipe, every line has to be a command.
struct TypedLine {
    /// The kinds of line.
    enum Meaning: Equatable {
        /// A blank line or a comment.
        case nothing
        case command
        case builtIn(ShellBuiltIn)
        /// The accounts that the words find, which are at least one.
        case name([Entry])
        case code
        /// A word that leaves other programs, such as `q`.
        case wishToLeave
        /// An unrecognised line: perhaps a typo, and perhaps the passphrase.
        case unknown
    }

    private static let waysToLeave: Set<String> = ["q", ":q", ":q!", ":wq", "\\q"]

    /// The line's words, up to any redirection and without a `checkem` in front.
    let words: [String]
    /// The first |, < or >, which the shell does not carry out.
    let redirection: Unicode.Scalar?
    let meaning: Meaning

    init(_ line: String, home: String?, commands: any ShellCommands, accounts: AccountIndex) {
        let end = ShellWords(line).firstRedirection
        let head = String(line.unicodeScalars.prefix(end ?? .max))
        redirection = end.flatMap { line.unicodeScalars.dropFirst($0).first }

        // A name such as O'Neil needs no quotes.
        let all = (try? ShellWords(head, home: home).complete()) ?? head.split(separator: " ").map(String.init)
        words = all.withoutProgramName

        meaning = line.isBlankOrComment ? .nothing : Self.meaning(of: words, commands: commands, accounts: accounts)
    }

    private static func meaning(of words: [String], commands: any ShellCommands, accounts: AccountIndex) -> Meaning {
        let text = words.joined(separator: " ").trimmed
        guard !text.folded.isEmpty else { return .unknown }
        // Such a word wins over part of a label, but the user's own alias wins over it.
        if words.first.map(commands.isSynonym) == true, case let named = accounts.matching(text, by: .wholeName),
            !named.isEmpty
        {
            return .name(named)
        }
        if commands.namesCommand(words) || commands.arguments(in: words) != nil { return .command }

        // These few are in too many labels to be taken for a part of one.
        let builtIn = ShellBuiltIn(words).map(Meaning.builtIn) ?? (waysToLeave.contains(text) ? .wishToLeave : nil)
        let isOneLetter = text.count == 1 && text.width == 1
        let found = accounts.matching(text, by: builtIn != nil || isOneLetter ? .wholeName : .name)
        if !found.isEmpty { return .name(found) }

        let digits = words.joined()
        return builtIn ?? (digits.isDigits && (6...10).contains(digits.count) ? .code : .unknown)
    }
}

extension String {
    var isBlankOrComment: Bool { trimmed.first.map { $0 == "#" } ?? true }
}

extension [String] {
    /// The words without a leading `checkem`, so that a command copied from the manual works in the shell too.
    var withoutProgramName: [String] { first == "checkem" && count > 1 ? Array(dropFirst()) : self }
}

extension TypedLine {
    /// The line, with a command's word or an account's name picked out, or a first word that means nothing.
    func styled(_ line: String) -> Styled {
        switch meaning {
        case .command, .builtIn, .unknown:
            let word = line.prefix { $0 == " " } + line.drop { $0 == " " }.prefix { !$0.isWhitespace }
            return Styled(String(word), meaning == .unknown ? .bad : .bold) + Styled(String(line.dropFirst(word.count)))
        case .name: return Styled(line, .good)
        case .nothing, .code, .wishToLeave: return Styled(line)
        }
    }

    /// The text after an account's name that shows what Enter would take, or nil for any other line.
    func preview(on display: Display) -> String? {
        guard case .name(let entries) = meaning, redirection == nil else { return nil }

        let outcome = entries.count == 1 ? entries[0].label.shown : entries.count.counting("account")
        return (display.isUnicode ? "  → " : "  -> ") + outcome
    }
}
