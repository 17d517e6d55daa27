/// One decrypted entry of pass or gopass: a password, and then any lines. Only the codes in it are taken.
package struct PassEntry {
    /// The entry's name in the store, such as `web/github.com/ada`.
    private let path: String
    private let lines: [String]

    /// The names of the fields in which gopass, browserpass and the first pass-otp keep a key.
    private static let keyFields: Set<String> = ["totp", "hotp", "otp", "otp_secret"]

    package init(path: String, contents: [UInt8]) {
        var lines: [String] = []
        String(fileContents: contents).forEachLine { line, _ in lines.append(line.trimmed) }
        self.path = path
        self.lines = lines
    }

    package func add(to imported: inout ImportedEntries) throws(ImportedEntries.TooManyEntries) {
        let keys = self.keys
        if keys.isEmpty, let place = placeOfPossibleKey {
            try imported.take(at: path.sanitized) {
                throw Failure("\(place) may be a key", remedy: "if it is one, give it to `checkem add`")
            }
        }

        for key in keys {
            try imported.take(at: path.sanitized, label: nil) { try draft(from: key, isOneOfSeveral: keys.count > 1) }
        }
    }

    /// The lines after the password that have the form `name: value`.
    private var fields: [(name: String, value: String)] {
        lines.dropFirst().compactMap { $0.cut(at: ":") }.map {
            ($0.before.trimmed.lowercased(), $0.after.trimmed.withoutQuotes)
        }
    }

    /// Where the entry may have a key outside the known fields, or nil.
    /// gopass takes the password for the key when there is no other, and people name fields as they like.
    private var placeOfPossibleKey: String? {
        if lines.first?.isEvidentlyKey == true { return "its first line" }
        return lines.dropFirst().contains { !$0.hasPrefix("#") && $0.mentionsKey }
            ? "a line that is no code field" : nil
    }

    private var keys: [String] {
        let holdsURI = { (text: String) in text.lowercased().contains(text: "otpauth://") }
        let uris = lines.filter { holdsURI($0) && !$0.hasPrefix("#") }

        return uris
            + fields.compactMap { name, value in
                // gopass rewrites a URI as a field named for its scheme.
                if name == "otpauth", value.hasPrefix("//"), !uris.contains("otpauth:" + value) {
                    return "otpauth:" + value
                }
                let isKeyField = Self.keyFields.contains(name) || (name == "otpauth" && !value.hasPrefix("//"))
                return isKeyField && !holdsURI(value) ? value.nonEmpty : nil
            }
    }

    private func draft(from key: String, isOneOfSeveral: Bool) throws -> AccountDraft {
        var draft = try AccountDraft(field: key)
        guard !draft.secret.isShortField else { throw AccountError.secretTooShort }

        if draft.type == nil {
            draft.doubts += doubtsAboutBareKey
            if fields.contains(where: { $0 == ("hotp", key) }) {
                draft.type = "hotp"
                draft.counter = counterField
            }
        } else if draft.type?.lowercased() == "hotp" {
            // pass-otp keeps the counter that it last used in the URI.
            if let counterField { draft.counter = counterField } else { draft.advancePastLastUsedCounter() }
        }

        // A URI's label is often a placeholder, and the path is what the user has always typed.
        let parts = path.components(separatedBy: "/")
        if !isOneOfSeveral || draft.issuer.isEmpty {
            draft.issuer = parts.count > 1 ? parts[parts.count - 2] : path
            draft.name = parts.count > 1 ? parts[parts.count - 1] : ""
        }
        draft.groups = [parts.dropLast().joined(separator: "/")].compactMap(\.nonEmpty)
        return draft
    }

    /// The parameters that lines such as `digits: 8` suggest.
    /// Some programs follow those and others ignore them, so they have to change nothing.
    private var doubtsAboutBareKey: [DoubtfulParameter] {
        fields.compactMap { name, value in CodeParameter(called: name).map { DoubtfulParameter($0, value: value) } }
    }

    /// The `counter` field, where gopass keeps the counter of the next code.
    private var counterField: String? { fields.first { $0.name == "counter" }?.value }
}
