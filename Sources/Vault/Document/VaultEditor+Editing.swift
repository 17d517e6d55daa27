extension VaultEditor {
    package func account(_ id: String) throws(VaultError) -> Account { try accounts([id], using: nil)[0] }

    /// The accounts as they stand, each with the counter that its next code would use.
    private func accounts(_ ids: [String], using index: KeyIndex?) throws(VaultError) -> [Account] {
        let shown = Dictionary(contents.entries.map { ($0.id, $0.account) }) { first, _ in first }

        return try ids.map { id throws(VaultError) in
            guard var account = shown[id], var record = vault.records[id] else { throw .accountGone }
            guard account.generator.counter != nil else { return account }

            record.counter = latestCounter(sharingKeyWith: id, using: index)
            account.generator = record.account?.generator ?? account.generator
            return account
        }
    }

    /// Changes accounts in turn, and returns each as it was and is. A label that another account has is numbered.
    ///
    /// The counter moves only if one is given.
    @discardableResult
    package mutating func change(_ ids: [String], counter: Int? = nil, by edit: (Account) throws -> Account) throws
        -> [(old: Account, new: Account)]
    {
        let index = KeyIndex(vault.records)
        let before = try accounts(ids, using: index)
        let wanted = try before.map(edit)
        if zip(before, wanted).contains(where: { $0.label != $1.label || $0.alias != $1.alias }) { pinNames() }

        var names = NameSet(of: contents.entries.map(\.account))
        for (id, (old, new)) in zip(ids, zip(before, wanted)) {
            store(new, over: old, as: id)
            if let counter, counter != old.generator.counter { setCounter(of: id, to: counter) }
            guard new.label != old.label else { continue }

            names.release(namesOf: old)
            self.edit(id, setting: Fields.label, to: names.take(new.label))
            if let alias = new.alias { names.insert(alias) }
        }
        return Array(zip(before, try accounts(ids, using: index)))
    }

    /// Stores what differs in the parameters, offset, alias, links and groups, each by itself so that edits merge.
    private mutating func store(_ new: Account, over old: Account, as id: String) {
        changeCodes(of: id, from: old.generator, to: new.generator)

        if new.isInGame != old.isInGame { edit(id, setting: Fields.isInGame, to: new.isInGame) }
        if new.alias != old.alias { edit(id, setting: Fields.alias, to: new.alias ?? "") }

        for login in old.logins where !new.logins.contains(login) { link(login, to: nil) }
        for login in new.logins where !old.logins.contains(login) { link(login, to: id) }

        for group in old.groups where !new.groups.contains(group) {
            edit(id, setting: Fields.membership(of: group), to: "")
        }
        for group in new.groups where !old.groups.contains(group) {
            edit(id, setting: Fields.membership(of: group), to: group)
        }
    }

    /// Sets an account's note, keeping the old text as an earlier one. An empty text clears the note.
    package mutating func setNote(of id: String, to text: String) throws(VaultError) {
        clearMarks(of: id, unusedIn: text)
        let fields = try liveRecord(id).fields
        guard text != fields.marked(fields[Fields.note] ?? "") else { return }

        edit(id)
        let stamp = noteStamp(of: id)
        vault.records[id]?.fields.setNote(text, stamp: stamp)
    }

    /// Erases the note and its earlier texts for good, also from old keys and any removed account with the same key.
    package mutating func purgeNotes(of id: String) throws(VaultError) {
        _ = try liveRecord(id)
        edit(id)

        let removedTwins = sharingKey(with: id).filter { vault.records[$0]?.isRemoved == true }
        for twin in Set(lineage(of: id) + removedTwins) where vault.records[twin]?.origin != nil {
            let stamp = noteStamp(of: twin)
            vault.records[twin]?.fields.purgeNotes(stamp: stamp)
        }
    }

    /// The stamp for an account's next note.
    ///
    /// A text is purged by its stamp, so two copies whose clocks are behind must not both take the next number.
    private func noteStamp(of id: String) -> Int {
        let former = vault.records[id]?.fields.stamp(of: Fields.note)
        let stamp = stamp(after: former)
        guard stamp == Self.leastStamp(after: former) else { return stamp }
        return min(stamp, .max - (1 << 16)) + Int(vault.local.copy.stableHash % (1 << 16))
    }

    /// Stores the parameters that differ. A change of type stores them all, since the old type may have hidden some.
    private mutating func changeCodes(of id: String, from old: Generator, to new: Generator) {
        let isNewType = new.type != old.type

        if isNewType { edit(id, setting: Fields.type, to: new.type) }
        if isNewType || new.algorithm != old.algorithm {
            edit(id, setting: Fields.algorithm, to: new.algorithm.rawValue)
        }
        if isNewType || new.digits != old.digits { edit(id, setting: Fields.digits, to: new.digits) }
        if isNewType || new.offset != old.offset { edit(id, setting: Fields.offset, to: new.offset) }
        if let period = new.period, isNewType || period != old.period {
            edit(id, setting: Fields.period, to: period.seconds)
        }
    }
}
