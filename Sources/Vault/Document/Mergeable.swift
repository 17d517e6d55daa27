/// State that two copies can combine, in either order and any number of times, with the same result.
protocol Mergeable: Equatable {
    func merged(with other: Self) -> Self
}

extension Int: Mergeable {
    func merged(with other: Int) -> Int { Swift.max(self, other) }
}

extension JSON: Mergeable {
    /// Picks one of two values. Nothing says which is newer, but every copy still has to pick the same one.
    func merged(with other: JSON) -> JSON {
        if self == other || other == .null { return self }
        return self == .null || bytes.lexicographicallyPrecedes(other.bytes) ? other : self
    }
}

extension Optional: Mergeable where Wrapped: Mergeable {
    func merged(with other: Self) -> Self {
        guard let self, let other else { return self ?? other }
        return self.merged(with: other)
    }
}

extension Dictionary: Mergeable where Value: Mergeable {
    func merged(with other: Self) -> Self { merging(other) { $0.merged(with: $1) } }
}

/// A value, and when it was set. The later one wins.
struct Register: Mergeable, Sendable {
    let stamp: Int
    let value: JSON

    init(_ value: JSON, stamp: Int) {
        self.stamp = stamp
        self.value = value
    }

    init?(json: JSON) {
        guard let pair = json.array, pair.count == 2, let stamp = pair[0].integer else { return nil }
        self.init(pair[1], stamp: stamp)
    }

    var json: JSON { [.integer(stamp), value] }

    func merged(with other: Register) -> Register {
        if stamp == other.stamp { return Register(value.merged(with: other.value), stamp: stamp) }
        return stamp > other.stamp ? self : other
    }
}

/// The stamp of the latest edit by each copy of the vault.
typealias Edits = [String: Int]

extension Edits {
    /// Whether whoever recorded these edits had seen all of the others.
    func covers(_ others: Edits) -> Bool { others.allSatisfy { self[$0.key, default: .min] >= $0.value } }
}

extension JSON {
    /// An object's members, each converted; empty for `null`, and nil if anything does not convert.
    func members<Value>(_ convert: (JSON) -> Value?) -> [String: Value]? {
        dividingMembers(by: convert).flatMap { $0.others.isEmpty ? $0.converted : nil }
    }

    /// An object's members, divided into those that convert and the others; empty for `null`, and nil for a non-object.
    func dividingMembers<Value>(by convert: (JSON) -> Value?) -> (converted: [String: Value], others: [String: JSON])? {
        if case .null = self { return ([:], [:]) }
        guard let record = Record(json: self) else { return nil }

        var converted: [String: Value] = Dictionary(minimumCapacity: record.members.count)
        var others: [String: JSON] = [:]
        for member in record.members {
            if let value = convert(member.value) {
                converted[member.key] = value
            } else {
                others[member.key] = member.value
            }
        }
        return (converted, others)
    }
}
