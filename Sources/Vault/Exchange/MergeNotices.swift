import Accounts
import Support

/// Tells the user of everything in this vault that a merge has replaced or taken away. Additions are not reported.
///
/// It compares the vault before and after, so each thing is told once, and it need not know who changed what.
struct MergeNotices {
    /// The kinds of change, in the order that they are reported.
    private enum Kind: CaseIterable {
        case otherKey, otherCodes, purged, removed, united, returned, renamed, alias, note, notesPurged, groups
        case order, setting
    }

    private let before: Vault
    private let after: Vault
    /// The accounts and settings that each kind has happened to, in words.
    private var subjects: [Kind: [String]] = [:]

    static func between(_ before: Vault, and after: Vault) -> [Failure] {
        guard before.records != after.records || before.settings != after.settings else { return [] }

        var notices = MergeNotices(before: before, after: after)
        notices.compare(Contents(before), with: Contents(after))
        return Kind.allCases.compactMap { kind in
            notices.subjects[kind].map { notice(of: kind, about: $0.joined(separator: ", ").sanitized) }
        }
    }

    private mutating func compare(_ old: Contents, with new: Contents) {
        let present = Dictionary(new.entries.map { ($0.id, $0.account) }) { first, _ in first }
        let codesInUse = Lazy { Set(new.entries.map { AccountRecord.id(of: $0.account) }) }

        for entry in old.entries {
            if let account = present[entry.id] {
                compare(entry, with: account)
            } else if after.records[entry.id]?.origin == nil {
                add(.purged, entry.label.text)
            } else if new.account(withKey: entry.id).map({ $0.generator.secret != entry.generator.secret }) != true {
                let stored = after.records[entry.id]?.account ?? entry.account
                let alias = entry.account.alias.map { " (alias \($0))" } ?? ""
                add(
                    codesInUse.value.contains(AccountRecord.id(of: stored)) ? .united : .removed,
                    entry.label.text + alias)
            }
        }

        for entry in old.removed where after.records[entry.id]?.origin == nil { add(.purged, entry.label.text) }
        for entry in new.entries where before.records[entry.id]?.isRemoved == true { add(.returned, entry.label.text) }
        for entry in new.removed where before.records[entry.id]?.isPurged == true {
            add(.returned, entry.label.text + " (as removed)")
        }

        // A new key has a notice of its own, which stays due until it has been given.
        let replaced = Set(new.untoldKeyChanges.map(\.id))
        compareKeys(named: old.entries, with: new.entries.filter { !replaced.contains($0.id) })
        if AccountChanges(from: old, to: new).isReordered { subjects[.order] = [] }
        for (key, register) in before.settings.sorted(by: { $0.key < $1.key })
        where after.settings[key]?.value != register.value {
            add(.setting, key.cut(at: ".")?.after ?? key)
        }
    }

    private mutating func compare(_ entry: Entry, with new: Account) {
        guard let was = before.records[entry.id], let now = after.records[entry.id] else { return }
        let old = entry.account
        let label = new.label.text

        if old.label != new.label { add(.renamed, "\(old.label.text) to \(label)") }
        if old.alias != new.alias, was.fields.stamp(of: Fields.alias) != nil {
            add(.alias, "\(label) from \(old.alias ?? "none") to \(new.alias ?? "none")")
        }
        guard was != now else { return }

        if old.note != new.note, was.fields.stamp(of: Fields.note) != nil { add(.note, label) }
        if !now.fields.purgedNoteStamps.isSubset(of: was.fields.purgedNoteStamps) { add(.notesPurged, label) }

        let hasOtherParameters = Origin(generator: old.generator) != Origin(generator: new.generator)
        if hasOtherParameters || old.generator.offset != new.generator.offset || was.counter.setAt != now.counter.setAt
        {
            add(.otherCodes, label)
        }

        for group in old.groups where !new.groups.contains(group) { add(.groups, "\(label) left \(group)") }
        for group in new.groups
        where !old.groups.contains(group) && was.fields.stamp(of: Fields.membership(of: group)) != nil {
            add(.groups, "\(label) is back in \(group)")
        }
    }

    private mutating func compareKeys(named old: [Entry], with new: [Entry]) {
        let secrets = Dictionary(old.flatMap { entry in entry.names.map { ($0.folded, entry.generator.secret) } }) {
            $1
        }

        for entry in new {
            for name in entry.names where secrets[name.folded].map({ $0 != entry.generator.secret }) == true {
                add(.otherKey, name)
            }
        }
    }

    private mutating func add(_ kind: Kind, _ subject: String) { subjects[kind, default: []].append(subject) }

    private static func notice(of kind: Kind, about list: String) -> Failure {
        switch kind {
        case .otherKey:
            Failure(
                "after a sync, another key's codes are given for \(list)",
                remedy: "if the site refuses them, find the other account with `checkem list` or `checkem restore`")
        case .otherCodes:
            Failure(
                "another machine changed the parameters, offset or counter of \(list)",
                remedy: "`checkem show` gives them, and `checkem edit` changes them back")
        case .purged:
            Failure("another machine purged \(list)")
        case .removed:
            Failure("another machine removed \(list)", remedy: "`checkem restore` can bring an account back")
        case .united:
            Failure("another machine had its own copy of \(list), and the two are now one, with both notes")
        case .returned:
            Failure(
                "another machine restored or changed \(list), which undoes the removal or purge",
                remedy: "to be rid of an account, remove it again")
        case .renamed:
            Failure("a sync renamed \(list)")
        case .alias:
            Failure("a sync changed the alias of \(list)")
        case .note:
            Failure(
                "another machine replaced the note of \(list)",
                remedy: "`checkem note ACCOUNT --earlier` prints the former text, unless it was purged")
        case .notesPurged:
            Failure("another machine purged the earlier notes of \(list)")
        case .groups:
            Failure("another machine changed groups: \(list)")
        case .order:
            Failure("another machine changed the order of the accounts")
        case .setting:
            Failure("another machine changed these settings: \(list)", remedy: "`checkem settings` shows them")
        }
    }
}

extension Entry {
    /// The words that find this account and no other.
    fileprivate var names: [String] { [label.text] + [account.alias].compactMap { $0 } }
}
