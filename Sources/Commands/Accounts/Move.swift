import Drawing
import OneTimeCodes
import VaultStore

extension Command {
    static let move: Command = Command(
        name: "move", topic: .accounts, summary: "Change an account's place in the order",
        details: "1 is the top. A position past the end means last.",
        arguments: [Argument("ACCOUNT", suggesting: .account), Argument("POSITION")], examples: ["move fastmail 1"]
    ) { call in
        let position = try Call.number(call.arguments[1], called: "POSITION", in: 1...Int.max)
        let vault = try call.openVault()
        let entry = try vault.contents.entries.account(call.arguments[0])
        try vault.update { try $0.move(entry.id, to: position - 1) }
        let count = vault.contents.entries.count
        call.console.note("\(entry.label.shown) is now number \(min(position, count)) of \(count).")
    }
}
