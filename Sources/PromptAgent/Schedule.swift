import Basics
import Game
import JSONText
import LockedMemory

/// Coming GETs, tied to no account. They are future passwords, so they stay in locked memory.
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
    }

    /// What may be said of a pattern while it is live.
    struct Announcement: Equatable, Sendable {
        let name: String
        let line: String
        let prompt: Cue
        let notice: Cue
    }

    static let longestSpan: Duration = .days(7)
    static let mostGets: Int = 10_000

    /// The revision of the vault that it was computed from.
    let revision: String
    let span: Range<Moment>
    let patterns: [Announcement]
    let grace: Duration
    let isDiscreet: Bool
    let reminds: Bool
    /// `Get` values, back to back, in time order.
    let packed: SecretBytes
    /// Not about GETs, but like the other settings it reaches the agent this way.
    var locksWithScreen: Bool = false

    var count: Int { packed.count / MemoryLayout<Get>.stride }

    subscript(index: Int) -> Get {
        packed.withPointer { UnsafeRawPointer($0).load(fromByteOffset: index * MemoryLayout<Get>.stride, as: Get.self) }
    }

    func announcement(of get: Get) -> Announcement { patterns[Int(get.patternIndex)] }

    private var gets: some Sequence<Get> { (0..<count).lazy.map { self[$0] } }

    /// Rarest first, and of those the one that lasts longest.
    func live(at now: Moment) -> [Get] {
        gets.filter { $0.start <= now && now < $0.end }.sorted { left, right in
            left.patternIndex == right.patternIndex ? left.end > right.end : left.patternIndex < right.patternIndex
        }
    }

    /// The next time that a GET starts or ends, or the reminder is due.
    func nextChange(after now: Moment) -> Moment? {
        let nextEdge = gets.lazy.map { $0.start > now ? $0.start : $0.end }.filter { $0 > now }.min()
        guard reminderTime > now else { return nextEdge }
        return min(reminderTime, nextEdge ?? reminderTime)
    }

    var reminderTime: Moment { span.upperBound - max(.seconds(1), min(span.duration / 4, .days(1))) }

    /// Where a full schedule ends, a GET starts. So the end is rounded to a step in which dozens of others do too.
    var publicEnd: Moment {
        let step = [3600, 600, 60, 10].first { .seconds($0) <= span.duration / 10 } ?? 1
        return span.upperBound - .seconds(span.upperBound.unixSeconds % step)
    }

    func isFresh(revision: String?, at now: Moment) -> Bool {
        revision == self.revision && span.contains(now) && now - span.lowerBound <= span.duration / 2
    }
}

extension Schedule: JSONRepresentable {
    /// Its members in JSON.
    private enum Key {
        static let revision: Member<String> = .string("revision")
        static let start: Member<Moment> = .moment("from")
        static let end: Member<Moment> = .moment("until")
        static let patterns: Member<[Announcement]> = .objects("patterns")
        static let grace: Member<Duration> = .duration("grace")
        static let isDiscreet: Member<Bool> = .flag("discreet")
        static let reminds: Member<Bool> = .flag("reminds")
        static let locksWithScreen: Member<Bool> = .flag("screen")
    }

    package init?(json: JSON) {
        guard let record = Record(json: json), let revision = record[Key.revision],
            let start = record[Key.start], let end = record[Key.end], start < end,
            let grace = record[Key.grace], grace <= .hours(1),
            let text = record[.secret], let packed = try? BinaryText.base64.secretBytes(text)
        else { return nil }

        self.init(
            revision: revision, span: start..<end, patterns: record[Key.patterns] ?? [], grace: grace,
            isDiscreet: record[Key.isDiscreet] ?? false, reminds: record[Key.reminds] ?? false, packed: packed,
            locksWithScreen: record[Key.locksWithScreen] ?? false)
        guard isSound else { return nil }
    }

    package var json: JSON {
        var record = Record()
        record[Key.revision] = revision
        record[Key.start] = span.lowerBound
        record[Key.end] = span.upperBound
        record[Key.patterns] = patterns
        record[Key.grace] = grace
        record[Key.isDiscreet] = isDiscreet
        record[Key.reminds] = reminds
        record[Key.locksWithScreen] = locksWithScreen
        record[.secret] = BinaryText.base64.secretText(packed)
        return record.json
    }

    /// The GETs come as raw bytes, so each number in them is checked before any is used.
    private var isSound: Bool {
        guard count <= Self.mostGets, patterns.allSatisfy({ LiveGet.isName($0.name) }) else { return false }

        let moments = Moment.epoch...Moment.latest
        return gets.allSatisfy { get in
            moments.contains(get.start) && moments.contains(get.end) && patterns.indices.contains(Int(get.patternIndex))
                && (0...999_999).contains(get.digits)
        }
    }
}

extension Schedule.Announcement: JSONRepresentable {
    /// Its members in JSON.
    private enum Key {
        static let name: Member<String> = .string("name")
        static let line: Member<String> = .string("line")
        static let prompt: Member<String> = .string("prompt")
        static let notice: Member<String> = .string("notice")
        /// What a shell of release 1.0.0 sends instead of those two, if it is still open.
        static let notifies: Member<Bool> = .flag("notifies")
    }

    init(json: JSON) {
        let record = Record(json: json)
        name = record?[Key.name] ?? ""
        line = record?[Key.line] ?? ""
        prompt = record?[Key.prompt].flatMap(Cue.init) ?? .always
        notice = record?[Key.notice].flatMap(Cue.init) ?? (record?[Key.notifies] == true ? .always : .never)
    }

    var json: JSON {
        var record = Record()
        record[Key.name] = name
        record[Key.line] = line
        record[Key.prompt] = prompt.rawValue
        record[Key.notice] = notice.rawValue
        return record.json
    }
}
