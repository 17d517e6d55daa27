/// An account, with the id that it keeps until it gets a new key.
package final class Entry: Sendable {
    package let id: String
    package let account: Account
    /// When the account was added to the vault.
    package let added: Moment
    /// For an old key, the id of the account's present one.
    package let oldKeyOf: String?

    package init(id: String, account: Account, added: Moment = .epoch, oldKeyOf: String? = nil) {
        self.oldKeyOf = oldKeyOf
        self.id = id
        self.account = account
        self.added = added
    }

    package var label: Label { account.label }
    package var generator: Generator { account.generator }
    package var canGet: Bool { account.isInGame && generator.canGet }
}

extension Entry: Equatable {
    package static func == (left: Entry, right: Entry) -> Bool {
        (left.id, left.account, left.added, left.oldKeyOf) == (right.id, right.account, right.added, right.oldKeyOf)
    }
}
