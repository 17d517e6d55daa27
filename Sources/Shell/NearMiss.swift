/// Finds the typo in a line that is neither a command nor a name.
///
/// Such a line may be the passphrase.
/// So a word of it is named only if it is close to one that the shell knows, and every other word is known too.
struct NearMiss {
    private static let maxTypos: Int = 2

    let commands: any ShellCommands
    let accounts: AccountIndex
    let known: KnownWords

    /// The error that points out the typo, or nil if the line is no near miss.
    func failure(for words: [String]) -> Failure? { misspeltCommand(words) ?? misspeltName(words) }

    /// The error for a line that is no near miss. It quotes none of the line.
    func unknownLine(_ words: [String]) -> Failure {
        if words.count == 1, words[0].count == 1 {
            return .usage("that is not a command or an alias", remedy: "type at least two letters of an account")
        }

        let guess = words.first.flatMap(likelyCommand).map { "did you mean `\($0)`?" }
        return .usage(
            "that is not a command or an account", remedy: guess ?? "`help` lists the commands, and `list` the accounts"
        )
    }

    private func misspeltCommand(_ words: [String]) -> Failure? {
        if let builtIn = words.first.flatMap(ShellBuiltIn.init(rawValue:)) {
            return words.dropFirst().allSatisfy(isOrdinary)
                ? .usage("`\(builtIn.rawValue)` does not take those words", remedy: "write it alone") : nil
        }

        guard let first = words.first, let command = likelyCommand(for: first), words.dropFirst().allSatisfy(isOrdinary)
        else { return nil }
        return .usage("\(first.quotedForError) is not a command", remedy: "did you mean `\(command)`?")
    }

    private func misspeltName(_ words: [String]) -> Failure? {
        let strange = words.filter { accounts.matching($0, by: .list).isEmpty }
        guard strange.count == 1, let slip = strange.first else { return nil }

        let rest = accounts.matching(words.filter { $0 != slip }.joined(separator: " "), by: .list)
        let names = rest.flatMap { entry in
            [entry.label.issuer, entry.account.alias ?? "", entry.label.text] + entry.label.text.alphanumericRuns
        }
        guard slip.count > 2, let name = Self.likely(slip, in: names) else { return nil }
        return .usage("no account matches \(slip.quotedForError)", remedy: "did you mean \(name.sanitized)?")
    }

    private func likelyCommand(for word: String) -> String? {
        Self.likely(word, in: commands.firstWords + ["clear", "history"])
    }

    /// Whether a word is plainly no secret: an option, a short number or duration, or a word of the shell's or the
    /// vault's.
    func isOrdinary(_ word: String) -> Bool {
        let isOption = word.hasPrefix("--") && !word.mayHoldSecret
        let isNumber = word.count <= 6 && word.withoutFinal("smhdwy").isDigits
        return isOption || isNumber || known.contains(word)
            || (word.count > 1 && !accounts.matching(word, by: .list).isEmpty)
    }

    /// The candidate that the word is probably a typo of.
    /// A word with a digit or a sign added is more likely a password.
    private static func likely(_ word: String, in candidates: [String]) -> String? {
        let plausible = candidates.filter { candidate in word.allSatisfy { $0.isLetter || candidate.contains($0) } }
        return word.count > 1 ? word.nearest(in: plausible, maxEdits: maxTypos) : nil
    }
}

extension String {
    fileprivate var alphanumericRuns: [String] { split { !$0.isLetter && !$0.isNumber }.map(String.init) }
}
