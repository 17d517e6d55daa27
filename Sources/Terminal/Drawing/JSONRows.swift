import Game

// Scripts rely on these keys. Add to them, but never rename or remove one.

extension Account {
    package var json: [(String, JSON)] {
        [
            ("account", .string(label.text)), ("issuer", .string(label.issuer)), ("name", .string(label.name)),
            ("type", .string(generator.type)), ("algorithm", .string(generator.algorithm.rawValue)),
            ("digits", .integer(generator.digits)),
            paceMember,
            ("groups", JSON(groups)), ("alias", JSON(alias)), ("offset", .integer(generator.offset.wholeSeconds)),
            ("has_note", .bool(!note.isEmpty)), ("ssh", JSON(logins.map(\.text))), ("gets", .bool(isInGame)),
        ]
    }

    private var paceMember: (String, JSON) {
        switch generator.pace {
        case .timed(let period): ("period", .integer(period.seconds))
        case .counted(let counter): ("counter", .integer(counter))
        }
    }
}

extension Catalogue {
    /// The JSON members of a GET that is in the album.
    package func json(_ find: Find) -> [(String, JSON)] { members(of: find) + [("wild", .bool(find.isWild))] }

    /// The JSON members of a GET that is not in the album, or has only just been collected.
    package func json(_ find: Find, isNew: Bool) -> [(String, JSON)] { members(of: find) + [("new", .bool(isNew))] }

    private func members(of find: Find) -> [(String, JSON)] {
        json(account: find.account, code: find.code) + [("pattern", .string(find.pattern))]
    }

    /// The JSON members of an account's code.
    /// `code` is nil for HOTP, which has no times, and no `text` until it is asked for.
    package func json(_ entry: Entry, code: TimedCode?, text: String? = nil) -> [(String, JSON)] {
        json(account: entry.label.text, code: code, text: text) + [
            ("offset", .integer(entry.generator.offset.wholeSeconds))
        ]
    }

    private func json(account: String, code: TimedCode?, text: String? = nil) -> [(String, JSON)] {
        [
            ("account", .string(account)), ("code", JSON(text ?? code?.text)),
            ("start", JSON(code.map { TimeText.rfc3339($0.start) })),
            ("end", JSON(code.map { TimeText.rfc3339($0.end) })),
            ("patterns", JSON(byRarity.matching(code?.text ?? "").map(\.name))),
        ]
    }
}

extension Catalogue {
    package func json(_ pattern: Pattern) -> [(String, JSON)] {
        [
            ("pattern", .string(pattern.name)), ("type", .string(pattern.type.rawValue)),
            ("rarity", .string(pattern.rarity.rawValue)), ("count", .integer(pattern.count)),
            ("enabled", .bool(isEnabled(pattern))),
        ]
    }
}

extension CardSet {
    package func json(_ card: Card) -> [(String, JSON)] {
        [("pattern", .string(pattern.name)), ("card", .string(card.text)), ("held", .bool(self[card] != nil))]
    }
}

extension Album {
    package func json(_ badge: Badge) -> [(String, JSON)] {
        [("badge", .string(badge.name)), ("task", .string(badge.task)), ("held", .bool(badge.isEarned(by: self)))]
    }
}

extension Statistics.Count {
    package var json: [(String, JSON)] {
        [("pattern", .string(pattern.name)), ("observed", .integer(observed)), ("expected", .number(String(expected)))]
    }
}
