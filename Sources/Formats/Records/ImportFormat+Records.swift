extension ImportFormat {
    /// Any list of records with a key and a name, which is what most apps export.
    package static let records: ImportFormat = ImportFormat(
        name: "any CSV, table or JSON with a key and a name in each record",
        recognises: { $0.json != .null || ($0.isText && TableHeader.find(in: $0.text) != nil) }
    ) { source, imported in
        var reader = RecordReader()
        if source.json == .null {
            try reader.read(table: source.text, into: &imported)
        } else {
            try reader.read(source.json, into: &imported)
        }
        try reader.finish(&imported)
    }
}

/// Takes the records of one file, and keeps what there is to say of the whole.
private struct RecordReader {
    private var readings: [String] = []
    private var hasPasswords: Bool = false
    /// Whether any record has a place for a key, even an empty one.
    private var hasKeyField: Bool = false

    mutating func read(_ json: JSON, into imported: inout ImportedEntries) throws {
        let records = JSONRecords(json).records.filter { !$0.fields.isEmpty }
        let ranks = records.map { $0.rank ?? .max }
        for index in records.indices.sorted(by: { ranks[$0] < ranks[$1] }) {
            try take(records[index], at: "entry \(index + 1)", into: &imported)
        }
        // An export with no accounts has only its version and an empty list.
        if json["version"] != .null, json.memberValues.contains([]) { hasKeyField = true }
    }

    mutating func read(table text: String, into imported: inout ImportedEntries) throws {
        guard let table = TableHeader.find(in: text) else { throw ImportError.unrecognised }
        var header = table.header
        var rows = table.below
        for row in table.above where row.cells.contains(where: \.mentionsKey) {
            imported.leaveOutPossibleKey(of: nil, at: "line \(row.line)", in: "a line above the header")
        }
        note(KeyRecord(fields: header.headings))

        let countBefore = imported.accounts.count
        defer {
            let hasUnnamed = imported.accounts[countBefore...].contains { $0.label == Label(issuer: "", name: "") }
            if hasUnnamed, !header.has(.title) {
                let endings = TableHeader.titleEndings.joined(separator: ", ")
                imported.warn(
                    "no column names the accounts; tried `issuer`, and any that ends in: \(endings)",
                    remedy: "name them with `checkem rename`")
            }
        }

        for _ in 0..<CSV.mostRows {
            guard let row = rows.nextRow(width: header.headings.count) else { return }
            let isRule = row.cells.joined().unicodeScalars.allSatisfy {
                "-=+:| ".unicodeScalars.contains($0) || (0x2500...0x257F).contains($0.value)
            }
            guard !isRule else { continue }

            // Exports that were joined each bring their own header.
            if let next = nextHeader(in: row, after: header) {
                header = next
                continue
            }

            switch Result(catching: { [header] () throws(Failure) in try header.record(of: row) }) {
            case .success(let record): try take(record, at: "line \(row.line)", into: &imported)
            case .failure(let problem):
                hasKeyField = true
                try imported.take(at: "line \(row.line)") { throw problem }
            }
        }
        throw ImportError.tooManyLines
    }

    func finish(_ imported: inout ImportedEntries) throws(ImportError) {
        if !readings.isEmpty { imported.remarks.append("Took " + readings.prefix(12).joined(separator: ", ") + ".") }
        guard !hasKeyField else { return }
        guard hasPasswords else { throw .unrecognised }
        throw .otherKind(
            "a table of passwords, with no two-factor keys in any column",
            remedy: "look for an export that has them, or call their column `totp`")
    }

    private func nextHeader(in row: CSV.Row, after header: TableHeader) -> TableHeader? {
        guard let next = TableHeader(row) else { return nil }
        let meanings = next.headings.map(\.meaning)
        let hasKey = next.headings.contains(where: \.isKey) || next.has(.likelyKey)
        return meanings == header.headings.map(\.meaning) || (hasKey && Set(meanings.compactMap { $0 }).count > 2)
            ? next : nil
    }

    private mutating func note(_ record: KeyRecord) {
        hasPasswords = hasPasswords || record.hasPassword
        hasKeyField =
            hasKeyField || record.fields.contains { $0.isKey || ($0.meaning == .likelyKey && !record.hasPassword) }
    }

    private mutating func take(_ record: KeyRecord, at place: String, into imported: inout ImportedEntries) throws {
        note(record)
        guard !record.keys.isEmpty else {
            guard record.mentionsKey, !record.isBinned else { return }
            hasKeyField = true
            return imported.leaveOutPossibleKey(of: record.title, at: place, in: "another column or field")
        }

        hasKeyField = true
        if readings.count < 12 { readings += record.reading.filter { !readings.contains($0) } }
        try imported.take(at: place, label: record.title, isBinned: record.isBinned, record.draft)
    }
}
