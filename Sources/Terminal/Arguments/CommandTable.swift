/// Every command, which parsing, help, completion and the manual all read. `Action` is what the program can run.
package struct CommandTable<Action> {
    /// One command in the table. It is instantiated only when needed.
    package struct Row {
        package let about: About
        private let make: () -> Action

        package init(about: About, make: @escaping () -> Action) {
            self.about = about
            self.make = make
        }

        package var syntax: Syntax<Action> { Syntax(about: about, make: make) }
    }

    package let all: [Row]

    /// Gives the words that a word from another program stands for, such as `list` for `ls`.
    let meaning: (String) -> String?

    package init(_ rows: [Row], meaning: @escaping (String) -> String?) {
        all = rows
        self.meaning = meaning
    }

    /// The commands that help and completion show.
    package var listed: [Row] { all.filter { $0.about.topic != nil } }

    package func row(named words: [String]) -> Row? {
        let name = words.joined(separator: " ").lowercased()
        return all.first { $0.about.name == name && $0.about.words.count == words.count }
    }

    /// The listed commands whose names are `words` and one more.
    package func rows(under words: [String]) -> [Row] { listed.filter { $0.about.words.dropLast() == words[...] } }

    func words(after words: [String]) -> [String] { rows(under: words).compactMap(\.about.words.last) }

    package func unknownCommand(_ word: String, after path: [String]) -> Failure {
        let choices = words(after: path)
        let meant = rows(under: path).lazy.compactMap { $0.about.mistakes[word] }.first ?? word.nearest(in: choices)

        let guess = meant.map { "did you mean `checkem \((path + [$0]).joined(separator: " "))`?" }
        let listing = path.isEmpty ? "`checkem help` lists them" : "choose from \(choices.joined(separator: ", "))"
        return .usage(
            "\(word.quotedForError) is not a \(path.map { "`\($0)` " }.joined())command", remedy: guess ?? listing)
    }

    /// Whether the words start as a command does, whatever is wrong with the rest.
    package func namesCommand(_ words: [String]) -> Bool {
        words.prefix(12).indices.contains { (try? Invocation(Array(words[...$0]), in: self))?.syntax != nil }
    }
}
