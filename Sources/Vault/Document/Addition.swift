import Accounts

/// What became of an account that was offered to the vault.
package struct Addition: Equatable, Sendable {
    /// Whether the account was added, restored or already there.
    package enum Outcome: Equatable, Sendable {
        case added
        /// Added under a numbered label, because another account has the one that it came with.
        case addedUnderNewLabel
        case restored
        case alreadyPresent
        /// Left out, because a newer key has replaced it.
        case oldKey
    }

    package let outcome: Outcome
    /// The account as the vault now has it.
    package let account: Account
    /// Whether the vault has gained an account.
    package var isNew: Bool { outcome != .alreadyPresent && outcome != .oldKey }
    /// The HOTP counter that the vault had for this key, if it had one.
    package let formerCounter: Int?
    /// The HOTP counter that the account came with.
    package let offeredCounter: Int?
}
