import Game

extension Display {
    private static let squaresAcross: Int = 10

    /// The lines that `share` prints.
    ///
    /// A square stands for a part of a row and never for one card, since a card just collected is a code still valid.
    package func postcard(of album: Album) -> [String] {
        let sets = album.sets.builtIn
        let rows = PatternType.builtIn.map { type in
            squares(for: sets.filter { $0.pattern.type == type }, of: type) + " " + type.rawValue
        }

        let calendar =
            squares(for: [album.calendar], of: .calendar) + " calendar, \(album.calendar.heldCount.counting("day"))"
        let feats = "\(sets.finishedCount.counting("complete pattern")), \(album.badges.count.counting("badge"))"
        return ["checkem: \(sets.heldCount) of \(sets.cardCount) cards"] + rows
            + (album.catalogue.playsCalendar ? [calendar] : []) + [feats]
    }

    private func squares(for sets: [CardSet], of type: PatternType) -> String {
        let filled = Self.cellsFilled(by: sets.heldCount, of: sets.cardCount, width: Self.squaresAcross)
        return String(repeating: isUnicode ? type.square : "#", count: filled)
            + String(repeating: isUnicode ? "⬜" : "-", count: Self.squaresAcross - filled)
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
