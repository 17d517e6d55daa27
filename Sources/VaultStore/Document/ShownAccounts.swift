import Basics
import OneTimeCodes

/// A vault's records as accounts, in the user's order and with names that do not clash.
struct ShownAccounts: Sendable {
    let entries: [Entry]
    let removed: [Entry]
    /// How many records have a key from which this version cannot make codes.
    let unusableCount: Int

    init(_ records: [String: AccountRecord]) {
        // Moving whole records about takes several times as long.
        var order = records.compactMap { id, record in record.origin == nil ? nil : (record.position, id) }
        order.sort(by: <)

        var present: [Entry] = []
        present.reserveCapacity(order.count)
        var restorable: [Entry] = []
        for (_, id) in order {
            guard let record = records[id], let account = record.account else { continue }
            let entry = Entry(id: id, account: account, added: record.added)
            if record.isRemoved { restorable.append(entry) } else { present.append(entry) }
        }

        entries = Self.uniquelyNamed(present)
        removed = Self.uniquelyNamed(restorable)
        unusableCount = order.count - present.count - restorable.count
    }

    /// The entries with clashing labels and aliases numbered, in the same way on every copy.
    ///
    /// Two copies can each take the same name while offline. An alias keeps its name before any label does, since a
    /// look-up finds the alias first.
    private static func uniquelyNamed(_ entries: [Entry]) -> [Entry] {
        var names = NameSet()
        let hasFreeAlias = entries.map { $0.account.alias.map { names.insert($0) } ?? true }
        let hasFreeLabel = zip(entries, hasFreeAlias).map { entry, hasFreeAlias in
            names.insert(entry.label.text) || (hasFreeAlias && entry.account.alias?.folded == entry.label.text.folded)
        }

        var named = entries
        for (index, entry) in entries.enumerated() where !hasFreeAlias[index] || !hasFreeLabel[index] {
            var account = entry.account
            if !hasFreeLabel[index] { account.label = names.claim(account.label) }
            if !hasFreeAlias[index] { account.alias = account.alias.map { names.claim(alias: $0) } }
            named[index] = Entry(id: entry.id, account: account, added: entry.added)
        }
        return named
    }
}
