extension VaultEditor {
    /// The gap between accounts' positions. It leaves room to move one account between two others without touching the
    /// rest, which other copies may be moving.
    static let positionGap: Int = 1 << 24

    /// Adds accounts at the end, in order. Nothing is ever replaced.
    package mutating func add(_ accounts: [Account]) throws(VaultError) -> [Addition] {
        let before = contents
        var index = AdditionIndex(before, lastPosition: lastPosition)
        if accounts.contains(where: { $0.generator.counter != nil }) { index.countersByKey = countersByKey }

        let additions = accounts.map { add($0, using: &index) }
        guard index.presentLabels.count <= max(Account.mostInVault, before.entries.count) else {
            throw .tooManyAccounts
        }
        return additions
    }

    private mutating func add(_ account: Account, using index: inout AdditionIndex) -> Addition {
        if let label = index.owner(ofOldKey: account) {
            var refused = account
            refused.label = label
            return Addition(outcome: .oldKey, account: refused, formerCounter: nil, offeredCounter: nil)
        }

        let id = index.id(for: account)
        let known = [vault.records[id]?.counter, index.counter(ofKeyIn: account)].compactMap { $0 }
        var counter = known.reduce(Counter()) { $0.merged(with: $1) }
        let formerCounter = known.isEmpty ? nil : counter.next

        counter.next = max(counter.next, account.generator.counter ?? 0)
        advanceCounter(of: id, to: counter)

        let outcome = index.presentLabels[id] == nil ? bringIn(account, as: id, using: &index) : .alreadyPresent

        var result = vault.records[id]?.account ?? account
        result.label = index.presentLabels[id] ?? result.label
        return Addition(
            outcome: outcome, account: result, formerCounter: formerCounter, offeredCounter: account.generator.counter)
    }

    /// Restores the account if it was removed, and otherwise creates it.
    private mutating func bringIn(_ account: Account, as id: String, using index: inout AdditionIndex)
        -> Addition.Outcome
    {
        let removed = vault.records[id]?.account
        if removed == nil {
            index.lastPosition += Self.positionGap
            create(id, from: account, at: index.lastPosition)
        }

        let wanted = (removed ?? account).label
        let label = makePresent(id, among: &index.names) ?? wanted
        index.presentLabels[id] = label

        if removed != nil { return .restored }
        return label == wanted ? .added : .addedUnderNewLabel
    }

    /// Renames an account, and returns its new label, which is numbered if another account has the one asked for.
    @discardableResult
    package mutating func rename(_ id: String, to wanted: Label) throws(VaultError) -> Label {
        _ = try liveRecord(id)
        pinNames()
        var names = names(besides: id)
        let label = names.take(wanted)
        edit(id, setting: Fields.label, to: label)
        return label
    }

    /// Moves an account to `index`, which counts from 0. Past the end means last.
    package mutating func move(_ id: String, to index: Int) throws(VaultError) {
        _ = try liveRecord(id)
        pinNames()

        let others = contents.entries.map(\.id).filter { $0 != id }
        let index = min(max(0, index), others.count)
        var positions = others.map(boundedPosition)
        if index > 0, index < others.count, positions[index] - positions[index - 1] < 2 {
            positions = others.indices.map { ($0 + 1) * Self.positionGap }

            // Making room is no edit of theirs, so it must not undo a removal made elsewhere.
            for (other, position) in zip(others, positions) { set(Fields.position, of: other, to: position) }
        }

        let lower = index > 0 ? positions[index - 1] : (positions.first ?? 0) - 2 * Self.positionGap
        let upper = index < others.count ? positions[index] : lower + 2 * Self.positionGap
        edit(id, setting: Fields.position, to: lower + (upper - lower) / 2)
    }

    package mutating func remove(_ id: String) { remove(all: [id]) }

    /// Removes accounts. Their old keys stay old.
    package mutating func remove(all ids: [String]) {
        pinNames()
        let oldKeys = Dictionary(grouping: contents.removed, by: \.oldKeyOf)

        for id in ids {
            guard let record = vault.records[id] else { continue }
            if let keys = oldKeys[id] {
                for key in keys { vault.records[id]?.fields.link(to: key.id) }
                // A removal says nothing against a new key that is on its way.
                choose(id, weakly: true)
            }
            vault.records[id]?.removed = record.edits
        }
    }

