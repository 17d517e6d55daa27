import Basics
import OneTimeCodes

/// Words that an account has to hold, each in its label, its alias or one of its groups.
struct WordSearch {
    /// Folded.
    let words: [String]

    init(_ texts: [String]) {
        words = texts.flatMap { $0.folded.split(whereSeparator: \.isWhitespace) }.map(String.init)
    }

    /// No word has a line end in it, so none can match across two parts.
    static func text(of account: Account) -> String {
        ([account.label.text, account.alias ?? ""] + account.groups).map(\.folded).joined(separator: "\n")
    }

    func matches(_ account: Account) -> Bool { words.isEmpty || matches(text: Self.text(of: account)) }

    func matches(text: String) -> Bool { words.allSatisfy(text.contains(text:)) }
}

extension Account {
    /// True if no group is named. Folders arrive as groups such as `Work/Servers`, which is inside `Work`.
    func isIn(anyOf names: [String]) -> Bool {
        names.isEmpty
            || names.contains { name in groups.contains { ($0.folded + "/").hasPrefix(name.trimmed.folded + "/") } }
    }
}
