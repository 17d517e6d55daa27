import JSONText

extension ImportFormat {
    static let passwordManagerCSV: ImportFormat = ImportFormat(
        name: "CSV from Bitwarden, KeePassXC, 1Password, Dashlane or Apple Passwords",
        recognises: { $0.isText && $0.json == .null && CSVHeader.find(in: $0.text) != nil }
    ) { source, imported in
        guard var (header, rows) = CSVHeader.find(in: source.text) else { throw ImportError.unrecognised }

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
