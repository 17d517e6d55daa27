/// An account, with the id that it keeps through every rename.
package struct Entry: Equatable, Sendable {
    package let id: String
    package let account: Account

    package init(id: String, account: Account) {
        self.id = id
        self.account = account
    }

    package var label: Label { account.label }
    package var generator: Generator { account.generator }
}
