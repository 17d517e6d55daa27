import Drawing
import OneTimeCodes
import VaultStore

extension Command {
    static let restore: Command = Command(
        name: "restore", topic: .accounts, summary: "Bring back a removed account",
        details: "With no account, it lists those that can come back.",
        arguments: [Argument("ACCOUNT", .optional, suggesting: .removedAccount)],
        examples: ["restore", "restore github"]
    ) { call in
        let vault = try call.openVault()
        guard let query = call.arguments.first else {
            if vault.contents.removed.isEmpty { call.console.note("There are no removed accounts.") }
            return call.list(vault.contents.removed.map(\.account))
        }
        let entry = try vault.contents.removed.account(query, kind: "removed account")
        call.console.note("Restored \(try vault.update { try $0.restore(entry.id) }.shown).")
    }
}
