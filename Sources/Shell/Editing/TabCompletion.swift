import Terminal

/// What Tab can put in the line at the cursor.
struct TabCompletion {
    let choices: [Completion.Choice]
    private let line: EditedLine
    private let words: ShellWords
    /// How many of the finished words a choice replaces too, as a whole label does the words that found it.
    private let replacedCount: Int
    private let arePaths: Bool

    /// Prepares the choices for a line. `words` are those before the cursor.
    init(
        _ choices: [Completion.Choice], in line: EditedLine, words: ShellWords, replacing earlier: [String] = [],
        arePaths: Bool = false
    ) {
        self.choices = choices
        self.line = line
        self.words = words
        self.arePaths = arePaths
        replacedCount = zip(words.finished.reversed(), earlier.reversed()).prefix { $0 == $1 }.count
    }

    /// The line with the only choice in it, or with as much as all of them start with.
    var filledIn: EditedLine {
        if choices.count == 1 { return line(typing: choices[0].word, isFinished: !isFolder(0)) }

        let typed = words.last ?? ""
        let shared = sharedStart
        let addsSomething = shared.count > typed.count && shared.folded.hasPrefix(typed.folded) && replacedCount == 0
        return addsSomething ? line(typing: shared, isFinished: false) : line
    }

    /// The line with that choice in it, and no space after it yet.
    func line(showing index: Int) -> EditedLine {
        line(typing: choices[index].word, isFinished: !isFolder(index), separator: "")
    }

    /// Whether the choice is a folder, and so only a step towards a file.
    func isFolder(_ index: Int) -> Bool { arePaths && choices[index].word.hasSuffix("/") }

    /// The start that all the choices share, spelled as the first has it.
    private var sharedStart: String {
        choices.dropFirst().reduce(choices.first?.word ?? "") { shared, other in
            let alike = zip(shared, other.word).prefix { ours, theirs in
                ours == theirs || (!arePaths && String(ours).folded == String(theirs).folded)
            }
            return String(shared.prefix(alike.count))
        }
    }

    /// Writes what has to stand in the line for the shell to read `word` there.
    private func line(typing word: String, isFinished: Bool, separator: String = " ") -> EditedLine {
        let needsQuotes = ShellWords.escaped(word, inside: nil) != word
        let quote = words.openQuote ?? (needsQuotes ? "'" : nil)
        let mark = quote.map(String.init) ?? ""

        // Without the dashes, a label that starts with one would be read as an option.
        let isOptionLike = word.hasPrefix("-") && words.last?.hasPrefix("-") != true && !words.finished.contains("--")
        let opening = (isOptionLike ? "-- " : "") + mark
        let closing = isFinished ? mark + separator : ""

        let start = words.places.suffix(replacedCount).first?.lowerBound ?? words.lastStart
        return line.replacing(from: start, with: opening + ShellWords.escaped(word, inside: quote) + closing)
    }
}
