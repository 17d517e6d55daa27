import AccountMatching
import CommandSyntax
import Drawing
import OneTimeCodes
import VaultAccess
import VaultStore

/// Lists the accounts that are not removed.
struct List: Command {
    static let about: About = About(
        "list", topic: .accounts, summary: "List the accounts, without codes",
        details: """
            With words, it lists each account whose label, alias or groups hold them all. Parameters are shown only \
            where they are not the usual TOTP, SHA1, 6 digits and 30 seconds.
            """,
        examples: ["list", "list aws prod", "list --group work"], mistakes: ["ls": "list"])

    @Argument("WORD", suggesting: .account) private var words: [String]
    @Option(repeating: .onlyGroup) private var groups: [String]

    func run(_ call: Call) throws {
        let entries = try call.vault.open().contents.entries
        let inGroups = entries.map(\.account).enumerated().filter { $0.element.isIn(anyOf: groups) }
        let listed = AccountQuery(words.joined(separator: " ")).find(in: inGroups, by: .list) {
            AccountQuery.Target($0.element)
        }

        if listed.isEmpty { call.console.note(entries.isEmpty ? Advice.noAccounts : "No account matches.") }
        Self.print(listed.map(\.element), positions: listed.map { $0.offset + 1 }, call: call)
    }

    /// Without `positions`, they are numbered from 1.
    static func print(_ accounts: [Account], positions: [Int]? = nil, call: Call) {
        guard !call.wantsJSON else { return accounts.map(\.json).forEach(call.console.print(json:)) }
        call.console.print(accounts: accounts, positions: positions ?? accounts.indices.map { $0 + 1 })
    }
}
