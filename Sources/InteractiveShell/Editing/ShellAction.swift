/// A job that the shell does in place of one of libedit's functions, whichever key .editrc has bound to that.
enum ShellAction: Equatable {
    case complete, completeBackward
    case olderLine, newerLine, searchHistory
    /// Where there is a suggestion, a move past the end of the line takes it, or a word of it.
    case takeSuggestion, takeSuggestedWord
    case clearScreen

    /// These two are the shell's own names, since libedit has no such functions.
    static let completeName: String = "checkem-complete"
    static let completeBackwardName: String = "checkem-complete-backward"

    init?(function: String) {
        switch function {
        case Self.completeName: self = .complete
        case Self.completeBackwardName: self = .completeBackward
        case "ed-prev-history", "ed-search-prev-history": self = .olderLine
        case "ed-next-history", "ed-search-next-history": self = .newerLine
        case "em-inc-search-prev", "em-inc-search-next": self = .searchHistory
        case "ed-next-char", "ed-move-to-end": self = .takeSuggestion
        case "em-next-word": self = .takeSuggestedWord
        case "ed-clear-screen": self = .clearScreen
        default: return nil
        }
    }
}
