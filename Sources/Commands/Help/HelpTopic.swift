import Game
import Terminal
import Vault

/// Something that `help` explains, and that is not a command.
enum HelpTopic: String, CaseIterable {
    case words, gets, patterns, keys

    /// The product's terms and their meanings. The manual has them too.
    static let glossary: [(term: String, meaning: String)] = [
        ("account", "One site's login. Its label is Issuer:name"),
        ("key", "An account key: the secret that a site gives you, from which its codes are made"),
        ("login key", "The keyboard shortcut, usually Ctrl-O, that types a code for you"),
        ("vault", "The encrypted file that holds your accounts, settings and album"),
        ("passphrase", "What opens the vault. Other apps' files have passwords"),
        ("recovery key", "Opens the vault if you forget the passphrase. Keep it on paper"),
        ("backup", "An automatic copy of the vault, on the same disk"),
        ("sync folder", "A shared folder through which your machines exchange changes"),
        ("agent", "A background process that shows GETs, and remembers an unlock"),
        ("GET", "A code worth looking at, such as 777777. It is live while the code is valid"),
        ("face down", "A GET with no digits, as a locked vault shows it while a site may take the code"),
        ("pattern", "A kind of GET, such as quads"),
        ("card", "One thing to collect, such as quads of 7s. A collected GET fills its cards"),
        ("album", "All your cards: those of the patterns, and the calendar's days"),
    ]

    private static let aboutGets: [String] = [
        """
        A GET is a code worth looking at, such as 777777, 012345 or 314159. Each kind is a pattern, and only a code's \
        last six digits count.
        """,
        """
        While one is live, `checkem collect` collects it. A GET that you happen to log in with is collected too, and marked wild. It fills a card in each pattern that it matches, and `checkem collection` shows your album of cards.
        """,
        """
        Codes depend only on the key and the time, so `checkem next` can say when one is coming. Those are future \
        passwords, so their digits never stay on the screen.
        """,
        """
        `checkem help patterns` lists the kinds, and `checkem settings on trips` makes GETs commoner. If they are \
        many, your prompt shows only the rare and the new. A code that ends in today's date is a GET of the calendar.
        """,
    ]

    private static let shellKeys: [(term: String, meaning: String)] = [
        ("Enter", "Run a command, or copy the code of the account that is shown after the line"),
        ("Tab, Shift-Tab", "Complete a word, and step through the choices; Esc closes them"),
        ("Right, End", "Take the dim suggestion; Alt-F takes one word of it"),
        ("Up, Down", "Recall the lines that start with what is typed"),
        ("Ctrl-R", "Search the history; again for an older line, and Ctrl-G gives up"),
        ("Ctrl-A, Ctrl-E", "Go to the start or the end of the line"),
        ("Ctrl-W, Ctrl-U", "Cut a word or the line; Ctrl-Y puts it back"),
        ("Ctrl-_", "Undo"),
        ("Ctrl-L", "Clear the screen"),
        ("Ctrl-C", "Drop the line, or stop a command"),
        ("Ctrl-D", "Leave the shell"),
    ]

    var summary: String {
        switch self {
        case .words: "The words that checkem uses"
        case .gets: "What a GET is, and how to collect one"
        case .patterns: "The kinds of GET"
        case .keys: "The shell's keys"
        }
    }

    func page(on console: Console) -> HelpPage {
        let display = console.display

        switch self {
        case .words:
            return HelpPage(Array(display.definitions(summary, Self.glossary).dropFirst()))
        case .gets:
            return HelpPage(Array(Self.aboutGets.map { display.prose(console.advice($0)) }.joined(separator: [""])))
        case .patterns:
            let types = PatternType.builtIn.map { type in
                (type.rawValue, Pattern.builtIn.filter { $0.type == type }.map(\.name).joined(separator: " "))
            }
            let advice = """
                `checkem help quads` explains one, and `checkem help rare` several. Wherever a pattern is named, a type, \
                `ultra-rare`, `rare`, `common` or `all` may stand. `calendar` is a code that ends in today's date. `checkem settings add` makes your own.
                """
            return HelpPage(
                display.definitions(summary, types).dropFirst() + [""] + display.prose(console.advice(advice)))
        case .keys:
            let advice = "The other keys are those of emacs. For vi's, put `checkem:bind -v` in ~/.editrc."
            return HelpPage(display.definitions(summary, Self.shellKeys).dropFirst() + [""] + display.prose(advice))
        }
    }
}

extension HelpPage {
    init(setting: SettingForm, on console: Console) {
        let display = console.display
        let advice = "`checkem settings set \(setting.key) VALUE` changes it, and `checkem settings` shows it."

        self.init(
            display.prose("The setting \(setting.key): \(setting.summary).", .bold)
                + display.prose("It is \(setting.choices), and \(setting.defaultText) by default.")
                + display.prose(console.advice(advice), .dim))
    }

    init(pattern: Pattern, on console: Console) {
        let display = console.display
        let odds = """
            It is \(pattern.rarity.rawValue): \(pattern.count.grouped) of the million codes, or \(pattern.odds). \
            It has \(pattern.cardCount.counting("card")), and is \(pattern.isEnabledByDefault ? "on" : "off") by default.
            """
        let advice =
            "`checkem next \(pattern.name)` finds one, and `checkem collection \(pattern.name)` shows its cards."

        self.init(
            [display.name(pattern) + "  " + display.code(pattern.example, as: pattern)]
                + display.prose(display.meaning(pattern).capitalizedFirst + ".") + display.prose(odds)
                + display.prose(console.advice(advice), .dim))
    }

    /// The page for a group of patterns, such as a type or a rarity.
    init(patterns: [Pattern], called name: String, on console: Console) {
        let display = console.display
        let rows = patterns.map { [display.name($0), Styled($0.odds), Styled(display.meaning($0), .dim)] }
        let table = Table.lines([.fixed, .fixed, .prose.dropped(1)], rows, display: display)
        let names = display.prose(patterns.map(\.name).joined(separator: " "), indent: 1)

        self.init(
            parts: [
                Part(lines: display.prose("`\(name)` stands for \(patterns.count.counting("pattern")).", .bold)),
                Part(lines: table, dropOrder: 1, shortForm: names),
            ], pointer: display.prose(console.advice("`checkem help \(name) --all` explains each."), .dim))
    }
}
