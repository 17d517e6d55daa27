extension ImportFormat {
    static let passwordManagerCSV: ImportFormat = ImportFormat(
        name: "CSV from Bitwarden, KeePassXC, 1Password, Dashlane or Apple Passwords",
        recognises: { $0.isText && $0.json == .null && CSVHeader.find(in: $0.text) != nil }
    ) { source, imported in
        guard var (above, header, rows) = CSVHeader.find(in: source.text) else { throw ImportError.unrecognised }
        for row in above where row.cells.contains(where: \.mentionsKey) {
            imported.leaveOutPossibleKey(of: nil, at: "line \(row.line)", in: "a line above the header")
        }

        let countBefore = imported.accounts.count
        defer {
            let hasUnnamed = imported.accounts[countBefore...].contains { $0.label == Label(issuer: "", name: "") }
            if hasUnnamed, header.columns[.title] == nil { imported.warnOfNoTitleColumn() }
        }

        for _ in 0..<CSV.mostRows {
            guard let row = rows.nextRow(width: header.width) else { return }

            // Exports that were joined each bring their own header.
            if let next = CSVHeader(row), next.columns.count > 2 || next.columns == header.columns {
                header = next
            } else {
                try LoginRow(row, header: header).add(to: &imported)
            }
        }
        throw ImportError.tooManyLines
    }
}

extension ImportedEntries {
    fileprivate mutating func warnOfNoTitleColumn() {
        warn(
            "no column names the accounts; tried `issuer`, and any that ends in: \(CSVHeader.titleEndings.joined(separator: ", "))",
            remedy: "name them with `checkem rename`")
    }
}
