/// A key that a hook can bind, such as `ctrl-o` or `alt-o`.
package struct HookKey: Equatable, Sendable {
    /// The modifier key that is held down.
    enum Modifier: String { case ctrl, alt }

    /// What a terminal or a line editor would lose if Ctrl and the letter were bound.
    private static let takenWithControl: [Character: String] = [
        "c": "interrupts", "d": "ends the input", "h": "is Backspace", "i": "is Tab", "j": "is Enter", "m": "is Enter",
        "q": "resumes the terminal's output", "s": "stops the terminal's output", "z": "suspends",
    ]

    let modifier: Modifier
    let character: Character

    package init(parsing text: String) throws(Failure) {
        let (name, rest) = text.lowercased().replacingOccurrences(of: "+", with: "-").cut(at: "-") ?? ("", "")
        guard let modifier = Modifier(rawValue: ["c": "ctrl", "m": "alt"][name] ?? name), rest.utf8.count == 1,
            let character = rest.first, character.isLetter || (character.isNumber && modifier == .alt)
        else {
            throw .usage(
                "\(text.quotedForError) is not a key that checkem can bind",
                remedy: "give ctrl- and a letter, or alt- and a letter or digit, as in ctrl-o")
        }

        self.modifier = modifier
        self.character = character
    }

    package var name: String { "\(modifier.rawValue)-\(character)" }

    /// The key in the shell's own notation. Throws if it cannot be bound there.
    func spelling(in shell: HookShell) throws(Failure) -> String {
        if modifier == .ctrl, let job = Self.takenWithControl[character] ?? jobOfControlKey(in: shell) {
            throw .usage(
                "\(name) cannot be bound, because it \(job)", remedy: "choose another, such as ctrl-o or alt-o")
        }

        let lead: (ctrl: String, alt: String) =
            switch shell {
            case .bash, .zsh: ("\\C-", "\\e")
            case .fish: ("\\c", "\\e")
            case .tmux: ("C-", "M-")
            }
        return (modifier == .ctrl ? lead.ctrl : lead.alt) + String(character)
    }

    private func jobOfControlKey(in shell: HookShell) -> String? {
        switch (shell, character) {
        case (.bash, "x"), (.zsh, "x"), (.tmux, "b"): "starts other keys in \(shell.rawValue)"
        case (.bash, "u"), (.bash, "v"), (.bash, "w"): "is taken back by bash at every prompt"
        default: nil
        }
    }
}

/// What a bound key does.
package enum HookJob: String, CaseIterable, Sendable {
    case code, collect
}
