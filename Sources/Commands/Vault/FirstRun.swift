import Agent
import Formats
import Game
import Shell
import Terminal
import Vault

/// What the shell offers on a machine that has no vault.
struct FirstRun {
    /// The ways to begin, by their numbers in the menu.
    private enum Choice: Int, CaseIterable {
        case create = 1
        case createAndImport, joinSyncFolder

        var text: String {
            switch self {
            case .create: "Create a vault"
            case .createAndImport: "Create a vault, and import from another app"
            case .joinSyncFolder: "Start from another machine's sync folder"
            }
        }
    }

    let call: Call
    let terminal: Terminal
    let commands: CommandsInShell

    /// Shows the menu and carries out the choice. Returns false if the user wants none.
    func offer() throws -> Bool {
        guard let choice = try choose() else { return false }

        switch choice {
        case .create:
            try Init.createVault(mebibytes: KDFParameters.defaultMebibytes, tips: [], call: call)
            call.console.say("\n")
            call.console.note(
                "Now your first account. Paste the key that a site shows beside its QR code, or press Enter to skip this."
            )
            run(["add"])
        case .createAndImport:
            guard let path = try askForPath("The app's export, or the folder of its backups: ") else { return false }
            try Init.createVault(mebibytes: KDFParameters.defaultMebibytes, tips: [], call: call)
            try importAccounts(from: path)
        case .joinSyncFolder:
            guard let path = try askForPath("The sync folder: ") else { return false }
            try commands.run(["sync", "--", path], enteredAt: call.host.clock.now)
        }

        try finish(showingCodes: choice != .create)
        return true
    }

    /// Shows a code, says what a GET is, and offers what makes checkem part of every day.
    private func finish(showingCodes: Bool) throws {
        let console = call.console
        let entries = try call.session.open().contents.entries
        if showingCodes, !entries.isEmpty { run(["now", "--"] + entries.prefix(3).map(\.label.text)) }

        let sample = Styled("[quads GET until 14:03:30, new card]", .rarity(.common)) + " ~ $ checkem collect"
        console.say("\n")
        console.note(
            "Now and then a code is a GET, such as 777777 or 314159, and you can collect it. With checkem's hook, your own prompt says when:"
        )
        console.say("\n  " + console.messageDisplay.render(sample) + "\n\n")

        if let files = StartupFiles(ofUsersShellOn: call.host), files.loadingLines.isEmpty,
            try call.host.confirm(
                "Add the hook to \(files.shownFile)? It also makes Ctrl-O the login key, which types a code.",
                byDefault: true)
                == true
        {
            run(["hook", files.shell.rawValue, "--key", "ctrl-o", "--install"])
        }
        if call.session.passphrases.isTyped, call.session.contents?.settings[.remember] == nil,
            try call.host.confirm("Remember the passphrase for 8 hours, or until the screen locks?") == true
        {
            run(["settings", "set", "remember", "8h"])
        }
        console.say("\n")
        console.tip(
            entries.isEmpty ? Advice.noAccounts : "Type a name for its code, `next` for your first GET, or `help`.")
    }

    /// Runs a command. The vault exists by now, so the shell starts even if it fails.
    private func run(_ words: [String]) {
        _ = call.console.reporting { try commands.run(words, enteredAt: call.host.clock.now) }
        Signals.take(.interrupted)
    }

    private func choose() throws -> Choice? {
        call.console.note("There is no vault at \(try call.session.file.path.sanitized).")
        for choice in Choice.allCases { call.console.note("  \(choice.rawValue)  \(choice.text)") }

        while let answer = try terminal.ask("Which one? [1] ")?.trimmed.lowercased() {
            if ["", "y", "yes"].contains(answer) { return .create }
            if ["n", "no", "q"].contains(answer) { break }
            if let choice = Int(answer).flatMap(Choice.init) { return choice }
            call.console.note("Type 1, 2 or 3, or q to leave.")
        }
        return nil
    }

    /// Asks for a path, which may be plain or quoted as a terminal does when a file is dropped on it.
    /// Nil for no answer.
    private func askForPath(_ question: String) throws -> String? {
        let home = call.host.variable("HOME")

        while let answer = try call.host.askForPath(question, on: terminal)?.trimmed.nonEmpty {
            let unquoted = try? ShellWords(answer, home: home).complete().joined(separator: " ")
            if let path = [answer, unquoted].compactMap({ $0 }).first(where: { call.host.files.status($0) != nil }) {
                return path
            }
            call.console.note("There is nothing at that path. Try again, or press Enter to leave.")
        }
        return nil
    }

    private func importAccounts(from path: String) throws {
        let isBackups =
            call.host.files.status(path)?.kind == .folder && PasswordStore(at: path, files: call.host.files) == nil
        let follows =
            try isBackups && call.host.confirm("Keep importing its new backups?", byDefault: true) == true

        run(["import"] + (follows ? ["--follow"] : []) + ["--", path])
    }
}
