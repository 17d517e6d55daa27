import Game

/// A GET with only what `Disclosure` allows to be said of it.
///
/// Whatever the agent says or writes about a GET is made from one of these, and never from its schedule.
package struct ShownGet: Mapped, Equatable, Sendable {
    package static let empty: ShownGet = ShownGet()

    /// The word before "GET": the pattern's name, or "rare". Nil under the `discreet` setting.
    package var word: String?
    /// The last six digits, or nil while the GET is face down.
    package var digits: String?
    /// What the pattern means, with any joke. It can hold digits too, so it is nil while the GET is face down.
    var remark: String?
    /// The rarity that `word` shows. A GET that has no name is said to be rare.
    var rarity: Rarity = .rare
    var start: Moment = .epoch
    var end: Moment = .epoch
    /// Whether the GET fills an empty card.
    package var isNew: Bool = false

    /// When the GET may be shown face up to anyone.
    package var spentAt: Moment { (start..<end).spentAt }

    package mutating func map(with json: inout RecordMapping) {
        json.map(&word, .string("word"))
        json.map(&digits, .string("digits"))
        json.map(&start, .moment("start"))
        json.map(&end, .moment("end"))
        json.map(&isNew, .flag("new"))
    }

    package var isValid: Bool { start < end }
}

extension ShownGet {
    /// Describes a GET of the schedule. With no `disclosure`, as under `discreet`, it is just a GET.
    init(_ get: Schedule.Get, of pattern: Schedule.Announcement, isNew: Bool, disclosure: Disclosure?) {
        self.init(word: disclosure?.word(for: pattern.name), start: get.start, end: get.end, isNew: isNew)
        if disclosure == .faceUp || disclosure == .nameOnly { rarity = Rarity(count: pattern.codeCount) }
        guard disclosure == .faceUp else { return }

        digits = get.digits.padded(to: 6)
        remark = pattern.line
    }
}
