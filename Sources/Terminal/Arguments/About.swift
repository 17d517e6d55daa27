/// What a command says about itself, for parsing, help, completion and the manual.
package struct About: Sendable {
    /// The heading that a command is listed under.
    package enum Topic: String, CaseIterable, Sendable {
        case codes = "Codes"
        case gets = "GETs"
        case accounts = "Accounts"
        case vault = "The vault"
        case terminal = "Your terminal"
    }

    /// Where a command makes sense. The short help leaves it out of the other place.
    package enum Place: Sendable {
        case anywhere, inShell, outsideShell
    }

    /// The command's name: one word, or two for a subcommand.
    package let name: String
    /// The heading in the help, or nil for an internal command, which is never listed or offered.
    package let topic: Topic?
    package let place: Place
    package let summary: String
    /// It is put together only for the help, since some commands describe whole tables.
    private let describe: @Sendable () -> String
    /// Whole command lines, without `checkem`.
    package let examples: [String]
    private let listMistakes: @Sendable () -> [String: String]

    package init(
        _ name: String, topic: Topic?, place: Place = .anywhere, summary: String,
        details: @autoclosure @escaping @Sendable () -> String = "",
        examples: [String] = [],
        mistakes: @autoclosure @escaping @Sendable () -> [String: String] = [:]
    ) {
        self.name = name
        self.topic = topic
        self.place = place
        self.summary = summary
        describe = details
        self.examples = examples
        listMistakes = mistakes
    }

    /// The longer description, one paragraph to a line.
    package var details: String { describe() }

    /// What people type by mistake for this command, with the words that are suggested for each.
    package var mistakes: [String: String] { listMistakes() }

    package var words: [String] { name.components(separatedBy: " ") }
}
