import Terminal

extension Host {
    func paths(startingWith typed: String) -> [Completion.Choice] {
        let start = typed.components(separatedBy: "/").last ?? ""
        let folder = String(utf8: typed.utf8.dropLast(start.utf8.count))
        let names = ((try? files.calls.names(in: folder.nonEmpty ?? ".")) ?? []).filter { name in
            name.hasPrefix(start) && (start.hasPrefix(".") || !name.hasPrefix(".")) && name.sanitized == name
        }

        return names.sorted().map { name in
            Completion.Choice(folder + name + (files.status(folder + name)?.kind == .folder ? "/" : ""))
        }
    }

    /// Asks for a path, with Tab to complete it. Returns nil on Ctrl-D or Escape.
    package func askForPath(_ question: String, on terminal: Terminal) throws -> String? {
        let display = Display(terminal.descriptor, environment: environment)
        guard display.canRedraw else { return try terminal.ask(question) }

        var area = PromptArea(display: display, canRedraw: true)
        var keyboard = Keyboard(terminal.descriptor)
        var text = ""
        var choices: [String] = []

        return try terminal.withoutSignals {
            defer { try? terminal.descriptor.write(area.finish(with: Styled(question + text), size: terminal.size)) }
            while true {
                var frame = PromptFrame(prompt: Styled(question), line: Styled(text), cursor: text.unicodeScalars.count)
                frame.hint = Styled(
                    choices.count > 1 ? "  " + choices.prefix(6).map(\.fileName).joined(separator: "  ") : "", .dim)
                try terminal.descriptor.write(area.draw(frame, size: terminal.size))
                choices = []

                switch ScreenKey(keyboard.nextKey()) {
                case .enter: return text
                case .controlD, .escape: return nil
                case .controlC: throw Failure.interrupted
                case .tab:
                    let home = text.hasPrefix("~/") ? variable("HOME") ?? "" : nil
                    let typed = home.map { $0 + text.dropFirst() } ?? text
                    choices = paths(startingWith: typed).map(\.word)
                    let shared = choices.dropFirst().reduce(choices.first ?? typed) {
                        String(zip($0, $1).prefix { $0 == $1 }.map(\.0))
                    }
                    text += shared.dropFirst(typed.count)
                case let key: text = key?.typed(into: text) ?? text
                }
            }
        }
    }
}
