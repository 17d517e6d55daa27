import Terminal

/// Ctrl-R: lists the earlier lines that hold what is typed, with the selected one in the line.
struct HistorySearch {
    private static let controlG: PromptScreen.Input = .key(.character("\u{7}"))
    private static let controlR: PromptScreen.Input = .key(.character("\u{12}"))

    let history: LineHistory
    let screen: PromptScreen

    /// Runs the search, and returns the line that was found.
    /// Any key that has no job in the search ends it, and then does its usual job on that line.
    func run(from original: EditedLine) -> EditedLine {
        var query = original.text.sanitized
        var matches = history.search(query)
        var view = menu(of: matches)
        var selection = 0

        while true {
            let found = matches.dropFirst(selection).first.map { EditedLine($0) }
            let input = screen.wait {
                var frame = frame(query: query, found: found)
                if matches.count > 1 { frame.menu = view.lines(selection: selection, screenRows: screen.rows) }
                return frame
            }

            let key = input == Self.controlR ? .down : input.screenKey
            if let distance = key?.distance(pageSize: view.window.size) {
                selection = max(0, min(selection + distance, matches.count - 1))
            } else if let text = key?.typed(into: query) {
                query = text
                matches = history.search(query)
                view = menu(of: matches)
                selection = 0
            } else if input == Self.controlG || input == .locked || (key == .enter && found == nil) {
                return original
            } else {
                if key != .escape { screen.putBack(input) }
                return found ?? original
            }
        }
    }

    private func menu(of lines: [String]) -> MenuView { MenuView(lines.map { ($0, "") }, display: screen.display) }

    private func frame(query: String, found: EditedLine?) -> PromptFrame {
        let prompt = Styled("search: ", .dim) + Styled(query, .bold)
        let result = found.map { Styled("  > ", .dim) + Styled($0.text) } ?? Styled("  No line has that.", .dim)
        return PromptFrame(prompt: prompt, line: result, cursor: 0)
    }
}
