import Accounts
import Support
import Terminal

extension TypedLine {
    /// The line, with a command's word or an account's name picked out. Nothing marks a line as wrong.
    func styled(_ line: String) -> Styled {
        switch meaning {
        case .command, .builtIn:
            let word = line.prefix { $0 == " " } + line.drop { $0 == " " }.prefix { !$0.isWhitespace }
            return Styled(String(word), .bold) + Styled(String(line.dropFirst(word.count)))
        case .name: return Styled(line, .good)
        case .nothing, .code, .wishToLeave, .unknown: return Styled(line)
        }
    }

    /// The text after an account's name that shows what Enter would take, or nil for any other line.
    func preview(on display: Display) -> String? {
        guard case .name(let entries) = meaning, redirection == nil else { return nil }

        let outcome = entries.count == 1 ? entries[0].label.shown : entries.count.counting("account")
        return (display.isUnicode ? "  → " : "  -> ") + outcome
    }
}
