/// The built-in patterns with the user's own, and which of them are on.
package final class Catalogue: Sendable {
    /// Every pattern: the built-in ones in table order, then the custom ones.
    package let all: [Pattern]
    /// Every pattern, rarest first, with ties in table order.
    package let byRarity: [Pattern]
    /// The patterns that are on, rarest first.
    package let enabled: [Pattern]
    /// The calendar pattern, or nil if the user has given its name to one of their own.
    /// It is not in `all`, `byRarity` or `enabled`.
    package let calendar: Pattern?
    /// What `collect` takes: the enabled patterns, and last the calendar if it is on.
    package let inPlay: [Pattern]

    /// Words that stand for several patterns.
    package static let groupNames: [String] =
        (PatternType.builtIn + [.custom]).map(\.rawValue) + Rarity.allCases.map(\.rawValue) + ["all"]

    package init(custom: [Pattern] = [], switches: [String: Bool] = [:]) {
        all = Pattern.builtIn + custom
        byRarity = all.sorted { $0.count < $1.count }
        enabled = byRarity.filter { switches[$0.name] ?? $0.isEnabledByDefault }
        calendar = custom.contains { $0.name == Pattern.calendar.name } ? nil : .calendar
        inPlay = enabled + [calendar].compactMap { $0 }.filter { switches[$0.name] ?? true }
    }

    package subscript(name: String) -> Pattern? {
        all.first { $0.name == name } ?? (calendar?.name == name ? calendar : nil)
    }

    package func isEnabled(_ pattern: Pattern) -> Bool { inPlay.contains { $0.name == pattern.name } }

    package var playsCalendar: Bool { inPlay.last?.isCalendar == true }

    /// The patterns that names, types, rarities or `all` stand for, rarest first.
    /// The calendar comes last, and only by its name.
    package func patterns(named words: [String]) throws(Failure) -> [Pattern] {
        let known = all.map(\.name) + [Pattern.calendar.name] + Self.groupNames
        let words = words.map { $0.lowercased() }
        if let unknown = words.first(where: { !known.contains($0) }) {
            let guess = unknown.nearest(in: known).map { "did you mean `\($0)`?" }
            throw .usage(
                "no pattern is called \(unknown.quotedForError)", remedy: guess ?? "`checkem settings` lists them")
        }

        let named = byRarity.filter {
            [$0.name, $0.type.rawValue, $0.rarity.rawValue, "all"].contains(where: words.contains)
        }
        return named + [calendar].compactMap { $0 }.filter { words.contains($0.name) }
    }
}

extension [Pattern] {
    /// The indices of the patterns that match. It is in this module because another would copy each pattern to ask it.
    package func indices(matching tail: Tail) -> [Int] { indices.filter { self[$0].matches(tail) } }

    /// The patterns that the code's last six digits match, in the same order.
    package func matching(_ code: String) -> [Pattern] {
        guard let tail = Tail(code) else { return [] }
        return filter { $0.matches(tail) }
    }
}
