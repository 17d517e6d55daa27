import Terminal

/// The menu that Tab opens when there are several choices. The selected one stands in the line.
struct CompletionMenu {
    let completion: TabCompletion
    let screen: PromptScreen
    /// What is shown for a line, apart from the menu.
    let frame: (EditedLine) -> PromptFrame

    /// Follows the keys that step through it, and returns the line once any other comes.
    func run(startingAt start: Int?) -> EditedLine {
        let display = screen.display
        let unselected = completion.filledIn
        var view = MenuView(completion.choices.map { ($0.word, $0.meaning) }, display: display)
        var selection = start
        if !display.canRedraw {
            screen.printAbove(view.lines(selection: nil, screenRows: screen.rows).map(display.render))
        }

        while true {
            let line = selection.map(completion.line(showing:)) ?? unselected
            let input = screen.wait {
                var frame = frame(line)
                frame.menu = view.lines(selection: selection, screenRows: screen.rows)
                return frame
            }

            let key = input.screenKey
            if let distance = key?.distance(pageSize: view.window.size) {
                selection = moved(selection, by: distance)
            } else if key == .escape || input == .locked {
                return unselected
            } else {
                // A folder is seldom the whole answer, so Enter does not run the line yet.
                if key != .enter || selection.map(completion.isFolder) != true { screen.putBack(input) }
                return line
            }
        }
    }

    /// The selection after a move. A single step wraps from one end to the other, and a page stops there.
    private func moved(_ selection: Int?, by distance: Int) -> Int {
        let count = completion.choices.count
        let target = (selection ?? (distance > 0 ? -1 : count)) + distance
        return abs(distance) == 1 ? (target + count) % count : max(0, min(target, count - 1))
    }
}
