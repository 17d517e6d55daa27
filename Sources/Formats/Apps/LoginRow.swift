/// One row of a password manager's CSV file. It holds a password, so it is never shown.
struct LoginRow {
    /// What a `type` column holds when it is about the item, as Bitwarden's is, and not about its codes.
    private static let itemTypes: Set<String> = ["login", "1", "password", "note", "alias", "card", "identity"]

    private static let typesInWords: [String: String] = ["timebased": "totp", "counterbased": "hotp"]

    private let row: CSV.Row
    private let header: CSVHeader

    init(_ row: CSV.Row, header: CSVHeader) {
        self.row = row
        self.header = header
    }

    func add(to imported: inout ImportedEntries) throws {
        let place = "line \(row.line)"
        if let problem = problemWithLayout {
            return try imported.take(at: place) {
                throw Failure(problem, remedy: "fix that line, or export the file again")
            }
        }

        guard !cells(.key).isEmpty else {
            if hasKeyElsewhere { imported.leaveOutPossibleKey(of: cell(.title), at: place, in: "another column") }
            return
        }
        try imported.take(at: place, label: cell(.title), isBinned: KeePassGroup(path: cell(.group)).isInBin, draft)
    }

    private var hasKeyElsewhere: Bool {
        let passwordPlaces = header.columns[.password, default: []]
        return row.cells.enumerated().contains { place, cell in
            !passwordPlaces.contains(place) && cell.mentionsKey
        }
    }

    private func cells(_ column: CSVHeader.Column) -> [String] {
        header.columns[column, default: []].filter(row.cells.indices.contains).map { row.cells[$0] }
            .filter { !$0.trimmed.isEmpty }
    }

    private func cell(_ column: CSVHeader.Column) -> String { cells(column).first ?? "" }

    private func draft() throws -> AccountDraft {
        var draft = try draftFromKeyColumns()
        try applyParameterColumns(to: &draft)
        if draft.type == nil, let counter = Int(draft.counter ?? ""), counter > 0 { draft.type = "hotp" }

        // KeePassXC's URIs have this where there is no user name.
        if header.isKeePassXC, draft.name == "none", cell(.user).isEmpty { draft.name = "" }
        if header.isKeePassXC { draft.secret = draft.secret.asKeePassXCReadsIt }

        let folders = [cell(.folder), KeePassGroup(path: cell(.group)).name]
        draft.groups = (folders + cell(.tags).asTags).compactMap(\.trimmed.nonEmpty)
        draft.note = cell(.note)
        return draft
    }

    /// The draft from the key columns.
    /// A file may have one for a URI and another for the bare key, and the URI says more.
    private func draftFromKeyColumns() throws -> AccountDraft {
        let title = cell(.issuer).nonEmpty ?? cell(.title)
        let keys = cells(.key)
        let fullest = keys.first { $0.contains(text: "://") } ?? cell(.key)
        let draft = try AccountDraft(field: fullest, title: title, user: cell(.user).nonEmpty ?? cell(.email))

        for other in keys where other != fullest {
            let secret = try AccountDraft(field: other, title: title).validated().generator.secret
            guard try secret == draft.validated().generator.secret else {
                throw Failure("two of its columns hold different keys", remedy: "empty the one that is out of date")
            }
        }
        return draft
    }

    private func applyParameterColumns(to draft: inout AccountDraft) throws(AccountError) {
        for column in header.columns.keys {
            for value in cells(column).map(\.trimmed) {
                switch column {
                case .parameter(.type) where Self.itemTypes.contains(value.lowercased()):
                    break
                case .parameter(.type):
                    draft.fillIn(.type, with: Self.typesInWords[value.lowercased().filter(\.isLetter)] ?? value)
                case .parameter(let parameter):
                    draft.fillIn(parameter, with: value)
                case .possibleParameter(let parameter):
                    draft.doubts.append(DoubtfulParameter(parameter, value: value))
                case .traySettings:
                    try draft.fillIn(traySettings: value)
                case .unsupported(let name)
                where AccountDraft.unsupportedParameters[name]?.contains(value.lowercased()) != true:
                    throw .unsupportedParameter(name)
                case .unsupported, .key, .password, .title, .issuer, .user, .email, .note, .folder, .group, .tags:
                    break
                }
            }
        }
    }

    /// What is wrong with the row's layout, or nil if nothing is.
    /// In a row whose cells have shifted, any word could pass for a key, the password included.
    private var problemWithLayout: String? {
        if row.hasStrayQuote { return "a quote is not closed, so the lines after it could not be told apart" }

        // Bitwarden Authenticator writes more cells than its header has, but always a whole URI.
        let isRagged = row.cells.count != header.width
        if cells(.key).contains(where: { $0.contains(text: "://") }) {
            return isRagged && isURISplit ? "its URI is cut by a separator, and needs quotes around it" : nil
        }

        let notePlaces = header.columns[.note, default: []]
        let hasStrayURI = row.cells.enumerated().contains { place, cell in
            cell.utf8.starts(with: "otpauth://".utf8) && (isRagged || !notePlaces.contains(place))
        }
        if hasStrayURI { return "its otpauth URI is in the wrong column" }

        let mayHoldKey =
            !cells(.key).isEmpty || row.cells.dropFirst().contains { $0.utf8.count < 2000 && $0.mayBeKeyCell }
        // A row with another separator, or in one pair of quotes, comes as a single cell.
        let isUnsplit = row.cells.count == 1 && row.cells.contains(where: \.mayHoldSecret)
        guard isRagged, mayHoldKey || isUnsplit else { return nil }
        return "it has \(row.cells.count) cells where the header has \(header.width), so its key cannot be found"
    }

    /// Whether a separator has cut the URI, as when `&amp;digits=8` is saved in a file that uses semicolons.
    private var isURISplit: Bool {
        let start = header.columns[.key]?.first ?? 0
        return row.cells.dropFirst(start + 1).contains { !$0.contains(text: "://") && $0.holdsURIParameter }
    }
}

extension String {
    var asTags: [String] {
        components(separatedBy: ";", atMost: 50).flatMap { $0.components(separatedBy: ",", atMost: 50) }
    }

    fileprivate var mayBeKeyCell: Bool { isShapedLikeKey || holdsURIParameter }
}

extension AccountDraft {
    /// Sets a parameter from a column, if the key or URI has not set it. If both give a value, they have to agree.
    fileprivate mutating func fillIn(_ parameter: CodeParameter, with value: String) {
        if self[parameter] == nil {
            self[parameter] = value
        } else {
            doubts.append(DoubtfulParameter(parameter, value: value))
        }
    }

    mutating func fillIn(traySettings text: String) throws(AccountError) {
        let parts = text.components(separatedBy: ";")
        guard parts.count >= 2 else { throw .unsupportedParameter("TOTP Settings") }

        fillIn(.period, with: parts[0])
        if parts[1] == "S" { fillIn(.type, with: "steam") } else { fillIn(.digits, with: parts[1]) }
        // A third part is either an algorithm, or the address of a time server.
        for part in parts.dropFirst(2) where !part.contains(text: "://") && !part.isEmpty {
            fillIn(.algorithm, with: part)
        }
    }
}
