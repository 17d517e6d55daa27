/// Accounts that are searched at every key press. Their names are folded once, so that a search only compares.
package struct AccountIndex {
    private let items: [(entry: Entry, target: AccountQuery.Target)]

    package init(_ entries: [Entry]) { items = entries.map { ($0, AccountQuery.Target($0.account)) } }

    package var entries: [Entry] { items.map(\.entry) }

    /// The accounts that match the text, in the order given.
    package func matching(_ text: String, by strategy: AccountQuery.Strategy) -> [Entry] {
        AccountQuery(text.trimmed).find(in: Array(items.indices), by: strategy) { items[$0].target }.map {
            items[$0].entry
        }
    }

    /// The accounts that match the text, closest first, and otherwise in the order given.
    package func find(_ text: String, by strategy: AccountQuery.Strategy) -> [Entry] {
        let query = AccountQuery(text.trimmed)
        let found = query.find(in: Array(items.indices), by: strategy) { items[$0].target }
        let ranked = found.map { (distance: query.distance(to: items[$0].target), place: $0) }
        return ranked.sorted(by: <).map { items[$0.place].entry }
    }
}
