import OneTimeCodes

/// What importing one backup did.
package struct FollowingReport: Equatable, Sendable {
    /// One thing that happened to an account. Each has the label that the account now has.
    package enum Change: Equatable, Sendable {
        case added(Account, isNumbered: Bool)
        case renamed(from: Label, to: Label)
        /// The backup has dropped this key, and given its label to another.
        case gaveUpLabel(Label, now: Label)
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
    /// Entries that give the same codes as another in the backup.
    package internal(set) var repeats: [Label] = []

    package var added: [Account] { changes.compactMap { if case .added(let account, _) = $0 { account } else { nil } } }
}
