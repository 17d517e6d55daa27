import OneTimeCodes
import Platform
import Text

extension ImportFormat {
    static let passwordManagerCSV: ImportFormat = ImportFormat(
        name: "CSV from Bitwarden, KeePassXC, 1Password or Apple Passwords",
        recognises: { $0.isText && $0.json == .null && Header.find(in: $0.text) != nil }
    ) { source, harvest in
        guard var (header, rows) = Header.find(in: source.text) else { throw ImportError.unrecognised }
        for _ in 0..<CSV.mostRows {
            guard let row = rows.nextRow() else { return }
            // Exports that were joined each bring their own header.
            if let next = Header(row), next.places.count > 2 || next.places == header.places {
                header = next
            } else {
                try header.take(row, into: &harvest)
            }
        }
        throw ImportError.tooManyLines
    }
}

/// Where a password manager's CSV file keeps what. Its rows hold passwords, so none is ever shown.
private struct Header {
    enum Column {
        case key, title, user, note, folder, group, tags
    }

    /// In lower case, with only the letters.
    private static let columns: [String: Column] = [
        "logintotp": .key, "totp": .key, "otpauth": .key, "title": .title, "name": .title, "username": .user,
        "loginusername": .user,
        "notes": .note, "folder": .folder, "collections": .folder, "group": .group, "tags": .tags,
    ]

    let places: [Column: Int]
    private let width: Int

    init?(_ row: CSV.Row) {
        let named = row.cells.enumerated().compactMap { place, cell in
            cell.utf8.count > 24
                ? nil : Self.columns[String(utf8: cell.utf8.filter(\.isLetter)).lowercased()].map { ($0, place) }
        }
        (places, width) = (Dictionary(named) { first, _ in first }, row.cells.count)
        guard places[.key] != nil, places.count > 1 else { return nil }
    }

    /// Looks among the first lines, with each separator in turn. The rows that it returns start after the header.
    static func find(in text: String) -> (Header, CSV)? {
        let start = Array(text.utf8.prefix(65_536))
        for separator in CSV.separators {
            var sample = CSV(start, separator: separator)
            for count in 1...100 {
                guard let row = sample.nextRow(oneLine: true) else { break }
                guard let header = Header(row) else { continue }
                var rows = CSV(Array(text.utf8), separator: separator)
                for _ in 0..<count { _ = rows.nextRow(oneLine: true) }
                return (header, rows)
            }
        }
        return nil
    }

    func take(_ row: CSV.Row, into harvest: inout Harvest) throws {
        let cell = { (column: Column) in places[column].flatMap { $0 < row.cells.count ? row.cells[$0] : nil } ?? "" }
        let (place, key) = ("line \(row.line)", cell(.key).trimmed)
        if let problem = problem(with: row, key: key) {
            return try harvest.take(at: place) {
                throw Failure(problem, remedy: "mend that line, or export the file again")
            }
        }
        guard !key.isEmpty else { return }

        // KeePassXC gives the whole path, from a root that says nothing.
        let path = cell(.group).cut(at: "/")?.after ?? ""
        try harvest.take(at: place, label: cell(.title), isBinned: (path + "/").hasPrefix("Recycle Bin/")) {
            var draft = try AccountDraft(field: key, title: cell(.title), user: cell(.user))
            if places[.group] != nil, draft.name == "none", cell(.user).isEmpty { draft.name = "" }
            draft.note = cell(.note)
            let tags = cell(.tags).pieces(separatedBy: ";", atMost: 50).flatMap {
                $0.pieces(separatedBy: ",", atMost: 50)
            }
            draft.groups = ([cell(.folder), path] + tags).compactMap(\.trimmed.nonEmpty)
            return draft
        }
    }

    /// In a row whose cells have shifted, any word could pass for a key, the password included.
    private func problem(with row: CSV.Row, key: String) -> String? {
        if row.hasStrayQuote { return "a quote is not closed, so the lines after it could not be told apart" }
        if key.includes("://") { return nil }
        let isRagged = row.cells.count != width
        let hasStrayURI = row.cells.enumerated().contains {
            $1.utf8.starts(with: "otpauth://".utf8) && (isRagged || $0 != places[.note])
        }
        if hasStrayURI { return "its otpauth URI is in the wrong column" }
        guard isRagged,
            !key.isEmpty || row.cells.dropFirst().contains(where: { $0.utf8.count < 2000 && $0.isShapedLikeKey })
        else { return nil }
        return "it has \(row.cells.count) cells where the header has \(width), so its key cannot be found"
    }
}
