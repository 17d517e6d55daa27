/// What may stand in a place on the command line, for completion.
package enum Suggestion: Sendable {
    case nothing
    case file
    case folder
    case command
    case words([String])
    /// An account from the pool. With `wordsJoin`, the words of an argument that repeats name one account between them.
    case accounts(AccountPool, wordsJoin: Bool = true)
    /// Words that the caller of `Completion` has to supply.
    case vocabulary(Vocabulary)

    package static let account: Suggestion = .accounts(.present)

    /// Which of the vault's accounts a command can be about.
    package enum AccountPool: Sendable {
        case present, removed, all
    }

    /// A list of words that depends on the vault or its settings.
    package enum Vocabulary: Sendable {
        case group, pattern, customPattern, settingKey, settingValue, helpSubject
    }
}
