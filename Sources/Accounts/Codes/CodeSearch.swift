/// Looks for what would give a code that is known to work, such as the one that a phone shows.
package struct CodeSearch {
    /// What gives the code.
    package enum Explanation: Equatable {
        /// The account does, as it is.
        case same
        /// The account's key does, with this offset, counter or other parameters.
        case edited(Generator)
        /// An old key does, or another account.
        case other(Entry)
    }

    /// The first explanation that fits, or nil if none does.
    package private(set) var explanation: Explanation?
    /// How many codes were tried up to then.
    private var triedCount: Int = 0
    private let code: String
    private let time: Moment

    /// Tries the likeliest first, so that a match which needed few tries is unlikely to be chance.
    package init(for code: String, from generator: Generator, orElse others: [Entry], at time: Moment) {
        self.code = code
        self.time = time

        let candidates: [[(Generator, Explanation)]] = [
            [(generator, .same)], Self.otherParameters(for: generator, code: code).map { ($0, .edited($0)) },
            others.map { ($0.generator, .other($0)) },
        ]
        // The code took some time to type, so the one before counts too.
        for (candidate, explanation) in candidates.joined()
        where gives(candidate, stepsBack: 0) || gives(candidate, stepsBack: 1) {
            self.explanation = explanation
            return
        }
        explanation = shifted(generator).map(Explanation.edited)
    }

    /// The odds against the match being chance: one in this many.
    package var odds: Int {
        let symbolCount = code.isDigits ? 10 : 26
        return code.reduce(1) { total, _ in total * symbolCount } / max(1, triedCount)
    }

    private mutating func gives(_ generator: Generator, stepsBack steps: Int) -> Bool {
        guard generator.digits == code.count else { return false }
        triedCount += 1
        let counter = generator.counter ?? generator.period?.step(containing: time + generator.offset) ?? 0
        return counter >= steps && generator.code(forCounter: counter - steps) == code
    }

    private static func otherParameters(for generator: Generator, code: String) -> [Generator] {
        let periods = [generator.period?.seconds, 30, 60, 15, 10, 20, 45, 90, 120].compactMap {
            $0.flatMap { try? Period(seconds: $0) }
        }
        let kinds: [Generator.Kind] = [generator.kind] + periods.map { .totp(period: $0) } + [.steam]
        var found: [Generator] = []
        for kind in kinds {
            for algorithm in [generator.algorithm] + Algorithm.allCases {
                let other = try? Generator(
                    kind: kind, secret: generator.secret, algorithm: algorithm, digits: code.count,
                    offset: generator.offset)
                if let other, other != generator, !found.contains(other) { found.append(other) }
            }
        }
        return found
    }

    /// The generator with the offset or counter that gives the code, the nearest first.
    private mutating func shifted(_ generator: Generator) -> Generator? {
        let remake = { (kind: Generator.Kind, offset: Duration) in
            try? Generator(
                kind: kind, secret: generator.secret, algorithm: generator.algorithm, digits: generator.digits,
                offset: offset)
        }
        guard let period = generator.period?.seconds else {
            let counters = Self.outwards(to: 1000).map { (generator.counter ?? 0) &+ $0 }
            // That code has been used, so the next is the one after it.
            return counters.first { remake(.hotp(counter: $0), .zero).map { gives($0, stepsBack: 0) } ?? false }
                .flatMap { remake(.hotp(counter: $0 + 1), .zero) }
        }

        // A clock drifts by minutes, and a wrong time zone is a multiple of a quarter of an hour.
        let near = Self.outwards(to: 600 / period).map { (offset: $0 * period, stepsBack: 0) }
        let zones = Self.outwards(to: 96).flatMap {
            [(offset: $0 * 900, stepsBack: 0), (offset: $0 * 900, stepsBack: 1)]
        }
        let rest = Self.outwards(to: 86_400 / period).map { (offset: $0 * period, stepsBack: 0) }
        let shift = (near + zones + rest).first { shift in
            remake(generator.kind, .seconds(shift.offset)).map { gives($0, stepsBack: shift.stepsBack) } ?? false
        }
        return shift.flatMap { remake(generator.kind, .seconds($0.offset)) }
    }

    /// 0, -1, 1, -2, 2 and so on.
    private static func outwards(to limit: Int) -> [Int] { [0] + (0..<limit).flatMap { [-$0 - 1, $0 + 1] } }
}
