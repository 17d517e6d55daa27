import OneTimeCodes
import Platform
import Text

extension ImportFormat {
    static let passwordManagerCSV: ImportFormat = ImportFormat(
        name: "CSV from Bitwarden, KeePassXC, 1Password or Apple Passwords",
        recognises: { $0.isText && (try? $0.parsedJSON?.get()) == nil && PasswordTable($0.text) != nil }
    ) { source, harvest in
        guard var table = PasswordTable(source.text) else { throw ImportError.unrecognised }
        while let row = table.rows.nextRow() { try table.take(row, into: &harvest) }
    }
}

/// A password manager's CSV file, positioned after its header. Its rows hold passwords, so none is ever shown.
private struct PasswordTable {
    enum Column: CaseIterable {
        case key, title, user, note, folder, group, tags

        /// In lower case, with only the letters.
        var names: [String] {
            switch self {
            case .key: ["logintotp", "totp", "otpauth"]
            case .title: ["title", "name"]
            case .user: ["username", "loginusername"]
            case .note: ["notes"]
            case .folder: ["folder", "collections"]
            case .group: ["group"]
            case .tags: ["tags"]
            }
        }
    }

    var rows: CSV
    private let places: [Column: Int]

    /// Looks for the header among the first lines, with each separator in turn.
    init?(_ text: String) {
        let bytes = Array(text.utf8)
        for separator in CSV.separators {
            var rows = CSV(bytes, separator: separator)
            for _ in 0..<100 {
                guard let row = rows.nextRow(oneLine: true) else { break }
                let names = Self.names(in: row)
                let places = Column.allCases.compactMap { column in
                    names.firstIndex(where: column.names.contains).map { (column, $0) }
                }
                guard places.count > 1, places.first?.0 == .key else { continue }
                (self.rows, self.places) = (rows, Dictionary(places) { $1 })
                return
            }
        }
        return nil
    }

    func take(_ row: CSV.Row, into harvest: inout Harvest) throws {
        let cell = { (column: Column) in places[column].flatMap { $0 < row.cells.count ? row.cells[$0] : nil } ?? "" }
        let (place, key) = ("line \(row.line)", cell(.key).trimmed)
        guard !row.isCutShort else {
            return try harvest.take(at: place) {
                throw Failure(
                    "a quote is never closed, so the rest of the file was not read", remedy: "export it again")
            }
        }
        let hasStrayURI =
            !key.includes("://") && row.cells.contains { $0.utf8.starts(with: "otpauth://".utf8) && $0 != cell(.note) }
        guard !hasStrayURI else {
            return try harvest.take(at: place) {
                throw Failure(
                    "its otpauth URI is in the wrong column",
                    remedy: "look for an unquoted separator in that row, or export it again")
            }
        }
        // Joined exports repeat the header, and a comment can have enough commas to reach the key's column.
        let isComment = row.cells[0].hasPrefix("#") && row.cells.count <= places.values.max() ?? 0
        guard !key.isEmpty, !isComment, !Column.key.names.contains(Self.name(key)) else { return }

        // KeePassXC gives the whole path, from a root that says nothing.
        let path = cell(.group).pieces(separatedBy: "/").dropFirst()
        try harvest.take(at: place, label: cell(.title), isBinned: path.first == "Recycle Bin") {
            var draft = try AccountDraft(keyOrURI: key, title: cell(.title), user: cell(.user))
            if places[.group] != nil, draft.name == "none", cell(.user).isEmpty { draft.name = "" }
            draft.note = cell(.note)
            let tags = cell(.tags).substituting(";", with: ",").pieces(separatedBy: ",")
            draft.groups = ([cell(.folder), path.joined(separator: "/")] + tags).compactMap(\.trimmed.nonEmpty)
            return draft
        }
    }

    private static func names(in row: CSV.Row) -> [String] { row.cells.map(name) }

    private static func name(_ cell: String) -> String {
        String(utf8: cell.utf8.prefix(40).filter(\.isLetter)).lowercased()
    }
}
