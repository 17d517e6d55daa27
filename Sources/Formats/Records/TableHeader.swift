/// The headings of a table of records, which is CSV or plain text.
struct TableHeader {
    /// What a row has after its last heading.
    private enum Tail {
        case nothing
        /// RoboForm's: a field in each cell, as `name$,,,kind,value`.
        case packedFields
        /// Keeper's: names and values in turn.
        case pairs
        /// That of the program 2fa: the HOTP counter that was used last.
        case lastCounter
    }

    /// Endings of a heading, as in "Password Name", that mark the title in a file with no `name` or `title`.
    static let titleEndings: [String] = ["name", "title", "label", "site", "service"]

    private static let keeper: TableHeader = TableHeader(
        ["folder", "title", "login", "password", "website", "notes", "shared"], tail: .pairs)
    private static let keychain: TableHeader = TableHeader(["name", "digits", "totp"], tail: .lastCounter)

    private(set) var headings: [Field]
    private let tail: Tail

    private init(_ names: some Sequence<String>, tail: Tail) {
        headings = names.map(Field.init(name:))
        self.tail = tail
    }

    /// The header that a row is, or nil unless it has both keys or passwords, and something more.
    init?(_ row: CSV.Row) {
        guard row.cells.count > 1, !row.cells.contains(where: \.mentionsKey) else { return nil }
        let isPacked = row.cells.last?.trimmed.lowercased() == "rffieldsv2"
        self.init(row.cells.dropLast(isPacked ? 1 : 0), tail: isPacked ? .packedFields : .nothing)

        if !has(.title), !has(.issuer), let place = headings.firstIndex(where: Self.mayBeTitle) {
            headings[place].meaning = .title
        }
        let namesAccounts = [.title, .issuer, .user, .email].contains(where: has)
        let hasKey = headings.contains(where: \.isKey) && Set(headings.compactMap(\.meaning)).count > 1
        guard hasKey || (namesAccounts && [.likelyKey, .link, .password, .unreadableKey].contains(where: has)) else {
            return nil
        }
    }

    func has(_ meaning: Field.Meaning) -> Bool { headings.contains { $0.meaning == meaning } }

    /// Looks for a header among the first lines, with each separator in turn, or else for a table that has none.
    /// Returns the lines above it, and the rows below.
    static func find(in text: String) -> (above: [CSV.Row], header: TableHeader, below: CSV)? {
        if let separator = keepersSeparator(in: text) {
            return ([], keeper, CSV(Array(text.utf8), separator: separator))
        }

        let start = String(utf8: text.utf8.prefix(65_536))
        let layouts = CSV.separators.map { (separator: $0, isAligned: false) } + [(UInt8(ascii: "\t"), true)]
        for (separator, isAligned) in layouts {
            var sample = CSV(bytes(of: start, isAligned: isAligned), separator: separator)
            for count in 1...100 {
                guard let row = sample.nextLine() else { break }
                guard let header = TableHeader(row) else { continue }

                var rows = CSV(bytes(of: text, isAligned: isAligned), separator: separator)
                let lines = (0..<count).compactMap { _ in rows.nextLine() }
                return (lines.dropLast(), header, rows)
            }
        }

        var sample = CSV(Array(start.utf8), separator: .space)
        let isKeychain = (0..<100).lazy.compactMap { _ in sample.nextLine()?.cells }.contains {
            $0.count >= 3 && ["6", "7", "8"].contains($0[1]) && $0[2].isEvidentlyKey
        }
        return isKeychain ? ([], keychain, CSV(Array(text.utf8), separator: .space)) : nil
    }

    /// The row's record. It throws if the cells may have shifted: any word could then pass for a key, the password too.
    func record(of row: CSV.Row) throws(Failure) -> KeyRecord {
        let rest = Array(row.cells.dropFirst(headings.count))
        let extra = fields(inTail: rest)
        let record = KeyRecord(fields: zip(headings, row.cells).map { $0.holding($1) } + (extra ?? []))
        if let problem = problem(with: row, record: record, isRagged: extra == nil || row.cells.count < headings.count)
        {
            throw Failure(problem, remedy: "fix that line, or export the file again")
        }
        return record
    }

