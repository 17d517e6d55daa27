import AccountMatching
import PromptAgent
import VaultStore

/// What the shell needs of the vault at every key press. It is worked out once for each revision, and empty while locked.
struct VaultView {
    let revision: String?
    let accounts: AccountIndex
    let removedAccounts: AccountIndex
    let names: Names

    init(_ vault: (any UnlockedVault)?) {
        let contents = vault?.contents
        revision = vault?.revision
        accounts = AccountIndex(contents?.entries ?? [])
        removedAccounts = AccountIndex(contents?.removed ?? [])
        names = contents.map(Names.init) ?? Names()
    }
}
