extension ImportFormat {
    static let keePassXML: ImportFormat = ImportFormat(
        name: "KeePass", recognises: { $0.opening.hasPrefix("<") && $0.opening.contains(text: "<keepassfile") }
    ) { source, imported in
        let document = KeePassXML()
        let reader = try XMLReader(for: document)
        try reader.read(Array(source.text.trimmed.utf8))
        try reader.finish()
        try document.add(to: &imported)
    }
}

/// Gathers the entries that have to do with codes from a KeePass database's XML. No password is kept.
final class KeePassXML: XMLListener {
    private struct Group {
        var id: String?
        var name: String = ""
    }

    private var entries: [KeePassEntry] = []
    /// Whether the KeePassOTP plug-in keeps the keys in a second database, inside this one.
    private var hasInnerDatabase: Bool = false
    private var binID: String?
    /// The open groups, from the root down to the one being read.
    private var groups: [Group] = []
    private var entry: KeePassEntry = KeePassEntry()
    private var fieldName: String = ""
    private var keptSize: Int = 0

    /// The XML elements that are read. An entry's earlier versions are in its `History`, and so match none of these.
    private enum Element {
        case binID, plugInKey, group, groupID, groupName, entry, tags, fieldName, fieldValue

        private static let endings: KeyValuePairs<[String], Element> = [
            ["Meta", "RecycleBinUUID"]: .binID, ["Meta", "CustomData", "Item", "Key"]: .plugInKey, ["Group"]: .group,
            ["Group", "UUID"]: .groupID,
            ["Group", "Name"]: .groupName, ["Group", "Entry"]: .entry, ["Group", "Entry", "Tags"]: .tags,
            ["Group", "Entry", "String", "Key"]: .fieldName, ["Group", "Entry", "String", "Value"]: .fieldValue,
        ]

        init?(at path: [String]) {
            guard let match = Self.endings.first(where: { path.suffix($0.key.count).elementsEqual($0.key) }) else {
                return nil
            }
            self = match.value
        }
    }

    func add(to imported: inout ImportedEntries) throws {
        for entry in entries { try entry.add(to: &imported) }
        guard hasInnerDatabase else { return }

        try imported.take(at: "the KeePassOTP plug-in's database") {
            throw Failure(
                "its keys are in a second database inside this one, which cannot be read from here",
                remedy: "in KeePass, set the plug-in to keep its secrets within the entries, save, and import again")
        }
    }

    func opened(_ path: [String], attributes: [String: String]) -> Bool {
        switch Element(at: path) {
        case .binID, .plugInKey, .groupID, .groupName, .tags, .fieldName:
            return true
        case .fieldValue:
            if attributes["Protected"]?.lowercased() == "true" { entry.encryptedFields.insert(fieldName) }
            return fieldName != "Password"
        case .group: groups.append(Group())
        case .entry: entry = KeePassEntry()
        case nil: break
        }
        return false
    }

    func closed(_ path: [String], text: String) throws {
        switch Element(at: path) {
        case .binID: binID = text.trimmed
        case .plugInKey: if text == "KeePassOTP.DB" { hasInnerDatabase = true }
        case .groupID: changeGroup { $0.id = text.trimmed }
        case .groupName: changeGroup { $0.name = text }
        case .group: _ = groups.popLast()
        case .tags: entry.tags = text
        case .fieldName: fieldName = text
        case .fieldValue: entry.set(fieldName, to: text)
        case .entry where entry.isAboutCodes: try keepEntry()
        case .entry, nil: break
        }
    }

    private func changeGroup(_ change: (inout Group) -> Void) {
        if let last = groups.indices.last { change(&groups[last]) }
    }

    private func keepEntry() throws {
        // The root's name says nothing.
        entry.group = groups.dropFirst().map(\.name).joined(separator: "/")
        entry.isBinned = binID != nil && groups.dropFirst().contains { $0.id == binID }
        entries.append(entry)

        keptSize += entry.size
        guard keptSize <= Source.sizeLimit else { throw ImportError.fileTooLarge }
        guard entries.count <= Account.mostInVault else { throw ImportedEntries.TooManyEntries() }
    }
}
