import Game
import OneTimeCodes
import Patterns
import Text
import Time

extension Console {
    /// The page that `collection` shows.
    package func print(album: Album, in game: Game, now: Moment) {
        let catalogue = album.catalogue
        let bar = display.bar(Double(album.filledSlotCount) / Double(catalogue.all.count), .good)
        print(" " + bar + " " + Styled(album.progress, .bold) + ", \(album.findCount.counting("GET"))")

        var sections = PatternType.allCases.map { type in
            let rows = catalogue.all.filter { $0.type == type }.map {
                filledSlot(named: $0.name, in: album, now: now) ?? emptySlot(for: $0, in: game)
            }
            return (title: type.rawValue, rows: rows)
        }
        let removedRows = album.removedPatterns.compactMap { filledSlot(named: $0, in: album, now: now) }
        sections.append((title: "patterns you have removed", rows: removedRows))

        print(sections: sections, columns: [.fixed, .fixed.tight, .number, .number, .prose.dropped(1)])
    }

    /// Celebrates a find that has just gone into the album.
    package func print(collected find: Find, into album: Album) {
        let pattern = album.catalogue[find.pattern]
        let count = album[find.pattern].count
        let tally = count == 1 ? "your first. \(album.progress)." : "number \(count.grouped)."
        print(" Collected " + Styled(find.code.text, .bold) + ": " + (pattern.map(display.name) ?? "") + ", \(tally)")

        guard let pattern, count == 1 || pattern.isConstant else { return }
        print(prose: (pattern.isConstant ? "That is \(display.meaning(pattern)). " : "") + pattern.cheer, .dim)
    }

    /// Nil if the slot is empty.
    private func filledSlot(named name: String, in album: Album, now: Moment) -> [Styled]? {
        guard let latest = album[name].last else { return nil }

        let pattern = album.catalogue[name]
        let style = Style.rarity(pattern?.rarity ?? .common)
        return [
            Styled(display.isUnicode ? "●" : "*", style), Styled(name, style),
            display.code(latest.code.text, as: pattern),
            Styled((display.isUnicode ? "×" : "x") + album[name].count.grouped),
            Styled("\(TimeText.date(latest.code.start, now: now)), \(latest.account.harmless)"),
        ]
    }

    private func emptySlot(for pattern: Pattern, in game: Game) -> [Styled] {
        let wait = game.odds.meanWait(for: pattern).map { "one every \(DurationText.rough($0))" }
        let hints: [String?] = ["like \(pattern.example)", game.catalogue.isEnabled(pattern) ? wait : "turned off"]

        return [
            Styled(display.isUnicode ? "○" : "-", .dim), Styled(pattern.name),
            Styled(display.isUnicode ? "··· ···" : "... ...", .dim), "",
            Styled(hints.compactMap { $0 }.joined(separator: ", "), .dim),
        ]
    }
}

extension Album {
    /// As in "1 of 29 patterns".
    package var progress: String { "\(filledSlotCount) of \(catalogue.all.count) patterns" }
}

extension Display {
    private static let mostAnnouncements: Int = 5

    /// The lines with which the shell announces GETs that have just started.
    package func announcements(of finds: [Find], catalogue: Catalogue) -> [Styled] {
        let lines = finds.prefix(Self.mostAnnouncements).map { find -> Styled in
            let pattern = catalogue[find.pattern]
            let headline = Styled(" \(find.pattern) GET! ", .rarity(pattern?.rarity ?? .common))
            let fact = pattern.flatMap { $0.isConstant ? " That is \(meaning($0))." : nil } ?? ""
            return headline + code(find.code.text, as: pattern) + " on \(find.account.harmless).\(fact) "
                + Styled("Type `collect`.", .dim)
        }

        let others = finds.count - lines.count
        return lines + (others > 0 ? [Styled(" And \(others.grouped) more.", .dim)] : [])
    }
}
