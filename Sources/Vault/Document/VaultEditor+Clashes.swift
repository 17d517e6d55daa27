/// Conflict resolution after a merge. Every copy resolves conflicts in the same way.
extension VaultEditor {
    /// How an account that one copy had removed comes to be present, the stronger claim to its name first.
    private enum Return: Comparable {
        case restored
        /// The other copy changed it without knowing of the removal.
        case editedMeanwhile
    }

    /// Merges duplicate accounts into the one with the lowest id, looking only at the keys of the `changed` records.
    ///
    /// The same key can reach the same label by a rename on one copy and an add on another.
    mutating func mergeDuplicates(of changed: [AccountRecord]) {
        guard !changed.isEmpty else { return }
        let hints = Set(changed.map(\.origin?.keyHint))
        let accounts = unremovedRecords { hints.contains($0.origin?.keyHint) }

        for namesakes in Dictionary(grouping: accounts, by: \.account.label.text.folded).values
        where namesakes.count > 1 {
            for twins in Dictionary(grouping: namesakes, by: { AccountRecord.id(of: $0.account) }).values {
                let ids = twins.map(\.id).sorted()
                for twin in ids.dropFirst() { absorb(twin, into: ids[0]) }
            }
        }
    }

    /// Numbers the label and alias of an account that has come back, if another has taken them since its removal.
    ///
    /// When a site is set up again, the old key is dead, and must not get its label back from the new one.
    mutating func nameReturningAccounts(from ours: [String: AccountRecord], and theirs: [String: AccountRecord]) {
        var returns: [String: Return] = [:]
        for id in theirs.keys where vault.records[id]?.isRemoved == false && !shown.isOldKey(id) {
            for (remover, keeper) in [(ours, theirs), (theirs, ours)] {
                guard let record = remover[id], record.isRemoved else { continue }
                returns[id] = keeper[id]?.removed.covers(record.removed) == true ? .restored : .editedMeanwhile
            }
        }
        guard !returns.isEmpty else { return }

        var names = NameSet(
            of: unremovedRecords().filter { returns[$0.id] == nil && !shown.isOldKey($0.id) }.map(\.account))
        for (id, _) in returns.sorted(by: { ($0.value, $0.key) < ($1.value, $1.key) }) {
            if let account = vault.records[id]?.account { pinNames(of: id, as: names.takeNames(of: account)) }
        }
    }

    /// The accounts and old keys that are not removed, with their stored names, which may clash.
    private func unremovedRecords(where isWanted: (AccountRecord) -> Bool = { _ in true }) -> [(
        id: String, account: Account
    )] {
        vault.records.compactMap { id, record in
            !isWanted(record) || record.isRemoved ? nil : record.account.map { (id, $0) }
        }
    }

    /// Removes a duplicate account, after copying what only it had to the account that stays.
    private mutating func absorb(_ twinID: String, into id: String) {
        guard let twin = vault.records[twinID], let theirs = twin.account, let ours = vault.records[id]?.account,
            var fields = vault.records[id]?.fields
        else { return }

        fields.adoptNotes(of: twin.fields)
        // What is known of the twin's key, such as that it has been replaced, has to hold for this record too.
        if !twin.fields.linkedIDs.isEmpty || twin.fields[Fields.labelInSnapshot] != nil { fields.link(to: twinID) }
        if ours.alias == nil, let alias = theirs.alias { fields.setWeakly(Fields.alias, to: alias) }
        if ours.generator.offset == .zero, theirs.generator.offset != .zero {
            fields.setWeakly(Fields.offset, to: theirs.generator.offset)
        }
        for group in theirs.groups where !ours.groups.contains(where: { $0.folded == group.folded }) {
            fields.setWeakly(Fields.membership(of: group), to: group)
        }

        for login in theirs.logins { fields.setWeakly(Fields.link(of: login), to: true) }

        vault.records[id]?.fields = fields
        advanceCounter(of: id, to: twin.counter)
        vault.records[twinID]?.removed = twin.edits
    }
}
