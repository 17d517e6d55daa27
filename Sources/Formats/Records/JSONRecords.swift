/// Finds the records anywhere in a JSON document, however their fields are nested.
///
/// An object that leads to one key, through no list, is one record with all that is inside it. One that leads to
/// several is a container.
struct JSONRecords {
    /// An object or a list, with its plain members as fields.
    private struct Node {
        var name: String
        var isListed: Bool
        var fields: [Field] = []
        var children: [Node] = []
        var leadsToKey: Bool = false

        /// Whether it is about one account or login, and not about its container.
        var isRecord: Bool {
            fields.contains { $0.isKey || [.likelyKey, .title, .issuer, .user, .password].contains($0.meaning) }
        }
    }

    /// The most fields that a record has, so that the cost of each is bounded.
    private static let mostFields: Int = 500
    private static let pictureNames: Set<String> = ["icon", "logo", "image", "thumbnail", "avatar", "attachments"]

    private(set) var records: [KeyRecord] = []
    /// The meanings of the names that have been seen, since every record repeats them.
    private var headings: [String: Field] = [:]

    init(_ json: JSON) {
        var root = Node(name: "", isListed: false)
        add(json, named: "", to: &root, isListed: false)
        collect(root, inheriting: [])
    }

    private mutating func field(_ name: String, _ value: String) -> Field {
        let heading = headings[name] ?? Field(name: name)
        headings[name] = heading
        return heading.holding(value)
    }

    private mutating func add(_ json: JSON, named name: String, to parent: inout Node, isListed: Bool) {
        if let elements = json.array {
            for element in elements { add(element, named: name, to: &parent, isListed: true) }
        } else if let members = Record(json: json)?.members, json != .null {
            guard !Self.pictureNames.contains(name.lowercased()) else { return }
            if let (label, value) = labelledValue(in: json) {
                return add(value, named: label, to: &parent, isListed: false)
            }

            var node = Node(name: isListed ? "" : name, isListed: isListed)
            for member in members { add(member.value, named: member.key, to: &node, isListed: false) }
            if [.folder, .group, .tags].contains(field(name, "").meaning), !node.leadsToKey {
                let title = node.fields.first { $0.meaning == .title || $0.meaning == .folder }
                return parent.fields += title.map { [field("tags", $0.value)] } ?? []
            }
            parent.children.append(node)
            parent.leadsToKey = parent.leadsToKey || node.leadsToKey
        } else {
            add(field(name, json.words), isFlag: json.bool != nil, to: &parent, isListed: isListed)
        }
    }

    private func add(_ field: Field, isFlag: Bool, to parent: inout Node, isListed: Bool) {
        if isFlag, field.isKey || field.meaning == .likelyKey { return }
        // A URI says all that is needed, so each in a list, or under a site's name, is a record by itself.
        let isWhole = field.holdsURI && (field.meaning == nil || (isListed && field.meaning != .note))
        if isWhole {
            let key = Field(name: "otpauth").holding(field.value)
            parent.children.append(
                Node(
                    name: isListed ? "" : field.name, isListed: isListed && !field.isKey, fields: [key],
                    leadsToKey: true))
        } else {
            parent.fields.append(field)
        }
        let mayBeKey = field.isKey || [.likelyKey, .link, .unreadableKey].contains(field.meaning)
        if isWhole || (mayBeKey && !KeyRecord(fields: [field]).keys.isEmpty)
            || (field.meaning == .likelyKey && field.isFilled && field.name != "key")
        {
            parent.leadsToKey = true
        }
    }

    /// A field that is written as an object, as Enpass's `{"type": "totp", "value": "…"}` is.
    private mutating func labelledValue(in json: JSON) -> (label: String, value: JSON)? {
        guard json["value"] != .null, let members = Record(json: json)?.members else { return nil }
        let labels = ["type", "label", "name", "key"].compactMap { json[$0].string }
        let others = members.filter { !["type", "label", "name", "key", "value"].contains($0.key) }.map {
            field($0.key, $0.value.words)
        }
        guard let first = labels.first, others.allSatisfy({ [nil, .rank, .isBinned].contains($0.meaning) }) else {
            return nil
        }

        let isDeleted = others.contains { $0.meaning == .isBinned && $0.flag == true }
        return (labels.first { field($0, "").meaning != nil } ?? first, isDeleted ? .null : json["value"])
    }

