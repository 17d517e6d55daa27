import Encodings
import JSONText
import LockedMemory
import Time

/// Coming GETs, tied to no account. They are future passwords, so they stay in locked memory.
package struct Schedule: Equatable, Sendable {
    package struct Get: Equatable, Sendable, BitwiseCopyable {
        package let start: Moment
        package let end: Moment
        /// The last six digits.
        package let digits: Int
        /// An index into the schedule's patterns, so a lower one is rarer.
        let pattern: Int
    }

    struct Announcement: Equatable, Sendable {
        let name: String
        let line: String
        let notifies: Bool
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

    var count: Int { packed.count / MemoryLayout<Get>.stride }

    subscript(index: Int) -> Get {
        packed.withPointer { UnsafeRawPointer($0).load(fromByteOffset: index * MemoryLayout<Get>.stride, as: Get.self) }
    }

    /// Rarest first.
    func live(at now: Moment) -> [Get] {
        (0..<count).lazy.map { self[$0] }.filter { $0.start <= now && now < $0.end }
            .sorted { ($0.pattern, $1.end) < ($1.pattern, $0.end) }
    }

    /// The next time that a GET starts or ends, or the reminder is due.
    func nextChange(after now: Moment) -> Moment? {
        let edges = (0..<count).lazy.map { self[$0] }.map { $0.start > now ? $0.start : $0.end }
        return [edges.filter { $0 > now }.min(), reminderTime > now ? reminderTime : nil].compactMap { $0 }.min()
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

extension Schedule {
    init?(json: JSON) {
        let times = Moment.epoch...Moment.latest
        guard let revision = json["revision"].string, let from = json["from"].moment,
            let until = json["until"].moment, from < until,
            let grace = json["grace"].duration, grace <= .hours(1),
            let text = json["secret"].secret, let packed = try? BinaryText.base64.secretBytes(text)
        else { return nil }
        let patterns = json["patterns"].elements.map {
            Announcement(name: $0["name"].string ?? "", line: $0["line"].string ?? "", notifies: $0["notifies"] == true)
        }
        self.init(
            revision: revision, span: from..<until, patterns: patterns, grace: grace,
            isDiscreet: json["discreet"] == true,
            reminds: json["reminds"] == true, packed: packed)
        let isSound = { (get: Get) in
            times.contains(get.start) && times.contains(get.end) && patterns.indices.contains(get.pattern)
                && (0...999_999).contains(get.digits)
        }
        guard count <= Self.mostGets, patterns.allSatisfy({ LiveGet.isName($0.name) }),
            (0..<count).allSatisfy({ isSound(self[$0]) })
        else { return nil }
    }

    var json: JSON {
        [
            "revision": .string(revision), "from": JSON(span.lowerBound), "until": JSON(span.upperBound),
            "grace": JSON(grace), "discreet": .bool(isDiscreet), "reminds": .bool(reminds),
            "patterns": .array(
                patterns.map { ["name": .string($0.name), "line": .string($0.line), "notifies": .bool($0.notifies)] }),
            "secret": .secret(BinaryText.base64.secretText(packed)),
        ]
    }
}
