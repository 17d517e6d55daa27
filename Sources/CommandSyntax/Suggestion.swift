/// What may stand in a place on the command line, for completion.
package enum Suggestion: Sendable {
    case nothing
    case file
    case folder
    case command
    case words([String])
    /// Words that only the program above can supply.
    case vocabulary(Vocabulary)

    /// A list of words that depends on the vault or its settings.
    package enum Vocabulary: Sendable {
        case account, removedAccount, anyAccount, group, pattern, customPattern, settingKey, settingValue
    }
}
