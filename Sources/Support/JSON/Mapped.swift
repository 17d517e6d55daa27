/// A type that lists its JSON members once, for both reading and writing. An absent member keeps its default.
package protocol Mapped: JSONRepresentable {
    /// The value with every default.
    static var empty: Self { get }
    mutating func map(with json: inout RecordMapping)
    /// Whether what has been read can be used.
    var isValid: Bool { get }
}

/// Copies values to or from a record.
package struct RecordMapping {
    fileprivate var record: Record
    fileprivate let isReading: Bool

    package mutating func map<Value>(_ value: inout Value, _ member: Member<Value>) {
        var optional: Value? = value
        map(&optional, member)
        value = optional ?? value
    }

    package mutating func map<Value>(_ value: inout Value?, _ member: Member<Value>) {
        if isReading { value = record[member] }
        let written = isReading ? nil : value.map(member.write)
        record[key: member.name] = written == .null ? nil : written
    }

    /// Keeps the members that this version does not know, to be written back. It comes after all the others.
    package mutating func map(unknown: inout Record) {
        if isReading { unknown = record }
        for member in unknown.members { record[key: member.key] = member.value }
    }
}

extension Mapped {
    package var isValid: Bool { true }

    package init?(json: JSON) {
        guard let record = Record(json: json) else { return nil }

        var mapping = RecordMapping(record: record, isReading: true)
        self = .empty
        map(with: &mapping)
        guard isValid else { return nil }
    }

    package var json: JSON {
        var mapping = RecordMapping(record: Record(), isReading: false)
        var copy = self
        copy.map(with: &mapping)
        return mapping.record.json
    }
}
