import Agent
import Game
import Support

/// The words that mean something to the shell, and so are no part of a secret.
struct KnownWords {
    let files: FileSystem
    let names: Names
    let commands: any ShellCommands

    func contains(_ word: String) -> Bool {
        let folded = word.withoutFinal("'\"").drop { "'\"".contains($0) }.description.folded
        let patterns = (Pattern.builtIn + [.calendar]).map(\.name) + Catalogue.groupNames + names.customPatterns
        if patterns.contains(folded) || commands.isCommandWord(folded) { return true }

        let isPartOfLabel = folded.count >= 4 && names.accounts.contains { $0.folded.contains(text: folded) }
        return isPartOfLabel || files.status(word) != nil
    }
}
