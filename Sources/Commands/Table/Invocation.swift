import Failures
import Text
import VaultStore

/// The words of a command line, sorted into command, arguments and options.
struct Invocation {
    private(set) var command: Command?
    private(set) var arguments: [String] = []
    private(set) var options: [String: [String]] = [:]
    /// An option at the end of the line that still needs its value.
    private(set) var unfinishedOption: Option?
    private(set) var takesOptions: Bool = true

    /// Reads as much as there is, so that completion can use it too. `validate` checks that nothing is missing.
    init(_ words: [String]) throws(Failure) {
        for word in words {
            if let option = unfinishedOption {
                options[option.name, default: []].append(word)
                unfinishedOption = nil
            } else if takesOptions, word == "--" {
                takesOptions = false
            } else if takesOptions, word.hasPrefix("-"), word != "-", Int(word) == nil {
                try take(option: word == "-h" ? "--help" : word)
            } else {
                try take(word: word)
            }
        }
    }

    /// Whether the words start as a command does, whatever is wrong with the rest.
    static func namesCommand(_ words: [String]) -> Bool {
        words.prefix(12).indices.contains { (try? Invocation(Array(words[...$0])))?.command != nil }
    }

    func has(_ option: String) -> Bool { options[option] != nil }

    /// The argument that the next word would be.
    var nextArgument: Argument? {
        guard let declared = command?.arguments else { return nil }
        return arguments.count < declared.count
            ? declared[arguments.count] : declared.last.flatMap { $0.repeats ? $0 : nil }
    }

    func validate() throws(Failure) {
        if let option = unfinishedOption {
            throw .usage("--\(option.name) needs a value", remedy: "write \(option.usage)")
        }
        guard let command, arguments.count < command.arguments.count(where: \.isRequired), let missing = nextArgument
        else { return }
        throw .usage("`\(command.name)` needs \(missing.name)", remedy: "write `checkem \(command.usage)`")
    }

    private mutating func take(option word: String) throws(Failure) {
        let (written, value): (String, String?) = word.cut(at: "=").map { ($0, $1) } ?? (word, nil)
        let known = (command?.options ?? []) + Option.global
        guard let option = known.first(where: { "--" + $0.name == written }) else {
            let guess = ("--" + written.drop { $0 == "-" }).nearest(in: known.map { "--" + $0.name })
            throw .usage(
                "\(command.map { "`\($0.name)`" } ?? "checkem") has no option \(written.echoed)",
                remedy: guess.map { "did you mean \($0)?" }
                    ?? "see `checkem help\(command.map { " " + $0.name } ?? "")`")
        }
        if option.value == nil, value != nil {
            throw .usage("\(written) takes no value", remedy: "write \(written) alone")
        }
        if option.value != nil, value == nil {
            unfinishedOption = option
        } else {
            options[option.name, default: []].append(value ?? "")
        }
    }

    private mutating func take(word: String) throws(Failure) {
        let path = command?.words ?? []
        if arguments.isEmpty, let named = Command.named(path + [word]) {
            command = named
        } else if nextArgument != nil {
            arguments.append(word)
        } else if let command, !arguments.isEmpty || Command.words(after: path).isEmpty {
            throw .usage(
                "`\(command.name)` was given one word too many",
                remedy: "write `checkem \(command.usage)`, with quotes around anything that holds a space")
        } else {
            throw Self.unknownCommand(word, after: path)
        }
    }

    static func unknownCommand(_ word: String, after path: [String]) -> Failure {
        let choices = Command.words(after: path)
        let synonyms = [
            "ls": "list", "rm": "remove", "delete": "remove", "mv": "move", "get": "code", "show": "now", "cp": "copy",
        ]
        let setting = path == ["settings"] && SettingForm.all.contains { $0.key == word } ? "set \(word) VALUE" : nil
        let guess = (path.isEmpty ? synonyms[word] : setting) ?? word.nearest(in: choices)
        let fallback = path.isEmpty ? "`checkem help` lists them" : "choose from \(choices.joined(separator: ", "))"
        return .usage(
            "\(word.echoed) is not a \(path.map { "`\($0)` " }.joined())command",
            remedy: guess.map { "did you mean `checkem \((path + [$0]).joined(separator: " "))`?" } ?? fallback)
    }
}
