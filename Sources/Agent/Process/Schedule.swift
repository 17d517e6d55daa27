import Game

/// Coming GETs, and those still within their grace, tied to no account. They are future passwords, so they stay in locked memory.
package struct Schedule: Equatable, Sendable {
    /// A coming GET, with the time for which it is live.
    package struct Get: Equatable, Sendable, BitwiseCopyable {
        package let start: Moment
        package let end: Moment
        /// The last six digits.
        package let digits: Int
        /// An index into the schedule's patterns, so a lower one is rarer.
        let patternIndex: Int32
        let emptyCards: EmptyCards
        let ticket: Ticket

        var span: Range<Moment> { start..<end }
    }

    /// What is said of a pattern's GETs when they are face up, and which of them are announced.
    struct Announcement: Equatable, Sendable {
        var name: String = ""
        /// How many of the million codes match the pattern.
        var codeCount: Int = 0
        var line: String = ""
        var prompt: AlertRule = .always
        var notice: AlertRule = .never
    }

    static let longestSpan: Duration = .days(7)
    static let mostGets: Int = 10_000

    /// The latest revision of the vault that the schedule is known to fit.
    var revision: String = ""
    /// The `gameFingerprint` that it was computed from.
    var basis: String = ""
    var span: Range<Moment> = Moment.epoch..<Moment.epoch
    var patterns: [Announcement] = []
    var grace: Duration = .zero
    var isDiscreet: Bool = false
    var reminds: Bool = false
    /// `Get` values, back to back, in time order.
    var packed: SecretBytes = SecretBytes([])
    /// The `lock-with-screen` setting. It is not about GETs, but like the other settings it reaches the agent this way.
    var locksWithScreen: Bool = false

    var count: Int { packed.count / MemoryLayout<Get>.stride }

    func announcement(of get: Get) -> Announcement { patterns[Int(get.patternIndex)] }

    private func withGets<Value>(_ body: (UnsafeBufferPointer<Get>) -> Value) -> Value {
        packed.withPointer {
            body(UnsafeBufferPointer(start: UnsafeRawPointer($0).assumingMemoryBound(to: Get.self), count: count))
        }
    }

    private func gets(startedBy now: Moment) -> [Get] { withGets { Array($0.prefix { $0.start <= now }) } }

    /// The GETs that are live now: rarest first, then the one that lasts longest.
    func live(at now: Moment) -> [Get] {
        gets(startedBy: now).filter { now < $0.end }.sorted { left, right in
            left.patternIndex == right.patternIndex ? left.end > right.end : left.patternIndex < right.patternIndex
        }
    }

    /// The GETs that are live or within their grace, oldest first.
    func collectable(at now: Moment) -> [Get] { gets(startedBy: now).filter { now < $0.end + grace } }

    func gets(with tickets: Set<Ticket>) -> [Get] { withGets { $0.filter { tickets.contains($0.ticket) } } }

    /// The next time that a GET starts or ends, or the reminder is due.
    func nextChange(after now: Moment) -> Moment? {
        // The GETs are in order, so of those to come only the first matters.
        let edges = live(at: now).map(\.end) + withGets { $0.drop { $0.start <= now }.prefix(1).map(\.start) }
        let nextEdge = edges.min()
        guard reminderTime > now else { return nextEdge }
        return min(reminderTime, nextEdge ?? reminderTime)
    }

    var reminderTime: Moment { span.upperBound - max(.seconds(1), min(span.duration / 4, .days(1))) }

    /// The schedule's end, rounded down so that it can be shown.
    ///
    /// A full schedule ends where a GET starts, so the end is rounded to a step in which dozens of others start too.
    var publicEnd: Moment {
        let step = [3600, 600, 60, 10].first { .seconds($0) <= span.duration / 10 } ?? 1
        return span.upperBound - .seconds(span.upperBound.unixSeconds % step)
    }

    func isFresh(revision: String?, at now: Moment) -> Bool {
        revision == self.revision && span.contains(now) && now - span.lowerBound <= span.duration / 2
    }
}

extension Schedule: Mapped {
    package static let empty: Schedule = Schedule()

    package mutating func map(with json: inout RecordMapping) {
        var start = span.lowerBound
        var end = span.upperBound
        json.map(&revision, .string("revision"))
        json.map(&basis, .string("basis"))
        json.map(&start, .moment("from"))
        json.map(&end, .moment("until"))
        json.map(&patterns, .objects("patterns"))
        json.map(&grace, .duration("grace"))
        json.map(&isDiscreet, .flag("discreet"))
        json.map(&reminds, .flag("reminds"))
        json.map(&locksWithScreen, .flag("screen"))
        json.map(&packed, .secret(in: .base64))
        span = start..<max(start, end)
    }

    /// Whether the schedule can be used. The GETs come as raw bytes, so each number in them is checked first.
    package var isValid: Bool {
        guard !span.isEmpty, grace <= .hours(1), count <= Self.mostGets,
            patterns.allSatisfy({ LiveGet.isName($0.name) && $0.codeCount > 0 })
        else { return false }

        let moments = Moment.epoch...Moment.latest
        let isSound = { (get: Get) in
            moments.contains(get.start) && moments.contains(get.end) && get.start < get.end
                && patterns.indices.contains(Int(get.patternIndex))
                && (0...999_999).contains(get.digits)
        }
        return withGets { $0.allSatisfy(isSound) }
    }
}

extension Schedule.Announcement: Mapped {
    static let empty: Self = Self()

    mutating func map(with json: inout RecordMapping) {
        json.map(&name, .string("name"))
        json.map(&codeCount, .integer("codes"))
        json.map(&line, .string("line"))
        json.map(&prompt, .word("prompt"))
        json.map(&notice, .word("notice"))
    }
}
