import Text

extension Command {
    static let help: Command = Command(
        name: "help", topic: .terminal, summary: "List the commands, or explain one",
        arguments: [Argument("COMMAND", .any, suggesting: .command)],
        examples: ["help", "help next", "help settings set"]
    ) { call in
        if let length = call.arguments.indices.first(where: { Command.named(Array(call.arguments[...$0])) == nil }) {
            throw Invocation.unknownCommand(call.arguments[length], after: Array(call.arguments[..<length]))
        }
        Help(console: call.console).show(Command.named(call.arguments))
    }
}

struct Help {
    let console: Console

    private var program: String { console.isInShell ? "" : "checkem " }

    /// Nil gives the overview.
    func show(_ command: Command?) {
        guard let command else { return showOverview() }
        console.print(prose: command.summary + ".", indent: 0, .bold)
        console.print()
        console.print(prose: program + command.usage, indent: 2)
        for paragraph in command.details.split(separator: "\n") {
            console.print()
            console.print(prose: String(paragraph), indent: 0)
        }
        define("Options", command.options.map { ($0.usage, $0.help) })
        define(
            "Commands",
            Command.listed.filter { $0.words.dropLast() == command.words[...] }.map { ($0.usage, $0.summary) })
        let values = command.options.compactMap(\.value)
        define("Values", Self.values.filter { values.contains($0.term) })
        guard !command.examples.isEmpty else { return }
        console.print(lines: ["", Styled("Examples", .bold)] + command.examples.map { Styled("  " + program + $0) })
    }

    private static let values: [(term: String, meaning: String)] = [
        ("TIME", "2027-01-09, '2027-01-09 04:51', RFC 3339 or @SECONDS"),
        ("DURATION", "A number with s, m, h, d, w or y"),
    ]

    private func showOverview() {
        console.print(prose: "checkem: a two-factor authenticator that knows when a code is a GET.", indent: 0)
        for topic in Command.Topic.allCases {
            let commands = Command.listed.filter { $0.topic == topic && $0.words.count == 1 && $0.name != "quit" }
            define(topic.rawValue, commands.map { ($0.name, $0.summary) }, termWidth: 10)
        }
        define("Options for any command", Option.global.map { ($0.usage, $0.help) })
        console.print()
        console.print(prose: "`checkem help COMMAND` has details and examples.", indent: 0, .dim)
    }

    /// Terms beside their meanings, or above them where there is no room.
    private func define(_ title: String, _ items: [(term: String, meaning: String)], termWidth: Int = 0) {
        guard let widest = items.map(\.term.width).max() else { return }
        console.print(lines: ["", Styled(title, .bold)])
        let isStacked = (console.look.columns ?? .max) - widest < 28
        let indent = isStacked ? 6 : max(widest, termWidth) + 4
        for (term, meaning) in items {
            if isStacked { console.print("  \(term)") }
            for (index, line) in console.look.wrap(meaning, indent: indent).enumerated() {
                let lead = index == 0 && !isStacked ? "  " + term : ""
                console.print(Styled(lead) + .spaces(indent - lead.width) + Styled(line))
            }
        }
    }
}
