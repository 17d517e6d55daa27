/// Where a password manager's CSV file keeps what.
struct CSVHeader {
    /// What a heading says that its column holds.
    enum Column: Hashable {
        case key, password, title, issuer, user, email, note, folder, group, tags
        case parameter(CodeParameter)
        /// A name such as `size`, which may as well be about something other than codes.
        case possibleParameter(CodeParameter)
        /// KeeTrayTOTP's `30;6`, or `30;S` for Steam.
        case traySettings
        /// A parameter such as `epoch`, which would change the codes in a way that checkem cannot follow.
        case unsupported(String)
    }

    /// The known headings, in lower case and with only the letters and digits.
    private static let names: [String: Column] = [
        "logintotp": .key, "totp": .key, "otpauth": .key, "otp": .key, "totpseed": .key, "totpsecret": .key,
        "otpsecret": .key, "otpurl": .key,
        "title": .title, "name": .title, "issuer": .issuer, "username": .user, "loginusername": .user,
        "notes": .note, "note": .note, "folder": .folder, "category": .folder, "collections": .folder, "group": .group,
        "tags": .tags,
        "email": .email, "account": .user, "password": .password, "loginpassword": .password,
        "totpsettings": .traySettings,
    ]
    /// Headings that mean the key only in a file that has no better column for it, and no passwords.
    private static let plainKeyNames: Set<String> = ["secret", "secretkey", "key", "seed", "uri", "link"]
    /// Words in a heading, as in "Number of digits", that suggest a parameter.
    private static let hints: KeyValuePairs<String, CodeParameter> = [
        "digit": .digits, "period": .period, "second": .period, "interval": .period, "algorithm": .algorithm,
        "hash": .algorithm, "counter": .counter,
    ]
    private static let vagueNames: Set<String> = ["size", "length", "hash", "digest", "duration"]

    /// Endings of a heading, as in "Password Name", that mark the title in a file with no `name` or `title`.
    /// The first such column is used.
    static let titleEndings: [String] = ["name", "title", "label", "site", "service"]

    /// The places of each kind of column, counted from 0.
    let columns: [Column: [Int]]
    let width: Int

    init?(_ row: CSV.Row) {
        var columns: [Column: [Int]] = [:]
        for (place, cell) in row.cells.enumerated() {
            if let column = Self.column(named: cell) { columns[column, default: []].append(place) }
        }
        if columns[.title] == nil, columns[.issuer] == nil {
            columns[.title] = row.cells.firstIndex(where: Self.mayBeTitle).map { [$0] }
        }
        let namesAccounts = [.title, .issuer, .user].contains { columns[$0] != nil }
        if columns[.key] == nil, columns[.password] == nil, namesAccounts {
            let places = row.cells.indices.filter { Self.plainKeyNames.contains(Self.name(of: row.cells[$0])) }
            columns[.key] = places.isEmpty ? nil : places
        }
        guard columns[.key] != nil, columns.count > 1, !row.cells.contains(where: \.mentionsKey) else { return nil }

        self.columns = columns
        width = row.cells.count
    }

    /// Whether the file is KeePassXC's export, the only one with a `Group` column.
    var isKeePassXC: Bool { columns[.group] != nil }

    /// Looks for a header among the first lines, with each separator in turn.
    /// Returns the lines above it, and the rows below.
    static func find(in text: String) -> (above: [CSV.Row], header: CSVHeader, below: CSV)? {
        let start = Array(text.utf8.prefix(65_536))

        for separator in CSV.separators {
            var sample = CSV(start, separator: separator)
            for count in 1...100 {
                guard let row = sample.nextLine() else { break }
                guard let header = CSVHeader(row) else { continue }

                var rows = CSV(Array(text.utf8), separator: separator)
                let lines = (0..<count).compactMap { _ in rows.nextLine() }
                return (lines.dropLast(), header, rows)
            }
        }
        return nil
    }

    private static func mayBeTitle(_ cell: String) -> Bool {
        let name = name(of: cell)
        return column(named: cell) == nil && !name.contains(text: "user")
            && titleEndings.contains(where: name.hasSuffix)
    }

    private static func column(named cell: String) -> Column? {
        let name = name(of: cell)
        if let column = names[name] { return column }
        if AccountDraft.unsupportedParameters[name] != nil { return .unsupported(name) }

        if let parameter = CodeParameter(called: name), !vagueNames.contains(name) { return .parameter(parameter) }
        let possible = CodeParameter(called: name) ?? hints.first { name.contains(text: $0.key) }?.value
        return possible.map(Column.possibleParameter)
    }

    /// A heading in lower case with only its letters and digits, or empty for a cell that cannot be a column's name.
    private static func name(of cell: String) -> String {
        guard cell.utf8.count <= 32, !cell.contains(where: "=%&".contains) else { return "" }

        // A unit may follow, as in "Period (s)".
        let title = cell.cut(at: "(")?.before ?? cell
        return String(utf8: title.utf8.filter { $0.isLetter || $0.isDigit }).lowercased()
    }
}
