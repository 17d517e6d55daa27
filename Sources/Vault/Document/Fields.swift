/// What the user can change about an account. The fields merge one by one, and unknown ones are kept.
struct Fields: Mergeable, Sendable {
    /// The stored form, in which every member is a `Register`.
    private var record: Record = Record()

    init() {}

    init?(json: JSON) {
        guard let record = json == .null ? Record() : Record(json: json),
            record.members.allSatisfy({ Register(json: $0.value) != nil })
        else { return nil }
        self.record = record
    }

    var json: JSON { record.json }

    subscript<Value>(field: Member<Value>) -> Value? { self[register: field.name].flatMap { field.read($0.value) } }

    subscript(register name: String) -> Register? {
        get { record[key: name].flatMap(Register.init(json:)) }
        set { record[key: name] = newValue?.json }
    }

    /// The registers whose names start with `prefix`.
    func registers(prefix: String) -> [(name: String, register: Register)] {
        record.members.compactMap { member in
            member.key.hasPrefix(prefix) ? Register(json: member.value).map { (member.key, $0) } : nil
        }
    }

    /// The account's groups: those that it came with, updated by each that it has joined or left since.
    var groups: [String] {
        var groups = self[Self.firstGroups] ?? []

        let changes = registers(prefix: Self.groupPrefix)
        for (key, register) in changes.sorted(by: { ($0.register.stamp, $0.name) < ($1.register.stamp, $1.name) }) {
            groups.removeAll { Self.membership(of: $0).name == key }
            if let name = register.value.string?.nonEmpty { groups.append(name) }
        }
        return groups
    }

    /// Whether the user has made the account join or leave a group.
    var hasGroupEdits: Bool { !registers(prefix: Self.groupPrefix).isEmpty }

    /// When the field was last set.
    func stamp<Value>(of field: Member<Value>) -> Int? { self[register: field.name]?.stamp }

    mutating func set<Value>(_ field: Member<Value>, to value: Value, stamp: Int) {
        self[register: field.name] = Register(field.write(value), stamp: stamp)
    }

    /// Sets a field with the least stamp that wins here, so that a real edit made elsewhere still beats it.
    ///
    /// It reads no clock, so every copy that makes this change makes the same one.
    mutating func setWeakly<Value>(_ field: Member<Value>, to value: Value) {
        set(field, to: value, stamp: VaultEditor.leastStamp(after: stamp(of: field)))
    }

    func merged(with other: Fields) -> Fields {
        var result = self
        for member in other.record.members {
            result[register: member.key] = self[register: member.key].merged(with: Register(json: member.value))
        }
        result.keepNotes(of: self)
        result.keepNotes(of: other)
        result.extendPurgeToFollowedNotes()
        return result
    }
}

extension Fields {
    /// The account's label. It is set only once the account has been renamed.
    static let label: Member<Label> = .object("label")
    static let position: Member<Int> = .integer("position")
    static let added: Member<Moment> = .moment("added")
    static let note: Member<String> = .string("note")
    static let firstGroups: Member<[String]> = .strings("groups")
    /// The account's alias, or empty for none.
    static let alias: Member<String> = .string("alias")
    static let isInGame: Member<Bool> = .flag("gets")
    static let type: Member<String> = .string("type")
    static let algorithm: Member<String> = .string("algorithm")
    static let digits: Member<Int> = .integer("digits")
    static let period: Member<Int> = .integer("period")
    static let offset: Member<Duration> = Member(
        "offset", read: { $0.integer.map { .seconds(Int32(clamping: $0)) } }, write: { .integer($0.wholeSeconds) })

    private static let groupPrefix: String = "group."

    /// The field for one group, so that each merges by itself. It holds the name as typed, or is empty once left.
    static func membership(of group: String) -> Member<String> { .string(groupPrefix + group.folded) }

    /// The URI's parameters that checkem does not use, as a list of pairs.
    static let parameters: Member<[String: String]> = Member(
        "parameters",
        read: { json in
            let pairs = json.elements.map(\.strings).filter { $0.count == 2 }
            return Dictionary(pairs.map { ($0[0], $0[1]) }) { _, later in later }
        },
        write: { parameters in .array(parameters.sorted { $0.key < $1.key }.map { JSON([$0.key, $0.value]) }) })
}
