import Drawing
import OneTimeCodes
import VaultStore

extension Command {
    static let list: Command = Command(
        name: "list", topic: .accounts, summary: "List the accounts, without codes", examples: ["list"]
    ) { call in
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
