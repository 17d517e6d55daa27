import Basics
import OneTimeCodes

extension VaultEditor {
    /// The account as it stands, with the counter that its next code would use.
    package func account(_ id: String) throws(VaultError) -> Account {
        var record = try liveRecord(id)
        record.counter = latestCounter(sharingKeyWith: id)

        guard var account = record.account else { throw .accountGone }
        if let shown = contents.entries.first(where: { $0.id == id }) {
            account.label = shown.label
            account.alias = shown.account.alias
        }
        return account
    }

    /// Stores what differs in the parameters, offset, alias and groups, each by itself so that edits merge.
    ///
    /// The counter moves only if one is given.
    package mutating func change(_ id: String, to new: Account, counter: Int? = nil) throws(VaultError) {
        let old = try account(id)
        changeCodes(of: id, from: old.generator, to: new.generator)

        if new.alias != old.alias {
            pinNames()
            edit(id, setting: Fields.alias, to: new.alias ?? "")
        }

        for group in old.groups where !new.groups.contains(group) {
            edit(id, setting: Fields.membership(of: group), to: "")
        }
        for group in new.groups where !old.groups.contains(group) {
            edit(id, setting: Fields.membership(of: group), to: group)
        }

        if let counter { setCounter(of: id, to: counter) }
    }

    /// The text that it replaces becomes an earlier one. An empty text clears the note.
    package mutating func setNote(of id: String, to text: String) throws(VaultError) {
        let fields = try liveRecord(id).fields
        guard text != fields[Fields.note] ?? "" else { return }

        edit(id)
        let stamp = noteStamp(of: id)
        vault.records[id]?.fields.setNote(text, stamp: stamp)
    }

    /// Erases the note and its earlier texts for good, in any removed twin too.
    package mutating func purgeNotes(of id: String) throws(VaultError) {
        _ = try liveRecord(id)
        edit(id)

        for twin in sharingKey(with: id) where twin == id || vault.records[twin]?.isRemoved == true {
            let stamp = noteStamp(of: twin)
            vault.records[twin]?.fields.purgeNotes(stamp: stamp)
        }
    }

    /// A text is purged by its stamp, so two copies whose clocks are behind must not both take the next number.
    private func noteStamp(of id: String) -> Int {
        let former = vault.records[id]?.fields.stamp(of: Fields.note)
        let stamp = stamp(after: former)
        guard stamp == Self.leastStamp(after: former) else { return stamp }
        return min(stamp, .max - (1 << 16)) + Int(vault.local.copy.stableHash % (1 << 16))
    }

    /// A change of type stores every parameter, since the old type may have hidden some.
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
