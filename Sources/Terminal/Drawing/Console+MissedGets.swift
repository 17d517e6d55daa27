import Game

extension Console {
    /// What `missed` shows a person, for the last `span` of time.
    package func print(missed: MissedGets, within span: Duration, catalogue: Catalogue, now: Moment) {
        let rows = missed.best.map { miss in
            GetList.cells(
                for: miss.find, label: miss.label, isNew: miss.isNew, catalogue: catalogue, now: now, on: display)
        }
        let lines = Table.lines(GetList.columns, rows, display: display)
        let period = "in the last \(DurationText.rough(span))"
        guard let first = lines.first, let miss = missed.best.first, let pattern = catalogue[miss.find.pattern] else {
            if missed.count > 0 {
                print(prose: "You missed nothing new or rare \(period). --all lists the common ones.")
            }
            return
        }

        print(lines: [Styled(" The one that got away", .bold), first])
        print(prose: "\(display.meaning(pattern).capitalizedFirst): \(pattern.odds).", indent: 5, .dim)
        if let card = miss.newCards.first { print(prose: "You still lack \(card.name).", indent: 5, .dim) }
        if lines.count > 1 { print(lines: ["", Styled(" And the next best", .bold)] + lines.dropFirst()) }

        let losses = [(missed.newCardCount, "new card"), (missed.rareRepeatCount, "rare repeat")].filter { $0.0 > 0 }
        print()
        print(
            prose:
                "You missed \(losses.map { $0.counting($1) }.joined(separator: " and ")) \(period)."
        )
    }
}
