/// How much may be said of a GET in a place that someone who has no passphrase could see.
package enum Disclosure: Equatable, Sendable {
    /// Everything, digits included.
    case faceUp
    /// The pattern's name, which leaves too many codes to guess from.
    case nameOnly
    /// Only that it is a rare GET. Its pattern has so few codes that the name would give the digits away.
    case rareOnly

    /// The most codes that a pattern can have and still be too telling to name. The calendar has 100.
    private static let mostTellingCodes: Int = 150

    /// The rule, for a GET that is live during `span`, and whose pattern matches `codeCount` of the million codes.
    package init(codeCount: Int, span: Range<Moment>, at now: Moment, isUnlocked: Bool) {
        let isHarmless = isUnlocked || now >= span.spentAt
        self = isHarmless ? .faceUp : Self(faceDownWith: codeCount)
    }

    /// What may be said of a GET that has to stay face down.
    package init(faceDownWith codeCount: Int) { self = codeCount > Self.mostTellingCodes ? .nameOnly : .rareOnly }

    /// The word to put before "GET".
    package func word(for patternName: String) -> String { self == .rareOnly ? Rarity.rare.rawValue : patternName }
}

extension Range<Moment> {
    /// When no site will take the code of this span any more. Sites allow for slow clocks, by up to two periods.
    package var spentAt: Moment { upperBound + duration * 2 }
}
