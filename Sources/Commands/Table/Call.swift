import Session
import Support
import Terminal

/// What a command runs with. It is plain data.
struct Call {
    let host: Host
    let console: Console
    let vault: VaultAccess
    let wantsJSON: Bool
    /// The moment that Enter was pressed, before any wait for a passphrase.
    let enteredAt: Moment

    init(vault: VaultAccess, wantsJSON: Bool, enteredAt: Moment) {
        host = vault.host
        console = vault.console
        self.vault = vault
        self.wantsJSON = wantsJSON
        self.enteredAt = enteredAt
    }
}
