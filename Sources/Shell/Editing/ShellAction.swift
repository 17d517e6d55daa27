/// A job that the shell does in place of one of libedit's functions, whichever key .editrc has bound to that.
enum ShellAction: Equatable {
    case complete, completeBackward
    case olderLine, newerLine, searchHistory
    /// Cursor moves. Where there is a suggestion, a move past the end of the line takes it, or a word of it.
    case moveRight, moveToEnd, moveWordRight
    case deleteForward
    case clearScreen

    /// The shell's own function name for completion. libedit has no function for it, forward or backward.
    static let completeName: String = "checkem-complete"
    static let completeBackwardName: String = "checkem-complete-backward"

    init?(function: String) {
        switch function {
        case Self.completeName: self = .complete
        case Self.completeBackwardName: self = .completeBackward
        case "ed-prev-history", "ed-search-prev-history": self = .olderLine
        case "ed-next-history", "ed-search-next-history": self = .newerLine
        case "em-inc-search-prev", "em-inc-search-next": self = .searchHistory
        case "ed-next-char": self = .moveRight
        case "ed-move-to-end": self = .moveToEnd
        case "em-next-word": self = .moveWordRight
        case "ed-delete-next-char": self = .deleteForward
        case "ed-clear-screen": self = .clearScreen
        default: return nil
        }
    }

    /// The line after this action has reached its end, or nil if it does not.
    ///
    /// With vi keys, libedit stops one character short of that, even while text is being inserted.
    func reachingEnd(of line: EditedLine) -> EditedLine? {
        let end = EditedLine(line.text)
        let isBeforeLast = line.cursor == end.cursor - 1

        switch self {
        case .moveToEnd: return end
        case .moveRight where isBeforeLast: return end
        case .deleteForward where isBeforeLast || line.isAtEnd: return EditedLine(line.beforeCursor)
        default: return nil
        }
    }
}
