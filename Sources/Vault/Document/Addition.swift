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
    package var account: Account
    /// Whether the vault has gained an account.
    package var isNew: Bool { outcome != .alreadyPresent && outcome != .oldKey }
    /// The HOTP counter that the vault had for this key, if it had one.
    package let formerCounter: Int?
    /// The HOTP counter that the account came with.
    package let offeredCounter: Int?
}

/// What adding an account has to look up, kept up to date over a whole import so that its cost stays linear.
struct AdditionIndex {
    var names: NameSet
    /// The labels of the accounts that are not removed, by id.
    var presentLabels: [String: Label]
    var lastPosition: Int
    /// The counter of each HOTP key, by `AccountRecord.id(ofKey:)`.
    var countersByKey: [String: Counter] = [:]
    /// From the id that each account would get if it were added under today's label, to the id that it has.
    private let idsAfterRenaming: [String: String]
    /// The label of the account that each old key belongs to, by `Origin.keyID`.
    private let oldKeyOwners: [String: Label]

    init(_ contents: Contents, lastPosition: Int) {
        let renamings = (contents.removed + contents.entries).map { (AccountRecord.id(of: $0.account), $0.id) }

        names = NameSet(of: contents.entries.map(\.account))
        presentLabels = Dictionary(contents.entries.map { ($0.id, $0.label) }) { _, later in later }
        self.lastPosition = lastPosition
        idsAfterRenaming = Dictionary(renamings) { _, later in later }
        oldKeyOwners = contents.oldKeyOwners
    }

    /// The id for an offered account. An existing account is matched by both its original label and its current one.
    func id(for account: Account) -> String {
        let offered = AccountRecord.id(of: account)
        return presentLabels[offered] != nil ? offered : idsAfterRenaming[offered] ?? offered
    }

    /// The label of the account that used to have this one's key, or nil if that is no old key.
    func owner(ofOldKey account: Account) -> Label? {
        oldKeyOwners.isEmpty ? nil : oldKeyOwners[Origin(generator: account.generator).keyID]
    }

    func counter(ofKeyIn account: Account) -> Counter? {
        account.generator.counter == nil ? nil : countersByKey[AccountRecord.id(ofKey: account.generator)]
    }
}
