import Basics

/// An account, with the id that it keeps through every rename.
package struct Entry: Equatable, Sendable {
    package let id: String
    package let account: Account
    /// When the account was added to the vault.
    package let added: Moment

    package init(id: String, account: Account, added: Moment = .epoch) {
        self.id = id
        self.account = account
        self.added = added
    }

    package var label: Label { account.label }
    package var generator: Generator { account.generator }
}