    /// Nil if the cells are not what this table has after its headings.
    private func fields(inTail cells: [String]) -> [Field]? {
        guard !cells.isEmpty else { return [] }
        switch tail {
        case .nothing: return nil
        case .packedFields:
            return cells.map { cell in
                let parts = cell.components(separatedBy: ",", atMost: 5)
                return Field(name: parts[0]).holding(parts.count == 5 ? parts[4] : cell)
            }
        case .pairs:
            return stride(from: 0, to: cells.count, by: 2).map {
                Field(name: cells[$0]).holding(cells.dropFirst($0 + 1).first ?? "")
            }
        case .lastCounter:
            guard cells.count == 1, cells[0].count == 20, let last = Int(cells[0]), last < .max else {
                return cells == [""] ? [] : nil
            }
            return [Field(name: "counter").holding(String(last + 1))]
        }
    }

    private func problem(with row: CSV.Row, record: KeyRecord, isRagged: Bool) -> String? {
        if row.hasStrayQuote { return "a quote is not closed, so the lines after it could not be told apart" }

        // Bitwarden Authenticator writes more cells than its header has, but always a whole URI.
        let keys = record.keys
        if let uri = keys.first(where: { $0.value.contains(text: "://") }) {
            // As when `&amp;digits=8` is saved in a file that uses semicolons.
            let isCut = row.cells.drop { $0 != uri.value }.contains {
                !$0.contains(text: "://") && $0.holdsURIParameter
            }
            return isRagged && isCut ? "its URI is cut by a separator, and needs quotes around it" : nil
        }

        let cells =
            isRagged ? row.cells : record.fields.filter { $0.meaning != .note && $0.meaning != .ignored }.map(\.value)
        if cells.contains(where: { $0.utf8.starts(with: "otpauth://".utf8) }) {
            return "its otpauth URI is in the wrong column"
        }

        let mayHoldKey =
            !keys.isEmpty
            || row.cells.dropFirst().contains { $0.utf8.count < 2000 && ($0.isShapedLikeKey || $0.holdsURIParameter) }
        // A row with another separator, or in one pair of quotes, comes as a single cell.
        let isUnsplit = row.cells.count == 1 && row.cells.contains(where: \.mayHoldSecret)
        guard isRagged, mayHoldKey || isUnsplit else { return nil }
        return "it has \(row.cells.count) cells where the header has \(headings.count), so its key cannot be found"
    }

    private static func mayBeTitle(_ heading: Field) -> Bool {
        let name = Field.Meaning.plain(heading.name)
        return heading.meaning == nil && !name.contains(text: "user") && titleEndings.contains(where: name.hasSuffix)
    }

    /// What comes before Keeper's name for a key, if the text has that as a cell.
    private static func keepersSeparator(in text: String) -> UInt8? {
        let before = ["TFC:Keeper", "$oneTimeCode"].lazy.compactMap { text.cut(at: $0)?.before }.first
        return before?.withoutFinal("\" ").utf8.last.flatMap { CSV.separators.contains($0) ? $0 : nil }
    }

    /// The text's bytes. With `isAligned`, a tab stands for each gap or drawn line between two columns.
    private static func bytes(of text: String, isAligned: Bool) -> [UInt8] {
        guard isAligned else { return Array(text.utf8) }
        guard !text.contains(text: "│") else { return Array(text.replacingOccurrences(of: "│", with: "\t").utf8) }

        var lines: [String] = []
        for line in text.components(separatedBy: "\n") {
            let cells = line.replacingOccurrences(of: "  ", with: "\t").components(separatedBy: "\t")
            lines.append(cells.compactMap(\.trimmed.nonEmpty).joined(separator: "\t"))
        }
        return Array(lines.joined(separator: "\n").utf8)
    }
}
