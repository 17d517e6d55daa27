import Basics
import JSONText
import OneTimeCodes
import Patterns
import VaultStore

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
        aliases = contents.entries.compactMap(\.account.alias?.harmless).filter(fits)
        groups = Set(contents.entries.flatMap(\.account.groups).map(\.harmless)).sorted().filter(fits)
        customPatterns = contents.catalogue.all.filter { $0.type == .custom }.map(\.name)
    }
}

extension Names: JSONRepresentable {
    /// Its members in JSON.
    private enum Key {
        static let accounts: Member<[String]> = .strings("accounts")
        static let removedAccounts: Member<[String]> = .strings("removed")
        static let aliases: Member<[String]> = .strings("aliases")
        static let groups: Member<[String]> = .strings("groups")
        static let customPatterns: Member<[String]> = .strings("patterns")
    }

    package init(json: JSON) {
        let record = Record(json: json)
        accounts = record?[Key.accounts] ?? []
        removedAccounts = record?[Key.removedAccounts] ?? []
        aliases = record?[Key.aliases] ?? []
        groups = record?[Key.groups] ?? []
        customPatterns = record?[Key.customPatterns] ?? []
    }

    package var json: JSON {
        var record = Record()
        record[Key.accounts] = accounts
        record[Key.removedAccounts] = removedAccounts
        record[Key.aliases] = aliases
        record[Key.groups] = groups
        record[Key.customPatterns] = customPatterns
        return record.json
    }
}
