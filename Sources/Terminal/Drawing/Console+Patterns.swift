import Game

extension Console {
    /// What `check` says of a number. `matches` are rarest first.
    package func print(verdictOn code: String, matching matches: [Pattern]) {
        guard let best = matches.first else {
            let verdict = code.count < 6 ? "is too short to be a GET." : "is just a number."
            return print(" " + display.code(code) + " \(verdict)")
        }

        print(" " + display.code(code, as: best) + " is " + display.name(best) + ".")
        print(prose: best.cheer, .dim)

        let rows = matches.map {
            [display.name($0), Styled($0.odds), Styled($0.rarity.rawValue, .dim), Styled(display.meaning($0))]
        }
        print(lines: Table.lines([.fixed, .fixed, .fixed.dropped(1), .prose.dropped(2)], rows, display: display))
    }

    /// The table that `settings` shows. Unless `listsAll`, constants that are alike share a row.
    package func print(patternGroups groups: [(title: String, patterns: [Pattern])], in game: Game, listsAll: Bool) {
        print(
            sections: groups.map { group in
                (
                    group.title,
                    listsAll ? group.patterns.map { row(for: $0, in: game) } : rows(for: group.patterns, in: game)
                )
            },
            columns: [
                .fixed, .fixed.tight, .fixed.dropped(4), .number.dropped(2), .fixed, .fixed.dropped(3),
                .prose.dropped(1),
            ],
            heading: ["", "pattern", "example", "per million", "odds", "average wait", "matches"])
    }

    /// The chart that `stats` shows. The mark in the middle of each bar is the expected count.
    package func print(chartOf statistics: Statistics) {
        let heading = ["pattern", "observed", "expected", "unlucky     lucky"].map { Styled($0, .dim) }
        let rows = statistics.counts.map { count in
            [
                display.name(count.pattern), Styled(count.observed.grouped), Styled(count.expected.brief),
                luckBar(for: count),
            ]
        }

        print(lines: Table.lines([.fixed, .number, .number, .fixed.dropped(1)], [heading] + rows, display: display))
    }

    /// The rows for these patterns.
    /// Constants of one type that are all on or all off share a row, named with the word that turns them all on or off.
    private func rows(for patterns: [Pattern], in game: Game) -> [[Styled]] {
        patterns.compactMap { pattern in
            let family = game.catalogue.all.filter { $0.type == pattern.type }
            guard pattern.isConstant, Set(family.map(game.catalogue.isEnabled)).count == 1 else {
                return row(for: pattern, in: game)
            }
            guard pattern == patterns.first(where: { $0.type == pattern.type }) else { return nil }

            return row(for: Pattern(anyOf: family, like: pattern), isOn: game.catalogue.isEnabled(pattern), in: game)
        }
    }

    private func row(for pattern: Pattern, in game: Game) -> [Styled] {
        row(for: pattern, isOn: game.catalogue.isEnabled(pattern), in: game)
    }

    private func row(for pattern: Pattern, isOn: Bool, in game: Game) -> [Styled] {
        let wait = game.odds.meanWait(for: pattern).map(DurationText.rough) ?? "-"

        return [
            isOn ? Styled("on", .good) : Styled("off", .dim), isOn ? display.name(pattern) : Styled(pattern.name),
            display.code(pattern.example, as: pattern), Styled(pattern.count.grouped), Styled(pattern.odds),
            Styled(wait),
            Styled(display.meaning(pattern), .dim),
        ]
    }

    private func luckBar(for count: Statistics.Count) -> Styled {
        let ratio = count.expected > 0 ? Double(count.observed) / count.expected : 0
        let style = Style.rarity(count.pattern.rarity)

        // A bar shows at least one cell, which would overstate a slight surplus.
        let surplus = ratio < 1.06 ? 0 : ratio - 1
        return display.bar(ratio, width: 8, style) + (display.isUnicode ? "│" : "|")
            + display.bar(surplus, width: 8, style)
    }
}

extension Game {
    /// A sentence on how many GETs to expect, such as "Expect 8.9 GETs a day."
    package var forecast: String {
        guard !entries.isEmpty else { return "GETs will come once you add an account." }
        return
            "Expect \(odds.expectedPerDay(catalogue.enabled).brief) GETs a day. The calendar is \(catalogue.playsCalendar ? "on" : "off")."
    }
}
