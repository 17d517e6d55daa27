/// One entry of a KeePass database. KeePass, KeePassXC and the plug-ins each keep a key in fields of their own.
struct KeePassEntry {
    var group: String = ""
    var tags: String = ""
    var isBinned: Bool = false
    /// The fields that are still under a stream cipher, as in XML that was cut out of a database by hand.
    var encryptedFields: Set<String> = []

    private var fields: [String: String] = [:]
    private var hasKeyElsewhere: Bool = false

    private static let describingFields: Set<String> = ["Title", "UserName", "Notes"]
    private static let parameterFields: Set<String> = [
        "TOTP Settings", "TimeOtp-Length", "TimeOtp-Period", "TimeOtp-Algorithm", "HmacOtp-Counter",
    ]
    /// The fields that can hold a key, in the order that KeePassXC prefers them.
    private static let keyFields: [String] =
        ["TOTP Seed", "otp"]
        + ["TimeOtp-Secret", "HmacOtp-Secret"].flatMap { [$0 + "-Base32", $0 + "-Hex", $0 + "-Base64", $0] }

    var isAboutCodes: Bool { hasKeyElsewhere || !keyFieldsInUse.isEmpty }
    var size: Int { ([group, tags] + fields.values).reduce(0) { $0 + $1.utf8.count } }

    mutating func set(_ name: String, to value: String) {
        if Self.keyFields.contains(name) || Self.parameterFields.contains(name) {
            fields[name] = value.trimmed.nonEmpty == nil ? nil : value
        } else {
            if Self.describingFields.contains(name) { fields[name] = value }
            let isNamedForCodes = name.lowercased().contains(text: "otp") && value.trimmed.isShapedLikeKey
            if isNamedForCodes || (name != "Password" && value.mentionsKey) { hasKeyElsewhere = true }
        }
    }

    func add(to imported: inout ImportedEntries) throws(ImportedEntries.TooManyEntries) {
        let place = group.nonEmpty.map { "group \(String($0.prefix(80)).sanitized)" } ?? "top group"
        if keyFieldsInUse.isEmpty, !isBinned {
            imported.leaveOutPossibleKey(of: title, at: place, in: "a field that KeePass does not use for codes")
        }

        // An entry that has moved between programs often has one key in two places.
        var seen: [Generator] = []
        for field in keyFieldsInUse {
            if let generator = try? draft(from: field).validated().generator {
                if seen.contains(generator) { continue }
                seen.append(generator)
            }
            try imported.take(at: place, label: title, isBinned: isBinned) { try draft(from: field) }
        }
    }

    private var keyFieldsInUse: [String] {
        // KeePassXC also accepts a whole URI or KeeOtp string in place of the settings.
        let settings = fields["TOTP Settings"]?.contains(text: "=") == true ? ["TOTP Settings"] : []
        return settings + Self.keyFields.filter { fields[$0] != nil }
    }

    private var title: String { describing("Title") }

    /// A descriptive field's text, or empty if it is encrypted or a reference.
    /// A copy of an entry may only refer to the original's field.
    private func describing(_ name: String) -> String {
        let value = fields[name] ?? ""
        return value.hasPrefix("{REF:") || encryptedFields.contains(name) ? "" : value
    }

    private func draft(from field: String) throws -> AccountDraft {
        guard !encryptedFields.contains(field) else {
            throw Failure("its key is still encrypted", remedy: "import the .kdbx file itself")
        }

        let value = fields[field] ?? ""
        var draft = field.contains(text: "Otp-Secret") ? builtInDraft(field, value) : try AccountDraft(field: value)
        if !field.contains(text: "Otp-Secret") { draft.secret = draft.secret.asKeePassXCReadsIt }
        if field == "TOTP Seed", let settings = fields["TOTP Settings"], !settings.contains(text: "=") {
            try draft.fillIn(traySettings: settings.trimmed)
        }

        // The label inside a URI is not changed when its entry is renamed.
        if !title.trimmed.isEmpty {
            draft.issuer = title
            draft.name = describing("UserName").nonEmpty ?? (draft.name == "none" ? "" : draft.name)
        }
        draft.note = describing("Notes")
        draft.groups = ([group] + tags.asTags).compactMap(\.trimmed.nonEmpty)
        return draft
    }

    /// Reads one of KeePass's own fields, in which the end of the name says how the key is written.
    private func builtInDraft(_ field: String, _ value: String) -> AccountDraft {
        let secret: KeyText =
            switch field.cut(at: "Secret-")?.after {
            case "Base32": .base32(value)
            case "Hex": .hex(value)
            case "Base64": .base64(value)
            default: .bytes(Array(value.utf8))
            }
        var draft = AccountDraft(secret: secret)

        if field.hasPrefix("HmacOtp") {
            draft.type = "hotp"
            draft.counter = fields["HmacOtp-Counter"]
        } else {
            draft.digits = fields["TimeOtp-Length"]
            draft.period = fields["TimeOtp-Period"]
            draft.algorithm = fields["TimeOtp-Algorithm"]
        }
        return draft
    }
}
