/// What has changed between two states of a vault. Syncing, following and the list of backups each word it their way.
package struct Difference: Equatable, Sendable {
    /// The kinds of change, the most important first.
    package enum Kind: CaseIterable, Sendable {
        /// A label or alias now finds another account than it did.
        case otherAccount
        case newKey, otherCodes, purged, removed
        /// The account had a duplicate, and that has taken its place.
        case united
        case restored, renamed, alias, note, notesPurged, recoveryCode, groups, links, game, added, counter, order,
            setting
    }

    /// One thing that has happened.
    package struct Change: Equatable, Sendable {
        package let kind: Kind
        /// What it has happened to, as in "Fern:ada" or "Fern:ada to Moss:bo". It is safe to print.
        package let subject: String
        /// Whether it has replaced or taken away something that was there.
        let isOverwrite: Bool
    }

    package private(set) var changes: [Change] = []

    package init(from old: Contents, to new: Contents) { self.init(from: old.vault, to: new.vault) }

    init(from before: Vault, to after: Vault) {
        for (key, register) in before.settings.sorted(by: { $0.key < $1.key })
        where after.settings[key]?.value != register.value {
            add(.setting, key.cut(at: ".")?.after ?? key)
        }
        guard before.records != after.records else { return }

        let old = before.shown
        let new = after.shown
        let accounts = new.accountsByRecord
        let identities = Lazy { Set(new.entries.map { AccountRecord.id(of: $0.account) }) }
        for entry in old.entries {
            guard let present = accounts[entry.id] else {
                noteLoss(of: entry, in: after, identities: identities)
                continue
            }
            if present.generator.secret != entry.generator.secret { add(.newKey, present.label.text) }
            compare(entry, with: present, from: before, to: after)
        }
        for entry in old.removed where after.records[entry.id]?.origin == nil { add(.purged, entry.label.text) }

        let kept = Set(old.entries.compactMap { accounts[$0.id]?.id })
        for entry in new.entries where !kept.contains(entry.id) {
            let isBack = before.records[entry.id]?.isRemoved == true
            add(isBack ? .restored : .added, entry.label.text, isOverwrite: isBack)
        }
        for entry in new.removed where entry.oldKeyOf == nil || before.records[entry.id]?.isPurged == true {
            if before.records[entry.id]?.isPurged == true { add(.restored, entry.label.text + " (as removed)") }
            // One that came from another machine may have been removed before it was ever seen here.
            if before.records[entry.id] == nil { add(.removed, entry.label.text, isOverwrite: false) }
        }

        compareNames(of: old.entries, with: new.entries, succeededBy: accounts)
        if old.entries.compactMap({ accounts[$0.id]?.id }) != new.entries.map(\.id).filter(kept.contains) {
            add(.order, "the accounts")
        }
    }

    private mutating func noteLoss(of entry: Entry, in after: Vault, identities: Lazy<Set<String>>) {
        guard let stored = after.records[entry.id]?.account else { return add(.purged, entry.label.text) }
        let hasTwin = identities.value.contains(AccountRecord.id(of: stored))
        add(hasTwin ? .united : .removed, entry.label.text + (entry.account.alias.map { " (alias \($0))" } ?? ""))
    }

    private mutating func compare(_ entry: Entry, with present: Entry, from before: Vault, to after: Vault) {
        guard let was = before.records[entry.id], let now = after.records[present.id] else { return }
        let old = entry.account
        let new = present.account
        let label = new.label.text
        if old.label != new.label { add(.renamed, "\(old.label.text) to \(label)") }
        if old.alias != new.alias {
            let subject = "\(label) from \(old.alias ?? "none") to \(new.alias ?? "none")"
            add(.alias, subject, isOverwrite: was.fields.stamp(of: Fields.alias) != nil)
        }
        for login in old.logins where !new.logins.contains(login) { add(.links, "\(login.text) left \(label)") }
        for login in new.logins where !old.logins.contains(login) {
            add(.links, "\(login.text) is linked to \(label)", isOverwrite: false)
        }
        guard was != now else { return }

        if was.fields[Fields.note] ?? "" != now.fields[Fields.note] ?? "" {
            add(.note, label, isOverwrite: was.fields.stamp(of: Fields.note) != nil)
        } else if old.note != new.note {
            add(.recoveryCode, label, isOverwrite: false)
        }
        if old.isInGame != new.isInGame {
            add(
                .game, "\(new.isInGame ? "on" : "off") for \(label)",
                isOverwrite: was.fields.stamp(of: Fields.isInGame) != nil)
        }
        if !now.fields.purgedNoteStamps.isSubset(of: was.fields.purgedNoteStamps) { add(.notesPurged, label) }
        for group in old.groups where !new.groups.contains(group) { add(.groups, "\(label) left \(group)") }
        for group in new.groups where !old.groups.contains(group) {
            let hadLeft = was.fields.stamp(of: Fields.membership(of: group)) != nil
            add(.groups, "\(label) is \(hadLeft ? "back " : "")in \(group)", isOverwrite: hadLeft)
        }
        guard old.generator.secret == new.generator.secret else { return }

        let hasOtherParameters = Origin(generator: old.generator) != Origin(generator: new.generator)
        if hasOtherParameters || old.generator.offset != new.generator.offset || was.counter.setAt != now.counter.setAt
        {
            add(.otherCodes, label)
        } else if let counter = new.generator.counter, counter != old.generator.counter {
            add(.counter, "\(label) to \(counter)", isOverwrite: false)
        }
    }

    private mutating func compareNames(of old: [Entry], with new: [Entry], succeededBy accounts: [String: Entry]) {
        let holders = Dictionary(old.flatMap { entry in entry.names.map { ($0.folded, accounts[entry.id] ?? entry) } })
        { $1 }
        for entry in new {
            for name in entry.names
            where holders[name.folded].map({ $0.generator.secret != entry.generator.secret }) == true {
                add(.otherAccount, name)
            }
        }
    }

    private mutating func add(_ kind: Kind, _ subject: String, isOverwrite: Bool = true) {
        changes.append(Change(kind: kind, subject: subject.sanitized, isOverwrite: isOverwrite))
    }
}

extension Entry {
    /// The words that find this account and no other.
    fileprivate var names: [String] { [label.text] + [account.alias].compactMap { $0 } }
}
