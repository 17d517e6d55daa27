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
