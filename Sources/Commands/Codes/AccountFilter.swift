import Basics
import OneTimeCodes

/// A list of accounts that narrows as the user types, with one of them selected. `pick` and `watch` share it.
struct AccountFilter {
    private static let longestQuery: Int = 200

    private(set) var query: String
    /// The closest first, and otherwise in the order given.
    private(set) var matches: [Entry] = []
    private(set) var selection: Int = 0
    /// Each with its text folded once, so that a key press only compares.
    private var items: [(entry: Entry, text: String)] = []

    init(_ entries: [Entry], query: String = "") {
        self.query = query
        replace(with: entries)
    }

    var totalCount: Int { items.count }

    var selected: Entry? { matches.indices.contains(selection) ? matches[selection] : nil }

    /// The selection stays with its account, so that Enter never takes one that has slid under it.
    mutating func replace(with entries: [Entry]) {
        let id = selected?.id
        items = entries.map { ($0, WordSearch.text(of: $0.account)) }
        filter()
        selection = matches.firstIndex { $0.id == id } ?? 0
    }

    mutating func move(by distance: Int) { selection = max(0, min(selection + distance, matches.count - 1)) }

    /// Follows the keys that move or type, and ignores the rest.
    mutating func press(_ key: ScreenKey, pageSize: Int) {
        switch key {
        case .up: move(by: -1)
        case .down: move(by: 1)
        case .pageUp: move(by: -pageSize)
        case .pageDown: move(by: pageSize)
        case .home: move(by: -matches.count)
        case .end: move(by: matches.count)
        case .character(let scalar): search(for: String((query + String(scalar)).prefix(Self.longestQuery)))
        case .backspace: search(for: String(query.dropLast()))
        case .controlU: search(for: "")
        case .controlW: search(for: String(query.withoutFinal(" ").reversed().drop { $0 != " " }.reversed()))
        case .enter, .escape, .controlD: break
        }
    }

    mutating func search(for text: String) {
        query = text
        filter()
        selection = 0
    }

    private mutating func filter() {
        let search = WordSearch([query])
        guard !search.words.isEmpty else {
            matches = items.map(\.entry)
            return
        }

        // Letters that only come in order, as in "ghb" for GitHub, count when nothing holds the words themselves.
        var found = items.filter { search.matches(text: $0.text) }
        if found.isEmpty { found = items.filter { item in search.words.allSatisfy(item.text.holdsInOrder) } }

        let wanted = query.trimmed.folded
        let ranked = found.map {
            (entry: $0.entry, closeness: Closeness(of: wanted, to: $0.entry.account) ?? .substring)
        }
        matches = ranked.sorted { $0.closeness < $1.closeness }.map(\.entry)
    }
}

extension String {
    fileprivate func holdsInOrder(_ letters: String) -> Bool {
        var rest = letters.unicodeScalars[...]
        for scalar in unicodeScalars where scalar == rest.first { rest = rest.dropFirst() }
        return rest.isEmpty
    }
}
