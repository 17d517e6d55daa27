extension ImportFormat {
    static let uriList: ImportFormat = ImportFormat(
        name: "a list of otpauth:// URIs (also Google Authenticator and Ente Auth)",
        recognises: { $0.isText && $0.parsedJSON == nil && holdsURI($0.text) },
        read: { source, imported in try imported.takeURIs(in: source.text) })

    /// Whether the text has a key URI. Any other link counts too, if it starts a line, so that it is refused by name.
    private static func holdsURI(_ text: String) -> Bool {
        var isFound = false
        TextEntry.forEach(in: String(utf8: text.utf8.prefix(1 << 20))) { entry in
            if entry.isLink { isFound = true }
        }
        return isFound
    }
}

extension ImportedEntries {
    private static let mostTitleLines: Int = 5

    /// Reads the key URIs and Google transfer codes in a file, a paste or a QR code.
    ///
    /// `place` says where the text is, if line numbers do not.
    package mutating func takeURIs(in text: String, at place: (_ line: Int) -> String? = { "line \($0)" }) throws {
        var titles: [TextEntry] = []
        var isPastTitles = false

        try TextEntry.forEach(in: text) { entry in
            if !isPastTitles, titles.count < Self.mostTitleLines, entry.couldBeTitle { return titles.append(entry) }

            for title in titles {
                if title.namesParameter { throw ImportError.unknownColumns(line: title.line) }
                warn("line \(title.line) is no URI, and was taken for a title")
            }
            titles = []
            isPastTitles = true
            try take(entry.content, at: place(entry.line))
        }
        for title in titles { try take(title.content, at: place(title.line)) }
    }

    private mutating func take(_ content: TextEntry.Content, at place: String?) throws {
        if case .uri(let uri) = content, let data = GoogleTransfer.data(in: uri) {
            return try takeTransfer(data, at: place)
        }

        let draft = Result { try AccountDraft(content) }
        // Ente adds its own fields as JSON, and exports what is in its bin too.
        let display = (try? draft.get().otherParameters["codeDisplay"]).flatMap { try? JSON(export: $0.utf8) } ?? .null
        try take(at: place, isBinned: display["trashed"] == true) {
            var draft = try draft.get()
            if display != .null { draft.otherParameters["codeDisplay"] = nil }
            draft.note = display["note"].words
            draft.groups = display["tags"].strings
            return draft
        }
    }
}

extension TextEntry {
    fileprivate var isLink: Bool {
        guard case .other(let text) = content else { return true }
        guard let scheme = text.drop(while: { "\"'<".contains($0) }).cut(at: ":/")?.before else { return false }
        return scheme.utf8.allSatisfy { $0.isLetter || $0 == UInt8(ascii: "-") }
    }

    /// Whether the line names a code parameter, as a table's header or `digits: 8` would.
    fileprivate var namesParameter: Bool {
        guard case .other(let text) = content else { return false }

        let cells = text.split { ",;|\t:=".contains($0) }
        return cells.count > 1 && cells.contains { ![nil, .type].contains(CodeParameter(called: String($0))) }
    }

    fileprivate var couldBeTitle: Bool {
        guard case .other(let text) = content else { return false }
        return text.utf8.count < 500 && !text.contains(text: ":/") && !text.mayHoldSecret
    }
}

extension ExportFormat {
    static let uri: ExportFormat = ExportFormat(name: "uri", objection: \.objectionToURI) { accounts, _ in
        Array(accounts.map { $0.uri + "\n" }.joined().utf8)
    }
}

extension Account {
    /// Why a URI cannot carry this account, if it cannot.
    package var objectionToURI: String? {
        switch Result(catching: { () throws(AccountError) in try Account(uri: uri) }) {
        case .success(let readBack) where readBack.generator == generator.withoutOffset: nil
        case .success, .failure(.steamOrNot): "in a URI, the issuer Steam means Steam's own codes; rename it first"
        case .failure: "its label or parameters would not be read back from a URI; rename it first"
        }
    }
}
