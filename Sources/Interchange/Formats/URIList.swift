import OneTimeCodes
import Platform
import Text

extension ImportFormat {
    static let uriList: ImportFormat = ImportFormat(
        name: "a list of otpauth:// URIs (also Google Authenticator and Ente Auth)",
        recognises: { source in
            guard source.isText, (try? source.parsedJSON?.get()) == nil else { return false }
            var hasURI = false
            source.text.forEachLine { line, _ in hasURI = hasURI || Harvest.isURI(line) }
            return hasURI
        },
        read: { try $1.takeURIs(in: $0.text) })
}

extension Harvest {
    /// Reads key URIs and Google transfer codes, one to a line.
    public mutating func takeURIs(in text: String) throws {
        var titles: [(line: String, number: Int)]? = []
        try text.forEachLine { line, number in
            // A trip through a spreadsheet leaves empty cells at the end of each line.
            let line = String(utf8: line.utf8.dropLast(line.utf8.reversed().prefix(while: ",;\t ".utf8.contains).count))
                .trimmed
            guard !line.isEmpty, !line.hasPrefix("#"), !line.hasPrefix("//") else { return }
            if titles?.count ?? .max < 5, !Self.isURI(line), !line.mayHoldSecret {
                return titles?.append((line, number)) ?? ()
            }
            for title in titles ?? [] { warn("line \(title.number) is no URI, and was taken for a title") }
            titles = nil
            try takeURI(line, at: "line \(number)")
        }
        for title in titles ?? [] { try takeURI(title.line, at: "line \(title.number)") }
    }

    public mutating func takeURI(_ uri: String, at place: String?) throws {
        if let data = GoogleTransfer.data(in: uri) { return try takeTransfer(data, at: place) }
        let draft = Result { try AccountDraft(uri: uri) }
        // Ente adds its own fields as JSON, and exports what is in its bin too.
        let display = (try? JSON(export: (draft.get().otherParameters["codeDisplay"] ?? "").utf8)) ?? .null
        try take(at: place, isBinned: display["trashed"] == true) {
            var draft = try draft.get()
            if display != .null { draft.otherParameters["codeDisplay"] = nil }
            (draft.note, draft.groups) = (display["note"].words, display["tags"].strings)
            return draft
        }
    }

    fileprivate static func isURI(_ line: String) -> Bool {
        guard line.utf8.count > 5,
            let scheme = AccountDraft.undecorated(String(utf8: line.utf8.prefix(200))).cut(at: "://")?.before
        else { return false }
        return scheme.utf8.drop { "\"'<".utf8.contains($0) }.allSatisfy { $0.isLetter || $0 == 0x2D }
    }
}

extension ExportFormat {
    static let uri: ExportFormat = ExportFormat(name: "uri", objection: \.objectionToURI) { accounts, _ in
        Array(accounts.map { $0.uri + "\n" }.joined().utf8)
    }
}

extension Account {
    /// Why a URI cannot carry this account, if it cannot.
    public var objectionToURI: String? {
        let readBack = try? Account(uri: uri)
        if readBack == nil { return "its label or parameters are too long for a URI; rename it first" }
        return readBack?.generator == generator
            ? nil : "in a URI, the issuer Steam means Steam's own codes; rename it first"
    }
}
