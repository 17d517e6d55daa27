import Basics
import Game
import JSONText
import Libc
import LockedMemory
import OneTimeCodes

/// The collection as the vault stores it: a JSON object of finds by id.
///
/// It only grows, so it is decrypted only while something looks at it, and it is merged as text.
struct StoredFinds: Mergeable, Sendable {
    private let source: Source

    /// Copies of one collection share it, which is how they are known to be equal.
    private final class Source: Sendable {
        let text: @Sendable () -> SecretBytes

        init(_ text: @escaping @Sendable () -> SecretBytes) { self.text = text }
    }

    init(_ members: [String: JSON] = [:]) { self.init(text: JSON.object(members).bytes) }
    init(decrypting text: @escaping @Sendable () -> SecretBytes) { source = Source(text) }
    private init(text: SecretBytes) { source = Source { text } }

    /// Equal collections have equal text, since JSON is written with sorted keys.
    var text: SecretBytes { source.text() }

    /// Those of the ids that it has.
    func members(withIDs ids: Set<String>) -> [String: JSON] {
        Self.withMembers(of: text) { Dictionary($0.filter { ids.contains($0.key) }.map { ($0.key, $0.json) }) { $1 } }
    }

    /// Oldest first.
    func finds(labelledAs entries: [Entry]) -> [Find] {
        let labels = Dictionary(entries.map { ($0.id, $0.label.text) }) { $1 }
        let finds = Self.withMembers(of: text) { $0.compactMap { Find(json: $0.json, labels: labels) } }

        // Moving whole finds about takes several times as long.
        let starts = finds.map(\.code.start)
        let accounts = finds.map(\.account)
        let order = finds.indices.sorted { (starts[$0], accounts[$0]) < (starts[$1], accounts[$1]) }
        return order.map { finds[$0] }
    }

    static func == (left: StoredFinds, right: StoredFinds) -> Bool {
        left.source === right.source || left.text == right.text
    }

    func merged(with other: StoredFinds) -> StoredFinds {
        guard source !== other.source else { return self }
        let ours = text
        let theirs = other.text
        guard ours != theirs else { return self }

        let merged = SecretBuffer(capacity: max(ours.count, theirs.count) + (1 << 16))
        merged.append(UInt8(ascii: "{"))
        Self.withMembers(of: ours) { left in
            Self.withMembers(of: theirs) { Self.write(unionOf: left, and: $0, to: merged) }
        }
        _ = merged.removeSuffix([UInt8(ascii: ",")])
        merged.append(UInt8(ascii: "}"))
        return StoredFinds(text: merged.bytes)
    }

    /// Member by member, so that a GET which was wild on one machine and collected on another stays wild.
    private static func merged(_ left: JSON, _ right: JSON) -> JSON {
        guard left != right, let ours = left.object, let theirs = right.object else { return left.merged(with: right) }
        return .object(ours.merged(with: theirs))
    }

    /// Each member is followed by a comma.
    private static func write(unionOf left: [RawMember], and right: [RawMember], to buffer: SecretBuffer) {
        var left = left[...]
        var right = right[...]

        while let next = left.first ?? right.first {
            let other = right.first ?? next
            let order = left.isEmpty ? 1 : right.isEmpty ? -1 : next.name.order(against: other.name)

            if order == 0, next.value.order(against: other.value) != 0 {
                buffer.append(
                    contentsOf: JSON.object([next.key: merged(next.json, other.json)]).bytes.dropFirst().dropLast())
            } else {
                buffer.append(contentsOf: order > 0 ? other.text : next.text)
            }
            buffer.append(UInt8(ascii: ","))

            if order <= 0 { left.removeFirst() }
            if order >= 0 { right.removeFirst() }
        }
    }

    /// They come in the order of their ids, whatever wrote the text.
    private static func withMembers<Value>(of text: SecretBytes, _ body: ([RawMember]) -> Value) -> Value {
        text.withPointer { start in
            let members = (try? RawMember.all(in: UnsafeBufferPointer(start: start, count: text.count))) ?? []
            return body(members.sorted { $0.name.order(against: $1.name) < 0 })
        }
    }
}

extension RawMember {
    fileprivate var json: JSON { (try? JSON(parsing: value)) ?? .null }
}

extension UnsafeBufferPointer<UInt8> {
    /// Below zero if these bytes sort first, and zero if they are the same.
    fileprivate func order(against other: Self) -> Int {
        guard let ours = baseAddress, let theirs = other.baseAddress else { return count - other.count }
        let order = memcmp(ours, theirs, Swift.min(count, other.count))
        return order == 0 ? count - other.count : Int(order)
    }
}
