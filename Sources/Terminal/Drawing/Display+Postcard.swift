import Game

extension Display {
    private static let squaresAcross: Int = 10

    /// The lines that `share` prints. Only a spent GET can be named as the rarest.
    ///
    /// A square stands for a tenth of a row and never for one card, since a card just collected is a code still valid.
    package func postcard(of album: Album, at now: Moment) -> [String] {
        let sets = album.sets.builtIn
        let rows = PatternType.builtIn.map { type in (type, sets.filter { $0.pattern.type == type }, type.rawValue) }
        let calendar = (PatternType.calendar, [album.calendar], "calendar, " + album.calendar.heldCount.counting("day"))
        let bars = (rows + (album.catalogue.playsCalendar ? [calendar] : [])).filter { $0.1.heldCount > 0 }.map {
            type, sets, name in
            let count = Self.cellsFilled(by: sets.heldCount, of: sets.cardCount, width: Self.squaresAcross)
            return String(repeating: isUnicode ? type.square : "#", count: count) + " " + name
        }

        let spent = Album(finds: album.finds.filter { now >= $0.code.span.spentAt }, catalogue: album.catalogue)
        let rarest = Records(spent).rarest.map { "Rarest: \($0.pattern.name), \($0.pattern.odds)" }
        let feats = [(sets.finishedCount, "complete pattern"), (album.badges.count, "badge")].filter { $0.0 > 0 }
        return ["checkem: \(sets.heldCount) of \(sets.cardCount) cards"] + bars
            + [rarest, feats.map { $0.counting($1) }.joined(separator: ", ").nonEmpty].compactMap { $0 }
    }

    /// The lines that `share --last` prints.
    package func postcard(of find: Find, as pattern: Pattern) -> [String] {
        let mark = isUnicode ? [Rarity.ultraRare: "💎 ", .rare: "✨ ", .common: "🎲 "][pattern.rarity] ?? "" : ""
        return ["\(mark)\(find.lastSixDigits): \(pattern.name) GET, \(pattern.odds)", "\(pattern.cheer) (checkem)"]
    }
}

extension PatternType {
    fileprivate var square: String {
        switch self {
        case .repetitions: "🟦"
        case .sequences: "🟩"
        case .round: "🟨"
        case .maths: "🟧"
        case .physics, .custom: "🟪"
        case .calendar: "🟥"
        }
    }
}
