import Shell
import Terminal

extension HelpPage {
    private static let values: [(term: String, meaning: String)] = [
        ("TIME", "2027-01-09, '2027-01-09 04:51', RFC 3339, @SECONDS, or from now as in +2h or -30s"),
        ("DURATION", "A number with s, m, h, d, w or y"),
    ]

    init(command syntax: Syntax<any Command>, on console: Console) {
        let display = console.display
        let about = syntax.about
        let program = console.origin == .shell && about.place != .outsideShell ? "" : "checkem "

        let usage = Part(
            lines: display.prose(program + syntax.usage, indent: 2), dropOrder: 1,
            shortForm: display.prose(program + syntax.briefUsage, indent: 2))
        let details = about.details.split(separator: "\n").map(String.init).enumerated().map { index, paragraph in
            let text = about.place == .outsideShell ? paragraph : console.advice(paragraph)
            return Part(lines: [""] + display.prose(text), dropOrder: index == 0 ? 5 : 4)
        }

        let subcommands = CommandTable.commands.rows(under: about.words).map { ($0.syntax.usage, $0.about.summary) }
        let values = Self.values.filter { syntax.options.map(\.placeholder).contains($0.term) }
        let lists = [
            Part(lines: display.definitions("Options", syntax.options.map { ($0.usage, $0.help) })),
            Part(lines: display.definitions("Commands", subcommands)),
            Part(lines: display.definitions("Values", values), dropOrder: 2),
        ]

        let examples = about.examples.enumerated().map { index, example in
            let heading: [Styled] = index == 0 ? ["", Styled("Examples", .bold)] : []
            let lines = display.wrap(program + example, indent: 4).enumerated().map {
                Styled.spaces($0 == 0 ? 2 : 4) + Styled($1)
            }
            return Part(lines: heading + lines, dropOrder: index == 0 ? 6 : 3)
        }

        let title = Part(lines: display.prose(about.summary + ".", .bold) + [""])
        self.init(
            parts: [title, usage] + details + lists + examples,
            pointer: display.prose(console.advice("`checkem help \(about.name) --all` has the rest."), .dim))
    }

    /// Every command with its summary. A terminal gets the few to start with, and only the names of the rest.
    static func overview(whole: Bool, on console: Console) -> HelpPage {
        whole || console.display.terminal == nil ? wholeOverview(on: console) : shortOverview(on: console)
    }

    private static func wholeOverview(on console: Console) -> HelpPage {
        let display = console.display
        var lines = display.prose("checkem: a two-factor authenticator that knows when a code is a GET.")

        for topic in About.Topic.allCases {
            lines += display.definitions(
                topic.rawValue, commands(under: topic).map { ($0.name, $0.summary) }, termWidth: 10)
        }
        lines += display.definitions("Options for any command", GlobalOptions().all.map { ($0.usage, $0.help) })
        return HelpPage(lines + [""] + directions("", on: console))
    }

    private static func shortOverview(on console: Console) -> HelpPage {
        let isInShell = console.origin == .shell
        let first =
            isInShell ? ("NAME", "Show an account's code, and copy it") : (Shell.about.name, Shell.about.summary)
        let usual = [Now.about, Copy.about, Add.about, Import.about, Next.about, Collect.about, Hook.about]

        let names = About.Topic.allCases.map { topic in
            let here = commands(under: topic).filter {
                $0.place != (isInShell ? .outsideShell : .inShell) || $0.name == Hook.about.name
            }
            let builtIns: [ShellBuiltIn] = isInShell && topic == .terminal ? [.history, .clear] : []
            return (topic.rawValue, (here.map(\.name) + builtIns.map(\.rawValue)).joined(separator: " "))
        }

        let start = console.display.definitions(
            "To start with", [first] + usual.map { ($0.name, $0.summary) }, termWidth: 13)
        return HelpPage(parts: [
            Part(lines: Array(start.dropFirst()) + [""], dropOrder: 1),
            Part(lines: Array(console.display.definitions("All the commands", names).dropFirst())),
            Part(lines: [""] + directions(" `checkem help --all` describes every command.", on: console)),
        ])
    }

    private static func commands(under topic: About.Topic) -> [About] {
        CommandTable.commands.rows(under: []).map(\.about).filter { $0.topic == topic && $0.name != Quit.about.name }
    }

    private static func directions(_ more: String, on console: Console) -> [Styled] {
        let text =
            "`checkem help COMMAND` has details and examples. There is also help on `words`, `gets`, `patterns` and `keys`."
        return console.display.prose(console.advice(text + more), .dim)
    }
}
