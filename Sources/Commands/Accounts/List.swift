import CommandSyntax
import Drawing
import OneTimeCodes
import VaultStore

/// Lists the accounts that are not removed.
struct List: Command {
    static let about: About = About(
        "list", topic: .accounts, summary: "List the accounts, without codes",
        examples: ["list"], mistakes: ["ls": "list"])

    func run(_ call: Call) throws {
        let accounts = try call.openVault().contents.entries.map(\.account)

        if accounts.isEmpty { call.console.note(Advice.noAccounts) }
        call.list(accounts)
    }
}

extension Call {
    func list(_ accounts: [Account]) {
        guard !wantsJSON else { return accounts.map(\.json).forEach(console.print(json:)) }
        console.print(accounts: accounts)
    }
}
