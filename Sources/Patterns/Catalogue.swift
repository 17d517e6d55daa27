import Basics

/// The built-in patterns with the user's own, and which of them are on.
package struct Catalogue: Sendable {
    /// In table order, then the custom ones.
    package let all: [Pattern]
    /// Rarest first, ties in table order.
    package let byRarity: [Pattern]
    /// Rarest first.
    package let enabled: [Pattern]

    /// Words that stand for several patterns.
    package static let groupNames: [String] =
        PatternType.allCases.map(\.rawValue) + Rarity.allCases.map(\.rawValue) + ["all"]

    package init(custom: [Pattern] = [], switches: [String: Bool] = [:]) {
        all = Pattern.builtIn + custom
        byRarity = all.sorted { $0.count < $1.count }
        enabled = byRarity.filter { switches[$0.name] ?? $0.isEnabledByDefault }
    }

    package subscript(name: String) -> Pattern? { all.first { $0.name == name } }

    package func isEnabled(_ pattern: Pattern) -> Bool { enabled.contains { $0.name == pattern.name } }

    /// The patterns that names, types, rarities or `all` stand for, rarest first.
    package func patterns(named words: [String]) throws(Failure) -> [Pattern] {
        let known = all.map(\.name) + Self.groupNames
        let words = words.map { $0.lowercased() }
        if let unknown = words.first(where: { !known.contains($0) }) {
            let guess = unknown.nearest(in: known).map { "did you mean `\($0)`?" }
            throw .usage(
                "no pattern is called \(unknown.quotedForError)", remedy: guess ?? "`checkem settings` lists them")
        }

        return byRarity.filter {
            [$0.name, $0.type.rawValue, $0.rarity.rawValue, "all"].contains(where: words.contains)
        }
    }
}

extension [Pattern] {
    /// Here rather than at the caller, since another module would copy each pattern to ask it.
    package func indices(matching tail: Tail) -> [Int] { indices.filter { self[$0].matches(tail) } }

    /// Those that the code's last six digits match, in the same order.
    package func matching(_ code: String) -> [Pattern] {
        guard let tail = Tail(code) else { return [] }
        return filter { $0.matches(tail) }
    }
}
