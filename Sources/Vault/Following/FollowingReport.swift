import Accounts

/// What importing one backup did.
package struct FollowingReport: Equatable, Sendable {
    /// One thing that happened to an account. Each has the label that the account now has.
    package enum Change: Equatable, Sendable {
        case added(Account, isNumbered: Bool)
        case renamed(from: Label, to: Label)
        /// The backup has dropped this key, and given its label to an account that it had already.
        case gaveUpLabel(Label, now: Label)
        case newKey(Label)
        case regrouped(Label)
        case newNote(Label)
        case newParameters(Label)
        case counterMoved(Label, to: Int)
    }

    package internal(set) var changes: [Change] = []
    /// The accounts of the backup that were here already, as they were.
    package internal(set) var alreadyPresent: [Account] = []
    /// The entries that were skipped, because they have been removed or purged here.
    package internal(set) var skippedAsRemoved: [Label] = []
    /// The accounts of which the backup has an old key.
    package internal(set) var skippedAsOld: [Label] = []
    /// Entries that have the same key as another in the backup.
    package internal(set) var repeats: [Label] = []

    package var added: [Account] { changes.compactMap { if case .added(let account, _) = $0 { account } else { nil } } }

    /// Tells of accounts that have a new key, in place of the additions and numbering that led to it.
    mutating func noteNewKeys(from before: Contents, to after: Contents) {
        let accounts = after.accountsByRecord
        let replaced = before.entries.compactMap { old in
            accounts[old.id].flatMap { $0.generator.secret == old.generator.secret ? nil : (old: old, new: $0) }
        }
        guard !replaced.isEmpty else { return }

        let newKeys = Set(replaced.map { Origin(generator: $0.new.generator).keyID })
        let oldLabels = Set(replaced.map(\.old.label.text))
        changes.removeAll { change in
            switch change {
            case .added(let account, _): newKeys.contains(Origin(generator: account.generator).keyID)
            case .gaveUpLabel(let label, _): oldLabels.contains(label.text)
            default: false
            }
        }
        changes += replaced.map { .newKey($0.new.label) }
    }
}
