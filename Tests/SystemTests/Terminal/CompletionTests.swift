import Support
import Terminal
import TestSupport
import Testing

@testable import Commands
@testable import TestKit

/// The files in completions/, with real Tab presses.
@Suite(.needs(.bashCompletion, .fish, .tmux, .zsh))
struct CompletionTests {
    private static let folder = Sandbox.project + "/completions"
    private static let shells = [
        "bash": ("bash --norc", "PS1='> '; . \(folder)/checkem.bash"),
        "bash-completion": (
            "bash --norc", "PS1='> '; . /usr/share/bash-completion/bash_completion; . \(folder)/checkem.bash"
        ),
        "zsh": ("zsh -f", "PROMPT='> '; fpath=(\(folder) $fpath); autoload -Uz compinit; compinit -u -D"),
        "fish": (
            "fish -N",
            "function fish_prompt; echo -n '> '; end; set fish_autosuggestion_enabled 0; source \(folder)/checkem.fish"
        ),
    ]
    private static let labels = [
        "Café Bank:zoë", "Git:ada@work.test", "Git:ada@home.test", "O'Neil \"Bo\"!", "Evil:$(touch ran)`touch ran`*",
        "Quote \"me\"", "Tick 'me'",
    ]

    @Test(arguments: shells.keys.sorted())
    func wholeLabelsAreCompletedAndNeverRun(shell: String) throws {
        let home = try Sandbox(agent: true)
        try home.createVault()
        try home.checkem("add", "-", input: Self.labels.map { uri($0) }.joined(separator: "\n"))
        try home.checkem("unlock")
        try eventually("the agent had the labels") {
            try home.shell("printf 'checkem\\ncode\\n' | checkem complete-line zsh").lines.count == 8
        }
        let (command, setup) = try #require(Self.shells[shell])
        let pane = try Pane(command, in: home, columns: 200)
        try pane.enter(setup, expecting: ">")

        let words = [
            ("sett", "settings"), ("settings of", "settings off"), ("next --wit", "next --within"),
            ("next pali", "next palindrome"), ("import pass", "import passphrase"),
        ]
        for (typed, completed) in words {
            try pane.type("checkem " + typed, "Tab")
            try pane.wait(forLastLine: "> checkem " + completed)
            try pane.type("", "C-u")
        }
        let cases = [
            ("caf", 0), ("'Café B", 0), (#"Café\ Bank:z"#, 0), ("Git:ada@w", 1), ("\"Git:ada@h", 2), ("O", 3),
            ("Ev", 4), ("Evil:", 4), ("cafe", 0), ("\"Qu", 5), ("\"O", 3), ("'Ti", 6),
        ]
        for (index, (typed, label)) in cases.enumerated() {
            // Only the whole label can be removed with --yes.
            try pane.type("checkem remove " + typed, "Tab")
            try pane.type(" --yes 2>out\(index); checkem restore \(Self.labels[label].prefix(1))", "Enter")
            try eventually("\(typed) was completed:\n\(pane.screen)") {
                home.text("out\(index)").hasPrefix("Removed " + Self.labels[label])
            }
            try pane.wait(forLastLine: ">")
            try eventually("the agent had the labels") {
                try home.shell("printf 'checkem\\ncode\\n' | checkem complete-line zsh").lines.count == 8
            }
        }
        #expect(FileSystem().status(home.path + "/ran") == nil)
    }

    @Test func everyCommandAndOptionInTheTableIsOffered() throws {
        let machine = try Machine(accounts: [uri("private")])
        let offered = { (words: [String]) in
            try machine.run("complete-line", "zsh", input: (["checkem"] + words).joined(separator: "\n")).lines
                .dropFirst()
        }
        for row in CommandTable.commands.all {
            let command = row.about
            #expect(
                try offered(command.words.dropLast() + [""]).contains(command.words.last ?? "")
                    == (command.topic != nil))
            #expect(
                try offered(command.words + ["--"]).elementsEqual(
                    (row.syntax.options + GlobalOptions().all).map { "--" + $0.name }))
        }
        #expect(try offered(["code", ""]).isEmpty)
    }

    @Test func anOptionThatDoesNotGoWithThoseGivenIsNotOffered() throws {
        let offered = try Machine().run("complete-line", "zsh", input: "checkem\ncode\n--fresh\n--").lines
        #expect(offered.contains("--unused"))
        #expect(!offered.contains("--at"))

        for options in CommandTable.commands.all.map(\.syntax.options) {
            #expect(Set(options.flatMap(\.excluded)).isSubset(of: options.map(\.name)))
        }
    }
}
