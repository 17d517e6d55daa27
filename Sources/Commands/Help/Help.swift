import CommandSyntax

/// Finds the command that the user asks about, and shows its `HelpPage`.
struct Help: Command {
    static let about: About = About(
        "help", topic: .terminal, summary: "List the commands, or explain one",
        examples: ["help", "help next", "help settings set"])

    @Argument("COMMAND", suggesting: .command) private var words: [String]

    func run(_ call: Call) throws {
        let table = CommandTable.commands
        if let unknown = words.indices.first(where: { table.row(named: Array(words[...$0])) == nil }) {
            throw table.unknownCommand(words[unknown], after: Array(words[..<unknown]))
        }

        HelpPage(console: call.console).show(table.row(named: words)?.syntax)
    }
}
