import Accounts

/// What was done to the accounts between two states of a vault.
package struct AccountChanges: Sendable {
    /// One thing that was done to one account, which has the label given.
    package enum Change: Equatable, Sendable {
        case added(Label)
        case removed(Label)
        case restored(Label)
        case newKey(Label)
        case renamed(Label, from: Label)
        /// Any other change to the account, except an HOTP counter that has gone up.
        case edited(Label)
    }

    package private(set) var changes: [Change] = []
    /// Whether the accounts that both states have stand in another order.
    package let isReordered: Bool

    package init(from old: Contents, to new: Contents) {
        let before = Dictionary(old.entries.map { ($0.id, $0.account) }) { first, _ in first }
        let removedBefore = Set(old.removed.map(\.id))
        let accounts = new.accountsByRecord
        let rekeyed = Set(old.entries.compactMap { accounts[$0.id]?.id })
        let after = Set(new.entries.map(\.id))
        isReordered = old.entries.map(\.id).filter(after.contains) != new.entries.map(\.id).filter { before[$0] != nil }

        for entry in new.entries {
            guard let earlier = before[entry.id] else {
                let arrival: Change = removedBefore.contains(entry.id) ? .restored(entry.label) : .added(entry.label)
                changes.append(rekeyed.contains(entry.id) ? .newKey(entry.label) : arrival)
                continue
            }

            if earlier.label != entry.label { changes.append(.renamed(entry.label, from: earlier.label)) }
            if entry.account.isEdited(since: earlier) { changes.append(.edited(entry.label)) }
        }

        // One that came from another machine may have been removed before it was ever seen here.
        let gone = old.entries.filter { accounts[$0.id] == nil }
        let arrivedRemoved = new.removed.filter {
            $0.oldKeyOf == nil && before[$0.id] == nil && !removedBefore.contains($0.id)
        }
        changes += (gone + arrivedRemoved).map { .removed($0.label) }
    }
}

extension Account {
    fileprivate func isEdited(since old: Account) -> Bool {
        guard self != old else { return false }

        let hasOtherCodes = Origin(generator: generator) != Origin(generator: old.generator)
        let isSetBack = (generator.counter ?? 0) < (old.generator.counter ?? 0)
        return hasOtherCodes || isSetBack || generator.offset != old.generator.offset || alias != old.alias
            || note != old.note || groups != old.groups
    }
}
