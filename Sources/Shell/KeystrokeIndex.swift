import Agent
import Game
import Vault

/// What the shell needs of the vault at every key press.
/// It is worked out once for each revision, and empty while locked.
struct KeystrokeIndex {
    let revision: String?
    let accounts: AccountIndex
    let removedAccounts: AccountIndex
    let names: Names
    private let contents: Contents?
    private var flagged: FlaggedGets?

    init(_ vault: (any UnlockedVault)?) {
        contents = vault?.contents
        revision = vault?.revision
        accounts = AccountIndex(contents?.entries ?? [])
        removedAccounts = AccountIndex(contents?.removed ?? [])
        names = contents.map(Names.init) ?? Names()
    }

    /// The flagged GETs at `now`.
    /// They are searched for again only once their span has ended, or the clock has been set back.
    mutating func flaggedGets(at now: Moment) -> FlaggedGets? {
        if flagged?.span.contains(now) != true { flagged = try? contents?.flaggedGets(at: now) }
        return flagged
    }
}
