import CommandSyntax
import Drawing

/// Prints the overview of the commands, or the page for one.
struct HelpPage {
    let console: Console

    private var program: String { console.origin == .shell ? "" : "checkem " }

    /// Nil gives the overview.
    func show(_ syntax: Syntax<any Command>?) {
        guard let syntax else { return showOverview() }

        let command = syntax.about
        console.print(prose: command.summary + ".", indent: 0, .bold)
        console.print()
        console.print(prose: program + syntax.usage, indent: 2)
        for paragraph in command.details.split(separator: "\n") {
            console.print()
            console.print(prose: String(paragraph), indent: 0)
        }

        let subcommands = CommandTable.commands.rows(under: command.words)
        let placeholders = syntax.options.compactMap(\.placeholder)
        console.define("Options", syntax.options.map { ($0.usage, $0.help) })
        console.define("Commands", subcommands.map { ($0.syntax.usage, $0.about.summary) })
        console.define("Values", Self.values.filter { placeholders.contains($0.term) })
        show(examples: command.examples)
    }

    private func show(examples: [String]) {
        guard !examples.isEmpty else { return }

        console.print(lines: ["", Styled("Examples", .bold)])
        for example in examples {
            for (index, line) in console.display.wrap(program + example, indent: 4).enumerated() {
                console.print(.spaces(index == 0 ? 2 : 4) + Styled(line))
            }
        }
    }

    private static let values: [(term: String, meaning: String)] = [
        ("TIME", "2027-01-09, '2027-01-09 04:51', RFC 3339, @SECONDS, or from now as in +2h or -30s"),
        ("DURATION", "A number with s, m, h, d, w or y"),
    ]

    private func showOverview() {
        console.print(prose: "checkem: a two-factor authenticator that knows when a code is a GET.", indent: 0)
        for topic in About.Topic.allCases {
            let commands = CommandTable.commands.rows(under: []).map(\.about).filter {
                $0.topic == topic && $0.name != Quit.about.name
            }
            console.define(topic.rawValue, commands.map { ($0.name, $0.summary) }, termWidth: 10)
        }

        console.define("Options for any command", GlobalOptions().all.map { ($0.usage, $0.help) })
        console.print()
        console.print(prose: console.advice("`checkem help COMMAND` has details and examples."), indent: 0, .dim)
    }
}
