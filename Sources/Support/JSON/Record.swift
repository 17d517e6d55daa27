/// The name of one member of a JSON object, with the type of its value.
package struct Member<Value>: Sendable {
    package let name: String
    package let read: @Sendable (JSON) -> Value?
    package let write: @Sendable (Value) -> JSON

    package init(_ name: String, read: @escaping @Sendable (JSON) -> Value?, write: @escaping @Sendable (Value) -> JSON)
    {
        self.name = name
        self.read = read
        self.write = write
    }
}

extension Member {
    package static func string(_ name: String) -> Member where Value == String {
        Member(name, read: \.string, write: JSON.string)
    }

    package static func strings(_ name: String) -> Member where Value == [String] {
        Member(name, read: \.strings, write: JSON.init)
    }

    package static func integer(_ name: String) -> Member where Value == Int {
        Member(name, read: \.integer, write: JSON.integer)
    }

    package static func flag(_ name: String) -> Member where Value == Bool {
        Member(name, read: \.bool, write: JSON.bool)
    }

    package static func moment(_ name: String) -> Member where Value == Moment {
        Member(name, read: \.moment) { JSON($0) }
    }

    package static func duration(_ name: String) -> Member where Value == Duration {
        Member(name, read: \.duration) { JSON($0) }
    }

    package static func word(_ name: String) -> Member where Value: RawRepresentable<String> & Sendable {
        Member(name, read: { $0.string.flatMap { Value(rawValue: $0) } }, write: { .string($0.rawValue) })
    }

    /// A member whose value converts itself to and from JSON.
    package static func object(_ name: String) -> Member where Value: JSONRepresentable {
        Member(name, read: { Value(json: $0) }, write: { $0.json })
    }

    package static func objects<Element: JSONRepresentable>(_ name: String) -> Member where Value == [Element] {
        Member(name, read: { $0.array?.compactMap(Element.init(json:)) }, write: { .array($0.map(\.json)) })
    }

    package static func objectsByName<Element: JSONRepresentable>(_ name: String) -> Member
    where Value == [String: Element] {
        Member(
            name, read: { $0.object?.compactMapValues(Element.init(json:)) }, write: { .object($0.mapValues(\.json)) })
    }

    /// A list of strings in which order does not matter.
    package static func set(_ name: String) -> Member where Value == Set<String> {
        Member(name, read: { json in json.array == nil ? nil : Set(json.strings) }, write: { JSON($0.sorted()) })
    }

    /// A flag that is written only when it is true.
    package static func mark(_ name: String) -> Member where Value == Bool {
        Member(name, read: \.bool) { $0 ? true : .null }
    }
}

extension Member<SecretBytes> {
    /// The one member that can hold a secret, in any record. `JSON(confidential:)` puts it straight in locked memory,
    /// so that even a record from a later version is protected.
    package static let secret: Member = Member("secret", read: \.secret, write: JSON.secret)

    /// That member, for bytes that need not be text.
    package static func secret(in encoding: BinaryText) -> Member {
        Member(
            secret.name, read: { $0.secret.flatMap { try? encoding.secretBytes($0) } },
            write: { .secret(encoding.secretText($0)) })
    }
}

/// A type that is stored or sent as JSON.
package protocol JSONRepresentable: Sendable {
    init?(json: JSON)
    var json: JSON { get }
}

/// A JSON object that is read and changed through typed members, and keeps the members that it does not know.
package struct Record: JSONRepresentable, Equatable {
    /// One member.
    package struct Pair: Equatable, Sendable {
        package let key: String
        package let value: JSON
    }

    /// The members, sorted by key. Most objects are small, and an array is made and searched faster than a dictionary.
    package private(set) var members: [Pair] = []

    package init() {}

    /// Creates an object from members in any order. Of several with one key, the last wins.
    init(_ members: [Pair]) {
        let isSorted = members.indices.dropFirst().allSatisfy { members[$0 - 1].key < members[$0].key }
        self = isSorted ? Record(sorted: members) : Record(Record(sorted: members).dictionary)
    }

    package init(_ members: [String: JSON]) { self.init(sorted: members.map(Pair.init).sorted { $0.key < $1.key }) }

    private init(sorted members: [Pair]) { self.members = members }

    package init?(json: JSON) {
        guard case .record(let record) = json else { return nil }
        self = record
    }

    package var json: JSON { .record(self) }

    package var dictionary: [String: JSON] { Dictionary(members.map { ($0.key, $0.value) }) { $1 } }

    /// The object without the members that have these keys.
    package func removing(_ keys: [String]) -> Record { Record(sorted: members.filter { !keys.contains($0.key) }) }

    /// The member's value, or nil when it is absent or has another type.
    package subscript<Value>(member: Member<Value>) -> Value? {
        get { self[key: member.name].flatMap(member.read) }
        set { self[key: member.name] = newValue.map(member.write) }
    }

    package subscript(key key: String) -> JSON? {
        get {
            let index = position(of: key)
            return index < members.count && members[index].key == key ? members[index].value : nil
        }
        set {
            let index = position(of: key)
            if index < members.count, members[index].key == key { members.remove(at: index) }
            if let newValue { members.insert(Pair(key: key, value: newValue), at: index) }
        }
    }

    /// The index of the first member that does not sort before the key.
    private func position(of key: String) -> Int {
        var range = members.indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range = members[middle].key >= key ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }
}

extension JSON {
    /// Reads a document that may hold secrets. See `Member.secret`.
    package init(confidential bytes: some Collection<UInt8>, valueLimit: Int = .max) throws {
        try self.init(parsing: bytes, secretKey: Member.secret.name, valueLimit: valueLimit)
    }
}
