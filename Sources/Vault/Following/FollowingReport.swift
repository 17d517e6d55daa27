import Accounts

/// What importing one backup did.
package struct FollowingReport: Equatable, Sendable {
    package internal(set) var changes: [Difference.Change] = []
    package internal(set) var added: [Account] = []
    /// The accounts of the backup that were here already, as they were.
    package internal(set) var alreadyPresent: [Account] = []
    /// The entries that were skipped, because they have been removed or purged here.
    package internal(set) var skippedAsRemoved: [Label] = []
    /// The accounts of which the backup has an old key.
    package internal(set) var skippedAsOld: [Label] = []
    /// Entries that have the same key as another in the backup.
    package internal(set) var repeats: [Label] = []
}
