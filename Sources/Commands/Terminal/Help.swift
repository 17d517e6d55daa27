import Drawing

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
        console.define("Options", command.options.map { ($0.usage, $0.help) })
        console.define(
            "Commands",
            Command.listed.filter { $0.words.dropLast() == command.words[...] }.map { ($0.usage, $0.summary) })
        let values = command.options.compactMap(\.value)
        console.define("Values", Self.values.filter { values.contains($0.term) })
        guard !command.examples.isEmpty else { return }
        console.print(lines: ["", Styled("Examples", .bold)])
        for example in command.examples {
            let lines = console.display.wrap(program + example, indent: 4)
            console.print(lines: lines.enumerated().map { .spaces($0 == 0 ? 2 : 4) + Styled($1) })
        }
    }

    private static let values: [(term: String, meaning: String)] = [
        ("TIME", "2027-01-09, '2027-01-09 04:51', RFC 3339 or @SECONDS"),
        ("DURATION", "A number with s, m, h, d, w or y"),
    ]

    private func showOverview() {
        console.print(prose: "checkem: a two-factor authenticator that knows when a code is a GET.", indent: 0)
        for topic in Command.Topic.allCases {
            let commands = Command.listed.filter { $0.topic == topic && $0.words.count == 1 && $0.name != "quit" }
            console.define(topic.rawValue, commands.map { ($0.name, $0.summary) }, termWidth: 10)
        }
        console.define("Options for any command", Option.global.map { ($0.usage, $0.help) })
        console.print()
        console.print(prose: console.advice("`checkem help COMMAND` has details and examples."), indent: 0, .dim)
    }
}