    private mutating func collect(_ node: Node, inheriting outer: [Field]) {
        if let fields = fields(ofOneRecord: node) {
            return records.append(
                KeyRecord(fields: fields + inherited(outer, by: fields), outerName: outerName(of: node)))
        }

        let ownKeys = KeyRecord(fields: Array(node.fields.prefix(Self.mostFields))).keys
        if !ownKeys.isEmpty || node.fields.contains(where: \.value.mentionsKey) {
            let own = node.fields + node.children.filter { !$0.leadsToKey }.flatMap(details(of:))
            records.append(KeyRecord(fields: own + inherited(outer, by: own), outerName: node.name))
        }

        let settings = node.children.filter { !$0.leadsToKey && !$0.isRecord && !$0.isListed }.flatMap(details(of:))
        let shared = (node.fields + settings).compactMap(Self.asInherited)
        let context = Array((shared + outer).prefix(Self.mostFields / 10))
        for child in node.children { collect(child, inheriting: child.leadsToKey ? context : []) }
    }

    /// The fields of a node that is one record, the outer ones first. Nil for a container.
    private func fields(ofOneRecord node: Node) -> [Field]? {
        let keyed = node.children.filter(\.leadsToKey)
        let others = node.children.filter { !$0.leadsToKey }
        guard keyed.count <= 1, keyed.first?.isListed != true else { return nil }
        // Without a key of its own, a list of records is no part of one.
        guard node.leadsToKey || node.isRecord || others.isEmpty, node.fields.count < Self.mostFields else {
            return nil
        }

        let inner = keyed.isEmpty ? [] : keyed.first.flatMap(fields(ofOneRecord:))
        guard let inner else { return nil }

        // A neighbour with a name like the key's own is another account, which only has no key.
        let names = Set(inner.compactMap(\.meaning)).intersection([.title, .issuer, .user])
        let hasNeighbour = others.contains { $0.fields.contains { $0.meaning.map(names.contains) == true } }
        return hasNeighbour && !node.isRecord ? nil : node.fields + inner + others.flatMap(details(of:))
    }

    /// The fields of a part that has no key. Its `type` may be its own, and not the account's.
    private func details(of node: Node) -> [Field] {
        let own = node.fields.map { field in
            var field = field
            let isOtherType =
                field.meaning == .parameter(.type) && !["totp", "hotp", "steam"].contains(field.value.lowercased())
            if isOtherType { field.meaning = .possibleParameter(.type) }
            return field
        }
        return own + node.children.flatMap(details(of:))
    }

    private func outerName(of node: Node) -> String {
        let isWrapper = node.fields.isEmpty && !node.isListed
        return (isWrapper ? node.children.first(where: \.leadsToKey).map(outerName(of:))?.nonEmpty : nil) ?? node.name
    }

    /// What a container's field means for the records in it. A parameter may be their default, or about the file.
    private static func asInherited(_ field: Field) -> Field? {
        var inherited = field
        switch field.meaning {
        case .parameter(let parameter): inherited.meaning = .possibleParameter(parameter)
        case .title, .issuer, .unsupported, .isBinned: break
        default: return nil
        }
        return field.isFilled ? inherited : nil
    }

    /// The outer fields that a record has nothing of its own for.
    private func inherited(_ outer: [Field], by fields: [Field]) -> [Field] {
        let own = Set(fields.filter(\.isFilled).compactMap(\.meaning))
        return outer.filter { field in
            switch field.meaning {
            case .possibleParameter(let parameter): !own.contains(.parameter(parameter))
            case .title: own.isDisjoint(with: [.title, .issuer])
            default: !own.contains { $0 == field.meaning && $0 != .unsupported }
            }
        }
    }
}
