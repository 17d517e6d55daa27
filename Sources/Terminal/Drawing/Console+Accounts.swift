import Game

extension Console {
    /// The table that `list` shows. Its width goes to what tells accounts apart.
    package func print(accounts: [Account], positions: [Int]) {
        let columns: [Table.Column] = [
            .number, .fixed.tight, .label.tight, .fixed.dropped(4), .prose.dropped(3), .prose.dropped(2),
            .fixed.dropped(1),
        ]
        let rows = zip(positions, accounts).map { position, account in
            [
                Styled(String(position), .dim), display.badge(account.label), Styled(account.label.shown),
                Styled(account.alias?.sanitized ?? "", .bold), Styled(account.groups.joined(separator: ", ").sanitized),
                Styled(account.generator.peculiarities.joined(separator: ", "), .dim),
                Styled(account.note.isEmpty ? "" : "note", .dim),
            ]
        }

        print(lines: Table.lines(columns, rows, display: display))
    }

    /// The line that answers a name typed in the shell. `outcome` says where the code went.
    package func print(code: String, of account: Account, outcome: String) {
        let offset = account.generator.offsetMark.map { Styled(" (\($0))", .caution) } ?? ""
        let row = [
            display.badge(account.label), Styled(account.label.shown) + offset, display.code(code),
            Styled(outcome, .good),
        ]
        print(lines: Table.lines([.fixed.dropped(1), .label.tight, .fixed, .fixed], [row], display: display))
    }

    /// The page that `show` shows. `finds` are oldest first.
    package func print(account: Account, finds: [Find], now: Moment) {
        let latest = finds.last.map {
            "; the latest is \($0.code.text), \($0.pattern), on \(TimeText.date($0.code.start, now: now))"
        }
        let codes = RecoveryCodes(in: account.note)
        let extras = [
            AccountProperty(
                name: "note", value: account.note.isEmpty ? "none" : advice("yes; `checkem note` prints it")),
            AccountProperty(
                name: "recovery codes",
                value: codes.unused.count + codes.used.count == 0
                    ? nil : "\(codes.unused.count) unused of \(codes.unused.count + codes.used.count)"),
            AccountProperty(
                name: "GETs", value: finds.isEmpty ? "none collected" : finds.count.grouped + (latest ?? "")),
        ]

        let rows = (account.properties + extras).compactMap { property in
            property.value.map { [Styled(property.name, .dim), Styled($0)] }
        }
        print(" " + display.badge(account.label) + " " + Styled(account.label.shown, .bold))
        print(lines: Table.lines([.fixed, .prose], rows, display: display))
    }
}

/// One thing that can be said of an account.
package struct AccountProperty {
    package let name: String
    /// The value, safe to print, or nil where the account has no such property.
    package let value: String?
    /// The word for having no value.
    package var unset: String = "none"
}

extension Account {
    /// What stands beside the account's label in a list to choose from: its alias, its groups, and anything unusual.
    package var remarks: String {
        let parts = [alias ?? "", groups.joined(separator: ", "), generator.peculiarities.joined(separator: ", ")]
        return parts.filter { !$0.isEmpty }.joined(separator: "  ").sanitized
    }

    /// All that `edit` can change, in one order for every account.
    package var properties: [AccountProperty] {
        [
            AccountProperty(name: "type", value: generator.typeName),
            AccountProperty(name: "algorithm", value: generator.algorithm.rawValue),
            AccountProperty(name: "digits", value: String(generator.digits)),
            AccountProperty(name: "period", value: generator.period.map { "\($0.seconds) s" }),
            AccountProperty(name: "counter", value: generator.counter.map(String.init)),
            AccountProperty(
                name: "offset", value: generator.offset == .zero ? nil : DurationText.signed(generator.offset)),
            AccountProperty(name: "groups", value: groups.joined(separator: ", ").nonEmpty?.sanitized),
            AccountProperty(name: "alias", value: alias?.sanitized),
            AccountProperty(name: "game", value: isInGame ? nil : "off", unset: "on"),
            AccountProperty(name: "ssh", value: logins.map(\.text).joined(separator: ", ").nonEmpty),
        ]
    }
}

extension Generator {
    /// The time offset as text, such as "offset -2m", or nil if there is none.
    package var offsetMark: String? { offset == .zero ? nil : "offset " + DurationText.signed(offset) }

    fileprivate var typeName: String {
        switch kind {
        case .totp: "TOTP"
        case .hotp: "HOTP"
        case .steam: "Steam"
        }
    }

    /// The parameters that differ from what nearly every site uses.
    fileprivate var peculiarities: [String] {
        let pace: String? =
            switch kind {
            case .totp(let period): period == .usual ? nil : "every \(period.seconds) s"
            case .hotp(let counter): "HOTP counter \(counter)"
            case .steam: "Steam"
            }
        let length = digits == 6 || kind == .steam ? nil : "\(digits) digits"
        return [pace, algorithm == .sha1 ? nil : algorithm.rawValue, length, offsetMark].compactMap { $0 }
    }
}
