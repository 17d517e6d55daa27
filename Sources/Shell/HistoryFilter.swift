import Support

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
