import Agent
import Game

/// Decides which of the shell's lines may be recalled. One that could hold a key or the passphrase may not.
struct HistoryFilter {
    let host: Host
    let known: KnownWords
    let commands: any ShellCommands

    func allows(_ line: String) -> Bool {
        let typed = line.split(whereSeparator: \.isWhitespace).map(String.init)
        let words = (try? ShellWords(line, home: host.variable("HOME")).complete()) ?? typed
        guard commands.namesCommand(words.withoutProgramName) else { return false }

        // `next sexts quads trips` is laid out like a key, so the words that are known are left out of the test.
        let strange = { (words: [String]) in words.filter { !known.contains($0) } }
        guard !strange(typed).joined(separator: " ").mayHoldSecret, !strange(words).contains(where: \.mayHoldSecret)
        else { return false }

        // A short key looks like any other word, so `add` is kept only when it is plain what it was given.
        guard words.contains(where: { $0.lowercased() == "add" }), !words.contains("settings") else { return true }
        return commands.arguments(in: words)?.allSatisfy { $0 == "-" || host.files.status($0) != nil } ?? false
    }
}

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
