import OneTimeCodes
import Text

extension Console {
    /// The table that `list` shows.
    package func print(accounts: [Account]) {
        let columns: [Table.Column] = [
            .number, .fixed.tight, .label.tight, .fixed.dropped(5), .fixed.dropped(2), .number.dropped(3),
            .fixed.dropped(4), .prose.dropped(1),
        ]
        let rows = accounts.enumerated().map { index, account in
            [Styled(String(index + 1), .dim), display.badge(account.label), Styled(account.label.shown)]
                + account.details.map { Styled($0, .dim) }
        }

        print(lines: Table.lines(columns, rows, display: display))
    }
}

extension Account {
    fileprivate var details: [String] {
        let (kind, unit) =
            switch generator.kind {
            case .totp: ("TOTP", "digit")
            case .hotp: ("HOTP", "digit")
            case .steam: ("Steam", "symbol")
            }
        let pace =
            switch generator.pace {
            case .timed(let period): "every \(period.seconds) s"
            case .counted(let counter): "counter \(counter)"
            }

        return [
            kind, generator.algorithm.rawValue, generator.digits.counting(unit), pace,
            groups.joined(separator: ", ").harmless,
        ]
    }
}
