import Basics
import Game
import OneTimeCodes
import Patterns

extension Console {
    /// What `missed` shows a person, for the last `span` of time.
    package func print(regrets: Regrets, within span: Duration, catalogue: Catalogue, now: Moment) {
        let rows = regrets.best.map { miss in
            GetList.cells(
                for: miss.find, label: miss.label, isNew: miss.isNew, catalogue: catalogue, now: now, on: display)
        }
        let lines = Table.lines(GetList.columns, rows, display: display)
        guard let first = lines.first, let pattern = regrets.best.first.flatMap({ catalogue[$0.find.pattern] }) else {
            return
        }

        print(lines: [Styled(" The one that got away", .bold), first])
        print(prose: "\(display.meaning(pattern).capitalizedFirst): \(pattern.odds).", indent: 5, .dim)
        if lines.count > 1 { print(lines: ["", Styled(" And the next best", .bold)] + lines.dropFirst()) }

        let total = "You missed \(regrets.count.counting("GET")) in the last \(DurationText.rough(span))"
        let new = regrets.newCount > 0 ? ", \(regrets.newCount.grouped) of them new." : "."
        print()
        print(prose: total + new + (regrets.count > lines.count ? " --all lists them." : ""))
    }
}
