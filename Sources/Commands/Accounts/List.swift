import Drawing
import OneTimeCodes
import Text
import VaultStore

extension Command {
    static let list: Command = Command(
        name: "list", topic: .accounts, summary: "List the accounts, without codes", examples: ["list"]
    ) { call in
        let accounts = try call.session.unlocked().contents.entries.map(\.account)
        if accounts.isEmpty { call.console.note(Advice.noAccounts) }
        call.list(accounts)
    }
}

extension Call {
    func list(_ accounts: [Account]) {
        guard !wantsJSON else { return accounts.map(\.json).forEach(console.print(json:)) }
        let rows = accounts.enumerated().map { index, account -> [Styled] in
            let generator = account.generator
            let pace =
                switch generator.pace {
                case .timed(let period): "every \(period.seconds) s"
                case .counted(let counter): "counter \(counter)"
                }
            let details = [
                generator.kind == .steam ? "Steam" : generator.type.uppercased(), generator.algorithm.rawValue,
                generator.digits.counting(generator.kind == .steam ? "symbol" : "digit"), pace,
                account.groups.joined(separator: ", ").harmless,
            ]
            return [Styled(String(index + 1), .dim), display.badge(account.label), Styled(account.label.shown)]
                + details.map { Styled($0, .dim) }
        }
        let columns: [Table.Column] = [
            .number, .fixed.tight, .label.tight, .fixed.dropped(5), .fixed.dropped(2), .number.dropped(3),
            .fixed.dropped(4), .prose.dropped(1),
        ]
        console.print(lines: Table.lines(columns, rows, display: display))
    }
}
