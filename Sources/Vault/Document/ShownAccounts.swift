/// A vault's records as accounts, in the user's order and with names that do not clash.
struct ShownAccounts: Sendable {
    let entries: [Entry]
    let removed: [Entry]
    /// How many records have a key from which this version cannot make codes.
    let unusableCount: Int
    let lineages: [Lineage]
    private let lineagesByRecord: [String: Lineage]

    init(_ records: [String: AccountRecord]) {
        lineages = Lineage.all(in: records)
        lineagesByRecord = Dictionary(lineages.flatMap { lineage in lineage.ids.map { ($0, lineage) } }) { $1 }

        // Moving whole records about takes several times as long.
        var order = records.compactMap { id, record in record.origin == nil ? nil : (record.position, id) }
        order.sort(by: <)

        var present: [Entry] = []
        present.reserveCapacity(order.count)
        var removedAccounts: [Entry] = []
        var oldKeys: [Entry] = []
        for (_, id) in order {
            guard let record = records[id], let account = record.account else { continue }
            if let lineage = lineagesByRecord[id], lineage.presentID != id {
                oldKeys.append(Entry(id: id, account: account, added: record.added, oldKeyOf: lineage.presentID))
                continue
            }
            let entry = Entry(id: id, account: account, added: record.added)
            if record.isRemoved { removedAccounts.append(entry) } else { present.append(entry) }
        }
        entries = Self.uniquelyNamed(present).withLatestLinks(in: records)
        removed = Self.restorable(removedAccounts, oldKeys: oldKeys, beside: entries)
        unusableCount = order.count - present.count - removed.count
    }

    /// The present accounts, by the id of each of their records.
    var accountsByRecord: [String: Entry] {
        Dictionary(entries.flatMap { entry in (lineage(of: entry.id)?.ids ?? [entry.id]).map { ($0, entry) } }) { $1 }
    }

    /// The account that a record is part of, or nil if the record is all there is to it.
    func lineage(of id: String) -> Lineage? { lineagesByRecord[id] }

    func isOldKey(_ id: String) -> Bool { lineage(of: id).map { $0.presentID != id } ?? false }

    /// What `restore` lists, under labels that no present account has, so that a label never has two meanings.
    private static func restorable(_ accounts: [Entry], oldKeys: [Entry], beside present: [Entry]) -> [Entry] {
        guard !accounts.isEmpty || !oldKeys.isEmpty else { return [] }
        let holders = Dictionary(present.map { ($0.label.text.folded, $0) }) { $1 }
        let holder = { (entry: Entry) in holders[entry.label.text.folded] }
        let removed = uniquelyNamed(accounts.filter { holder($0) == nil }, among: NameSet(labelsOf: present))

        var owners = Dictionary((present + removed).map { ($0.id, $0) }) { $1 }
        for entry in accounts { owners[entry.id] = holder(entry) ?? owners[entry.id] }
        var names = NameSet(labelsOf: present + removed)
        let namesakes = accounts.filter { holder($0) != nil }
        let newestFirst = (namesakes + oldKeys).sorted { ($0.added, $0.id) > ($1.added, $1.id) }
        return removed
            + newestFirst.map { entry in
                let owner = owners[entry.oldKeyOf ?? entry.id]
                var account = entry.account
                account.label = names.take(oldKeyOf: (owner ?? entry).label)
                if entry.oldKeyOf != nil { account.alias = nil }
                return Entry(id: entry.id, account: account, added: entry.added, oldKeyOf: owner?.id)
            }
    }

    /// The entries with clashing labels and aliases numbered, in the same way on every copy.
    ///
    /// Two copies can each take the same name while offline. An alias keeps its name before any label does, since a
    /// look-up finds the alias first.
    private static func uniquelyNamed(_ entries: [Entry], among taken: NameSet = NameSet()) -> [Entry] {
        var names = taken
        let hasFreeAlias = entries.map { $0.account.alias.map { names.insert($0) } ?? true }
        let hasFreeLabel = zip(entries, hasFreeAlias).map { entry, hasFreeAlias in
            names.insert(entry.label.text) || (hasFreeAlias && entry.account.alias?.folded == entry.label.text.folded)
        }

        var named = entries
        for (index, entry) in entries.enumerated() where !hasFreeAlias[index] || !hasFreeLabel[index] {
            var account = entry.account
            if !hasFreeLabel[index] { account.label = names.take(account.label) }
            if !hasFreeAlias[index] { account.alias = account.alias.map { names.take(alias: $0) } }
            named[index] = Entry(id: entry.id, account: account, added: entry.added)
        }
        return named
    }
}
