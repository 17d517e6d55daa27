/// The family that a pattern is listed under.
package enum PatternType: String, Sendable {
    case repetitions, sequences, round, maths, physics, custom, calendar

    /// The types of the album's built-in patterns.
    package static let builtIn: [PatternType] = [.repetitions, .sequences, .round, .maths, .physics]
}

/// How rare a pattern is. The rarest sorts first.
package enum Rarity: String, CaseIterable, Comparable, Sendable {
    case ultraRare = "ultra-rare"
    case rare
    case common

    package init(count: Int) { self = count <= 20 ? .ultraRare : count <= 500 ? .rare : .common }

    /// Its colour among a terminal's 256, wherever it is shown.
    package var colour: Int {
        switch self {
        case .ultraRare: 163
        case .rare: 166
        case .common: 32
        }
    }

    package static func < (left: Rarity, right: Rarity) -> Bool {
        left != right && (left == .ultraRare || right == .common)
    }
}

/// A kind of number worth looking at.
package final class Pattern: Sendable {
    package let name: String
    package let type: PatternType
    /// How many of the million six-digit codes match.
    package let count: Int
    package let example: String
    /// What matches, in words.
    package let meaning: String
    /// A playful line for when one turns up.
    package let cheer: String
    let masks: [Mask]
    let exclusion: Mask?
    let cardDigit: CardDigit

    /// Makes a pattern from shapes.
    /// A shape is a six-place mask, or a shorter run that may stand anywhere. With none, only `example` matches.
    init(
        _ name: String, _ type: PatternType, count: Int = 1, example: String, shapes: [String]? = nil,
        except exclusion: String? = nil, cardDigit: CardDigit = .first, meaning: String, cheer: String
    ) {
        self.name = name
        self.type = type
        self.count = count
        self.example = example
        self.meaning = meaning
        self.cheer = cheer
        self.cardDigit = cardDigit
        masks = (shapes ?? [example]).flatMap(Mask.anywhere)
        self.exclusion = exclusion.flatMap(Mask.init)
    }

    /// A user's own pattern.
    package convenience init(custom name: String, mask: String) throws(Failure) {
        let isNameSymbol = { (byte: UInt8) in byte.isLowercaseLetter || byte.isDigit || byte == UInt8(ascii: "-") }
        guard name.utf8.first?.isLetter == true, name.utf8.count <= 32, name.utf8.allSatisfy(isNameSymbol) else {
            throw .usage(
                "\(name.quotedForError) cannot name a pattern",
                remedy: "use up to 32 lower-case letters, digits and dashes, starting with a letter")
        }
        guard Mask(mask) != nil || (mask.isDigits && (2...5).contains(mask.utf8.count)) else {
            throw .usage(
                "\(mask.quotedForError) is not a mask",
                remedy: "give six digits, letters or ?, as in 'abab??', or 2 to 5 digits to find anywhere, as in 1337")
        }

        let count = Mask(mask)?.count ?? Bitmap(masks: Mask.anywhere(mask)).count
        let meaning = mask.utf8.count == 6 ? "your mask \(mask)" : "\(mask), anywhere"
        self.init(
            name, .custom, count: count, example: Self.example(of: mask), shapes: [mask], meaning: meaning,
            cheer: "One of your own making.")
    }

    /// Constants taken together, under the name of their type.
    package convenience init(anyOf constants: [Pattern], like first: Pattern) {
        self.init(
            first.type.rawValue, first.type, count: constants.reduce(0) { $0 + $1.count }, example: first.example,
            shapes: constants.flatMap(\.cards).map(\.text), meaning: constants.map(\.name).joined(separator: ", "),
            cheer: first.cheer)
    }

    /// Fills the open places with digits that look like chance. A letter gets the same one each time.
    private static func example(of mask: String) -> String {
        let filler = Array("482913".utf8)
        let symbols = Array((mask.lowercased() + "????").utf8.prefix(6))

        let digits = symbols.enumerated().map { place, symbol in
            if symbol.isDigit { return symbol }
            return filler[symbol.isLetter ? symbols.firstIndex(of: symbol) ?? place : place]
        }
        return String(utf8: digits)
    }

    package var rarity: Rarity { Rarity(count: count) }

    package var isConstant: Bool { type == .maths || type == .physics }
    package var isCalendar: Bool { type == .calendar }
    /// Whether the pattern's name and digits leave a player wondering what it is.
    package var needsExplaining: Bool { isConstant || isCalendar || type == .round }

    package var isEnabledByDefault: Bool { rarity != .common || name == "quads" || type == .custom }

    /// The chance for one code, as in "1 in 357".
    package var odds: String {
        let tenths = Int((Double(Bitmap.valueCount) * 10 / Double(count)).rounded())
        let fractionMatters = tenths < 1000 && tenths % 10 != 0
        return fractionMatters ? "1 in \(tenths / 10).\(tenths % 10)" : "1 in \(((tenths + 5) / 10).grouped)"
    }

    package func matches(_ tail: Tail) -> Bool {
        masks.contains { $0.matches(tail) } && exclusion?.matches(tail) != true
    }

    /// Visits each value that matches, some more than once.
    package func forEachValue(_ body: (Int) -> Void) {
        guard exclusion == nil else { return Bitmap([self]).forEachValue(body) }
        for mask in masks { mask.forEachValue(body) }
    }

    /// The places of the tail that make it match, from 0 on the left.
    package func matchingPlaces(in tail: Tail) -> Set<Int> {
        isCalendar ? [2, 3, 4, 5] : Set(masks.filter { $0.matches(tail) }.flatMap(\.significantPlaces))
    }
}

extension Pattern: Equatable {
    /// Two patterns are equal if they have one name and match the same codes.
    package static func == (left: Pattern, right: Pattern) -> Bool {
        left.name == right.name && left.masks == right.masks && left.exclusion == right.exclusion
    }
}