    /// Erases a key for good, also from any removed account that has it. An account's old keys go with it.
    package mutating func purge(_ id: String) {
        pinNames()
        let present = Set(contents.entries.map(\.id))
        let isOldKey = shown.isOldKey(id)
        for member in isOldKey ? [id] : lineage(of: id) where vault.records[member]?.origin != nil {
            let twins = sharingKey(with: member)
            let erased = twins.filter { $0 == id || !present.contains($0) }
            keepCounterOfKey(in: member)
            if erased.count == twins.count { keepFromBeingFollowed(member) }
            for twin in erased { vault.records[twin]?.purge() }
        }
    }

    /// Restores a removed account or an old key, and returns the label that it comes back under.
    ///
    /// An old key changes places with its account's present one.
    @discardableResult
    package mutating func restore(_ id: String) throws(VaultError) -> Label {
        pinNames()
        if let presentID = contents.removed.first(where: { $0.id == id })?.oldKeyOf {
            try swap(presentID, for: id)
        } else if shown.isOldKey(id) {
            choose(id)
        }

        var names = names(besides: id)
        guard let label = makePresent(id, among: &names) else { throw .accountGone }
        advanceCounter(of: id, to: latestCounter(sharingKeyWith: id))
        return label
    }

    /// Brings a new or removed account in, and returns its label. Nil if there is no such account.
    ///
    /// Accounts in use keep their labels and aliases, or the same words would start giving another's codes.
    @discardableResult
    mutating func makePresent(_ id: String, among names: inout NameSet) -> Label? {
        guard let account = vault.records[id]?.account else { return nil }

        let named = names.takeNames(of: account)
        edit(id)
        if named.label != account.label { set(Fields.label, of: id, to: named.label) }
        if let alias = named.alias, alias != account.alias { set(Fields.alias, of: id, to: alias) }
        return named.label
    }

    /// Records an edit, which also brings back a removed account.
    mutating func edit(_ id: String) {
        guard let record = vault.records[id] else { return }

        let copy = vault.local.copy
        let latest = [record.edits, record.removed, record.purged].compactMap { $0[copy] }.max()
        let stamp = stamp(after: latest)
        vault.records[id]?.edits[copy] = stamp
    }

    mutating func edit<Value>(_ id: String, setting field: Member<Value>, to value: Value) {
        edit(id)
        set(field, of: id, to: value)
    }

    private mutating func set<Value>(_ field: Member<Value>, of id: String, to value: Value) {
        let stamp = stamp(after: vault.records[id]?.fields.stamp(of: field))
        vault.records[id]?.fields.set(field, to: value, stamp: stamp)
    }

    mutating func create(_ id: String, from account: Account, at position: Int) {
        vault.records[id, default: AccountRecord()].origin = Origin(generator: account.generator, label: account.label)
        edit(id, setting: Fields.position, to: position)
        set(Fields.added, of: id, to: now)

        if !account.note.isEmpty { set(Fields.note, of: id, to: account.note) }
        if !account.groups.isEmpty { set(Fields.firstGroups, of: id, to: account.groups) }
        if let alias = account.alias { set(Fields.alias, of: id, to: alias) }
        if account.generator.offset != .zero { set(Fields.offset, of: id, to: account.generator.offset) }
        if !account.otherParameters.isEmpty { set(Fields.parameters, of: id, to: account.otherParameters) }
    }

    /// Stores the numbers that clashing names are shown with, or a change of order would swap them between accounts.
    mutating func pinNames() {
        for entry in contents.entries { pinNames(of: entry.id, as: entry.account) }
    }

    mutating func pinNames(of id: String, as shown: Account) {
        guard let stored = vault.records[id]?.account else { return }

        if stored.label != shown.label { vault.records[id]?.fields.setWeakly(Fields.label, to: shown.label) }
        if stored.alias != shown.alias { vault.records[id]?.fields.setWeakly(Fields.alias, to: shown.alias ?? "") }
    }

    var lastPosition: Int { vault.records.keys.map(boundedPosition).max() ?? 0 }

    /// An account's position, clamped so that no stored number can overflow the arithmetic on it.
    private func boundedPosition(_ id: String) -> Int {
        min(max(vault.records[id]?.position ?? 0, -(1 << 60)), 1 << 60)
    }

    func liveRecord(_ id: String) throws(VaultError) -> AccountRecord {
        guard let record = vault.records[id], !record.isRemoved, !shown.isOldKey(id) else { throw .accountGone }
        return record
    }

    private func names(besides id: String) -> NameSet {
        NameSet(of: contents.entries.filter { $0.id != id }.map(\.account))
    }
}
