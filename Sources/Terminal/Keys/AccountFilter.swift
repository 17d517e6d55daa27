/// A list of accounts that narrows as the user types, with one of them selected. `pick` and `watch` share it.
package struct AccountFilter {
    package private(set) var query: String
    /// The accounts that match the query, closest first, and otherwise in the order given.
    package private(set) var matches: [Entry] = []
    package private(set) var selection: Int = 0
    private var index: AccountIndex = AccountIndex([])

    /// All the accounts, searched instead for a query that the list lacks, or that is another account's whole name.
    private let everyAccount: AccountIndex?

    package init(_ entries: [Entry], query: String = "", outOf all: [Entry]? = nil) {
        self.query = query
        everyAccount = all.map(AccountIndex.init)
        replace(with: entries)
    }

    package var selected: Entry? { matches.indices.contains(selection) ? matches[selection] : nil }

    /// Replaces the list. The selection stays with its account, so that Enter never takes one that has slid under it.
    package mutating func replace(with entries: [Entry]) {
        let id = selected?.id
        index = AccountIndex(entries)
        matches = find()
        selection = matches.firstIndex { $0.id == id } ?? 0
    }

    package mutating func move(by distance: Int) { selection = max(0, min(selection + distance, matches.count - 1)) }

    /// Follows the keys that move or type, and ignores the rest.
    package mutating func press(_ key: ScreenKey, pageSize: Int) {
        if let distance = key.distance(pageSize: pageSize) { move(by: distance) }
        if key == .home || key == .end { move(by: key == .home ? -matches.count : matches.count) }
        if let text = key.typed(into: query) { search(for: text) }
    }

    package mutating func search(for text: String) {
        query = text
        matches = find()
        selection = 0
    }

    private func find() -> [Entry] {
        guard let everyAccount, !query.trimmed.isEmpty else { return index.find(query, by: .picker) }

        let listed = index.find(query, by: .list)
        let looksElsewhere = listed.isEmpty || !everyAccount.matching(query, by: .wholeName).isEmpty
        return looksElsewhere ? everyAccount.find(query, by: .picker) : listed
    }
}
