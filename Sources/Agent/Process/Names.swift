import Vault

/// The words that completion can offer for one vault.
package struct Names: Equatable, Sendable {
    package var accounts: [String] = []
    package var removedAccounts: [String] = []
    package var aliases: [String] = []
    package var groups: [String] = []
    package var customPatterns: [String] = []

    package init() {}

    package init(_ contents: Contents) {
        // Completing fewer labels beats a message that the agent would refuse, schedule and all.
        var room = Request.sizeLimit / 3
        let fits = { (label: String) in
            room -= label.utf8.count + 40
            return room > 0
        }

        accounts = contents.entries.map(\.label.shown).filter(fits)
        removedAccounts = contents.removed.map(\.label.shown).filter(fits)
        aliases = contents.entries.compactMap(\.account.alias?.sanitized).filter(fits)
        groups = Set(contents.entries.flatMap(\.account.groups).map(\.sanitized)).sorted().filter(fits)
        customPatterns = contents.catalogue.all.filter { $0.type == .custom }.map(\.name)
    }

    /// Whether the word could be part of an account's name: of a label, an alias or a group, or an issuer's initials.
    package func hasMatch(for word: String) -> Bool {
        let names = [accounts, removedAccounts, aliases, groups].flatMap { $0 }
        return !AccountQuery(word).find(in: names, by: .list) { AccountQuery.Target(Label(parsing: $0)) }.isEmpty
    }
}

extension Names: Mapped {
    package static let empty: Names = Names()

    package mutating func map(with json: inout RecordMapping) {
        json.map(&accounts, .strings("accounts"))
        json.map(&removedAccounts, .strings("removed"))
        json.map(&aliases, .strings("aliases"))
        json.map(&groups, .strings("groups"))
        json.map(&customPatterns, .strings("patterns"))
    }
}
