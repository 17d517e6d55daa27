/// What may stand in a place on the command line, for completion.
enum Suggestion: Sendable {
    case nothing, account, removedAccount, anyAccount, pattern, customPattern, settingKey, settingValue, command, file,
        folder
    case words([String])

    static let duration: Suggestion = .words(["1h", "1d", "1w", "1y"])
}

struct Argument: Sendable {
    enum Count: Sendable { case one, optional, any, atLeastOne }

    let name: String
    let count: Count
    let suggestion: Suggestion

    init(_ name: String, _ count: Count = .one, suggesting suggestion: Suggestion = .nothing) {
        self.name = name
        self.count = count
        self.suggestion = suggestion
    }

    var isRequired: Bool { count == .one || count == .atLeastOne }
    var repeats: Bool { count == .any || count == .atLeastOne }
    var usage: String { (isRequired ? "" : "[") + name + (repeats ? "..." : "") + (isRequired ? "" : "]") }
}

struct Option: Sendable {
    let name: String
    /// What its value is called; nil for a flag.
    let value: String?
    let help: String
    let suggestion: Suggestion
    private(set) var isRequired: Bool = false

    init(_ name: String, _ help: String) { self.init(name, nil, help) }

    init(_ name: String, _ value: String?, suggesting suggestion: Suggestion = .nothing, _ help: String) {
        self.name = name
        self.value = value
        self.help = help
        self.suggestion = suggestion
    }

    var usage: String { "--" + name + (value.map { " " + $0 } ?? "") }

    var required: Option {
        var option = self
        option.isRequired = true
        return option
    }

    static let global: [Option] = [
        Option("vault", "FILE", suggesting: .file, "Use this vault"),
        Option("passphrase-file", "FILE", suggesting: .file, "Take the passphrase from the first line of a file"),
        Option("json", "Print one JSON object a line"),
        Option("help", "Explain the command"),
        Option("version", "Print the version"),
    ]
}

/// One entry of the table that parsing, help, completion and the manual all read.
struct Command: Sendable {
    enum Topic: String, CaseIterable, Sendable {
        case codes = "Codes"
        case gets = "GETs"
        case accounts = "Accounts"
        case vault = "The vault"
        case terminal = "Your terminal"
    }

    /// One word, or two for a subcommand.
    let name: String
    /// Nil for a command that checkem runs for itself, which is never listed or offered.
    let topic: Topic?
    let summary: String
    var details: String = ""
    var arguments: [Argument] = []
    var options: [Option] = []
    var examples: [String] = []
    var keepsVaultOpen: Bool = false
    let run: @Sendable (Call) throws -> Void

    var words: [String] { name.split(separator: " ").map(String.init) }

    var usage: String {
        ([name] + arguments.map(\.usage) + options.map { $0.isRequired ? $0.usage : "[\($0.usage)]" }).joined(
            separator: " ")
    }

    func option(named name: String) -> Option? { (options + Option.global).first { $0.name == name } }
}
