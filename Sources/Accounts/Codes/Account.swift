/// One sign-in: what it is called, how its codes are made, and what the user keeps with it.
package struct Account: Equatable, Sendable {
    /// The most accounts that adding may bring a vault to. A vault that has more, by merging, still opens.
    package static let mostInVault: Int = 10_000

    package var label: Label
    package var generator: Generator
    package var note: String
    package var groups: [String]
    /// The user's short name for the account, which a look-up matches before any label.
    package var alias: String?
    /// The SSH logins that get this account's code with no key pressed.
    package var logins: [Login] = []
    /// Whether the user lets its codes be GETs.
    package var isInGame: Bool = true
    /// URI parameters that mean nothing to checkem, kept for the next app.
    package var otherParameters: [String: String]

    package init(
        label: Label, generator: Generator, note: String = "", groups: [String] = [],
        otherParameters: [String: String] = [:]
    ) {
        self.label = label
        self.generator = generator
        self.note = note
        self.groups = groups
        self.otherParameters = otherParameters
    }
}
