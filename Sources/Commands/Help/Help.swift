import Game
import Shell
import Terminal
import Vault

/// Finds the command, topic, setting or pattern that the user asks about, and shows its page.
struct Help: Command {
    static let about: About = About(
        "help", topic: .terminal, summary: "List the commands, or explain one",
        details: """
            It also explains `words`, `gets`, `patterns`, `keys`, and each pattern and setting. On a terminal, a page is cut to \
            fit the screen.
            """,
        examples: ["help", "help next", "help settings set", "help quads", "help --all"])

    @Argument("SUBJECT", suggesting: .vocabulary(.helpSubject)) private var words: [String]
    @Option(.flag("all", "Show the whole page, however long")) private var wantsAll: Bool

    func run(_ call: Call) throws { try Self.show(words, whole: wantsAll, call: call) }

    /// Shows the help that the words ask for, or the overview if there are none.
    static func show(_ words: [String], whole: Bool, call: Call) throws {
        for (index, page) in try pages(about: words, whole: whole, call: call).enumerated() {
            if index > 0 { call.console.print() }
            page.show(whole: whole, on: call.console)
        }
    }

    /// The help pages for the words. `prompt` is both a command and a setting, and gets both pages.
    private static func pages(about words: [String], whole: Bool, call: Call) throws -> [HelpPage] {
        let console = call.console
        guard !words.isEmpty else { return [.overview(whole: whole, on: console)] }

        let table = CommandTable.commands
        let command = table.row(named: words).map { HelpPage(command: $0.syntax, on: console) }
        let subject = words.count == 1 || words.first == "settings" ? words.last?.lowercased() : nil
        let setting = SettingForm.all.first { $0.key == subject }.map { HelpPage(setting: $0, on: console) }
        if command != nil || setting != nil { return [command, setting].compactMap { $0 } }

        if words.count == 1, let subject, let page = page(about: subject, call: call) { return [page] }
        throw unknownSubject(words, in: table)
    }

    private static func page(about word: String, call: Call) -> HelpPage? {
        let console = call.console
        if let topic = HelpTopic(rawValue: word) { return topic.page(on: console) }
        if let builtIn = ShellBuiltIn(rawValue: word) {
            return HelpPage(console.display.prose("In the shell: \(builtIn.summary)."))
        }

        // The user's own patterns count too, if the vault opens without asking.
        let catalogue = (try? call.session.open([.noQuestions, .noSync]))?.contents.catalogue ?? Catalogue()
        if let pattern = catalogue[word] { return HelpPage(pattern: pattern, on: console) }
        return (try? catalogue.patterns(named: [word])).map { HelpPage(patterns: $0, called: word, on: console) }
    }

    private static func unknownSubject(_ words: [String], in table: CommandTable<any Command>) -> Failure {
        let known = words.indices.prefix { table.row(named: Array(words[...$0])) != nil }.count
        let word = words[known]
        guard known == 0 else { return table.unknownCommand(word, after: Array(words[..<known])) }

        let subjects = (table.choices(after: []) + Completion.Choice.helpTopics).map(\.word)
        guard !subjects.contains(word) else {
            return .usage("`help` takes one subject at a time", remedy: "write `checkem help \(word)`")
        }

        let guess = word.nearest(in: subjects).map { "did you mean `checkem help \($0)`?" }
        return .usage(
            "\(word.quotedForError) is not a command, a topic, a pattern or a setting",
            remedy: guess ?? "`checkem help` lists the commands")
    }
}
