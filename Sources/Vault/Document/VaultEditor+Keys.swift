/// An account outlives its keys. These are the changes that give it a new one.
extension VaultEditor {
    /// A record that is to stand in the place of an account's present key.
    struct Succession {
        let oldID: String
        let newID: String
        /// The label that the account is to have.
        let label: Label
    }

    /// Gives an account the key of another, and returns it as it is then. Its former key is kept as an old one.
    @discardableResult
    package mutating func replaceKey(of id: String, withThatOf account: Account) throws(VaultError) -> Account {
        _ = try liveRecord(id)
        pinNames()
        let known = contents.entries + contents.removed
        let sameCodes = known.filter { Origin(generator: $0.generator) == Origin(generator: account.generator) }
        if let holder = sameCodes.first(where: contents.entries.contains) {
            throw .keyInUse(by: holder.label)
        }

        var relabelled = account
        relabelled.label = try self.account(id).label
        let newID = sameCodes.first { $0.oldKeyOf == id }?.id ?? unusedID(for: relabelled)
        if vault.records[newID]?.origin == nil { create(newID, from: relabelled, at: 0) }
        var counter = latestCounter(sharingKeyWith: newID)
        counter.next = max(counter.next, account.generator.counter ?? 0)
        advanceCounter(of: newID, to: counter)
        try swap(id, for: newID)
        return try self.account(newID)
    }

    /// Makes a record the account's present key, by the user's choice. The names have to be pinned first.
    mutating func swap(_ oldID: String, for newID: String) throws(VaultError) {
        guard let label = vault.records[oldID]?.account?.label else { throw .accountGone }
        link([Succession(oldID: oldID, newID: newID, label: label)])
        choose(newID)
        edit(newID)
    }

    /// Records that of all its account's keys, the user means this one. A weak choice loses to any key from a later
    /// snapshot, whatever this machine's clock says.
    mutating func choose(_ id: String, weakly: Bool = false) {
        let ids = lineage(of: id).filter { vault.records[$0]?.origin != nil }
        let latest = ids.compactMap { vault.records[$0]?.fields.stamp(of: Fields.isReplaced) }.max()
        let stamp = weakly ? Self.leastStamp(after: latest) : stamp(after: latest)
        for other in ids where other != id {
            vault.records[other]?.fields.set(Fields.isReplaced, to: true, stamp: stamp)
        }
        vault.records[id]?.fields.set(Fields.isReplaced, to: false, stamp: Self.leastStamp(after: stamp))
        settleLineages()
        markKeyChangesTold(in: ids)
    }

    /// Joins each pair of records into one account, with the old one's place in the order.
    ///
    /// It reads no clock, so two copies that do this for the same reason come to the same state.
    mutating func link(_ successions: [Succession]) {
        for succession in successions {
            guard let old = vault.records[succession.oldID], var new = vault.records[succession.newID]?.fields else {
                continue
            }
            new = new.merged(with: old.fields.ofAccount)
            new.link(to: succession.oldID)
            new.setWeakly(Fields.label, to: succession.label)
            new.setWeakly(Fields.position, to: old.position)
            vault.records[succession.newID]?.fields = new
            vault.records[succession.oldID]?.fields.link(to: succession.newID)
        }
    }

    /// Gives each present key what has been said of its account under any other key, as on another machine.
    mutating func settleLineages() {
        reviveLastKeys()
        for lineage in shown.lineages {
            guard let id = lineage.presentID, let own = vault.records[id]?.fields else { continue }
            var fields = own
            for oldID in lineage.oldIDs {
                fields = fields.merged(with: vault.records[oldID]?.fields.ofAccount ?? Fields())
                fields.link(to: oldID)
            }
            if fields != own { vault.records[id]?.fields = fields }
        }
    }

    /// The ids of all the records of the account that has this one.
    func lineage(of id: String) -> [String] { shown.lineage(of: id)?.ids ?? [id] }

    /// Notes that the user knows of these old keys, or with nil of all.
    package mutating func markKeyChangesTold(in ids: [String]? = nil) {
        let old = Set(shown.lineages.flatMap(\.oldIDs))
        vault.local.toldOldKeys = old.intersection(vault.local.toldOldKeys.union(ids ?? Array(old)))
    }

    /// Two copies can each have replaced the other's key. The one that was replaced last was in use last.
    ///
    /// An account whose present key has been purged stays without one.
    private mutating func reviveLastKeys() {
        for lineage in shown.lineages where lineage.presentID == nil {
            let stamps = lineage.ids.map { (vault.records[$0]?.fields.stamp(of: Fields.isReplaced) ?? 0, $0) }
            guard lineage.ids.allSatisfy({ vault.records[$0]?.origin != nil }), let (_, id) = stamps.max(by: <) else {
                continue
            }
            vault.records[id]?.fields.setWeakly(Fields.isReplaced, to: false)
        }
    }

    /// The id for a new record, which must not be that of an account that was once added under the same label.
    private func unusedID(for account: Account) -> String {
        var numbered = account
        var number = 1
        while vault.records[AccountRecord.id(of: numbered)]?.origin != nil {
            number += 1
            numbered.label = account.label.numbered(number)
        }
        return AccountRecord.id(of: numbered)
    }
}
