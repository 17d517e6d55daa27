import OneTimeCodes
import Platform
import Text

extension ImportFormat {
    static let uriList: ImportFormat = ImportFormat(
        name: "a list of otpauth:// URIs (also Google Authenticator and Ente Auth)",
        recognises: { source in
            guard source.isText, source.json == .null, source.text.includes("://") else { return false }
            var (hasURI, lineCount) = (false, 0)
            source.text.forEachLine { line, _ in
                lineCount += 1
                if !hasURI, lineCount <= 10_000 { hasURI = Harvest.isURI(line) }
            }
            return hasURI
        },
        read: { try $1.takeURIs(in: $0.text) })
}

extension Harvest {
    /// Reads key URIs and Google transfer codes, one to a line.
    public mutating func takeURIs(in text: String) throws {
        var titles: [(line: String, number: Int)]? = []
        var fillerCount = 0
        try text.forEachLine { line, number in
            let line = line.withoutEmptyCells
            guard !line.isEmpty, !line.hasPrefix("#"), !line.hasPrefix("//") else {
                fillerCount += 1
                if fillerCount > CSV.mostRows { throw ImportError.tooManyLines }
                return
            }
            if titles?.count ?? .max < 5, line.utf8.count < 500, !Self.isURI(line), !line.mayHoldSecret {
                return titles?.append((line, number)) ?? ()
            }
            for title in titles ?? [] { warn("line \(title.number) is no URI, and was taken for a title") }
            titles = nil
            try takeURI(line, at: "line \(number)")
        }
        for title in titles ?? [] { try takeURI(title.line, at: "line \(title.number)") }
    }

    /// Joining files can leave several URIs with no line end between them, and each is taken by itself.
    public mutating func takeURI(_ text: String, at place: String?) throws {
        let pieces =
            text.utf8.count > AccountDraft.uriSizeLimit ? [text] : AccountDraft.undecorated(text).splitBeforeEachURI
        for piece in pieces { try take(uri: piece.withoutEmptyCells, at: place) }
    }

    private mutating func take(uri line: String, at place: String?) throws {
        // What follows a tab is a spreadsheet's next column, unless it could be the rest of the key.
        let uri = line.cut(at: "\t")?.before ?? line
        if uri != line,
            !(uri.lowercased().cut(at: "secret=")?.after.includes("&") ?? uri.lowercased().includes("data="))
        {
            return try take(at: place) {
                throw Failure("a tab cuts the URI short, or follows its key", remedy: "leave only the URI on that line")
            }
        }
        if let data = GoogleTransfer.data(in: uri) { return try takeTransfer(data, at: place) }
        let draft = Result { try AccountDraft(uri: uri) }
        // Ente adds its own fields as JSON, and exports what is in its bin too.
        let display = (try? draft.get().otherParameters["codeDisplay"]).flatMap { try? JSON(export: $0.utf8) } ?? .null
        try take(at: place, isBinned: display["trashed"] == true) {
            var draft = try draft.get()
            if display != .null { draft.otherParameters["codeDisplay"] = nil }
            (draft.note, draft.groups) = (display["note"].words, display["tags"].strings)
            return draft
        }
    }

    fileprivate static func isURI(_ line: String) -> Bool {
        guard let scheme = AccountDraft.undecorated(String(utf8: line.utf8.prefix(200))).cut(at: "://")?.before else {
            return false
        }
        return scheme.utf8.drop { "\"'<".utf8.contains($0) }.allSatisfy { $0.isLetter || $0 == 0x2D }
    }
}

extension String {
    /// A trip through a spreadsheet leaves empty cells at the end of each line.
    fileprivate var withoutEmptyCells: String {
        let end = utf8.lastIndex { $0 != 0x2C && $0 != 0x3B && $0 > 0x20 }.map(utf8.index(after:)) ?? startIndex
        return String(Substring(utf8[..<end])).trimmed
    }

    fileprivate var splitBeforeEachURI: [String] {
        let bytes = Array(utf8)
        let schemes = ["otpauth://", "otpauth-migration://"].map { Array($0.utf8) }
        let starts = bytes.indices.filter { index in
            bytes[index] | 0x20 == 0x6F
                && schemes.contains { bytes[index...].prefix($0.count).lazy.map { $0 | 0x20 }.elementsEqual($0) }
        }
        // The first may have a prefix, as `apple-otpauth://` has.
        let cuts = [0] + starts.dropFirst() + [bytes.count]
        return zip(cuts, cuts.dropFirst()).map { String(utf8: bytes[$0..<$1]) }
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
