extension ImportFormat {
    static let zip: ImportFormat = ImportFormat(
        name: "a ZIP archive of any of these, such as a .1pux",
        recognises: { $0.bytes.starts(with: "PK\u{3}\u{4}".utf8) || $0.bytes.starts(with: emptyArchiveSignature) }
    ) { source, imported in
        guard !source.bytes.starts(with: emptyArchiveSignature) else { throw ImportError.empty }

        let archive = try ZipArchive(source)
        let members = try membersToRead(among: archive.members())
        let parts = try archive.contents(of: members).map(source.part)

        if let only = members.first, let part = parts.first, members.count == 1 {
            do {
                return try imported.take(part, as: packable)
            } catch  where !(error is ImportedEntries.TooManyEntries) {
                throw Failure(reporting: error).located(in: only.name.sanitized)
            }
        }
        try imported.take(files: Array(Swift.zip(members.map(\.name), parts)))
    }

    private static let emptyArchiveSignature: [UInt8] = Array("PK\u{5}\u{6}".utf8)

    /// The one file that has the accounts, in the archives of apps that add attachments or a second copy.
    private static let mainFiles: Set<String> = [
        "export.data", "Proton Pass/data.json", "Proton Pass/data.pgp", "Proton Pass/data.csv", "raivo-otp-export.json",
    ]
    private static let mostMembers: Int = 1000

    private static func membersToRead(among members: [ZipArchive.Member]) throws(ImportError) -> [ZipArchive.Member] {
        if members.contains(where: { ["[Content_Types].xml", "mimetype"].contains($0.name) }) {
            throw .otherKind("an office document", remedy: "save a spreadsheet as CSV, and a text as plain text")
        }

        let isBitwardens = members.allSatisfy { $0.name == "data.json" || $0.name.hasPrefix("attachments/") }
        let main = members.filter { mainFiles.contains($0.name) || (isBitwardens && $0.name == "data.json") }
        guard main.isEmpty else { return main }

        // macOS adds files of its own to every archive.
        let own = members.filter { !$0.name.hasPrefix("__MACOSX/") && $0.name.fileName != ".DS_Store" }
        guard own.count <= mostMembers else { throw .tooManyFiles(limit: mostMembers) }
        return own
    }
}

extension ImportedEntries {
    /// What Dashlane exports beside its logins. A link in a secure note would pass for a list of URIs.
    private static let dashlaneExtras: Set<String> = [
        "securenotes.csv", "securenote.csv", "ids.csv", "payments.csv", "personalinfo.csv", "wifi.csv",
    ]

    /// Reads each file that is in a known format. One that is damaged spoils no other, and the rest are named.
    fileprivate mutating func take(files: [(name: String, source: Source)]) throws {
        let outerName = sourceName
        defer { sourceName = outerName }
        var unknown: [String] = []
        let isDashlanes = files.contains { $0.name.fileName == "credentials.csv" }

        for (name, source) in files {
            sourceName = outerName.map { "\($0), \(name)" } ?? name
            let isKnown = (try? ImportFormat.of(source, among: ImportFormat.packable)) != nil || source.isBrokenJSON
            guard isKnown, !(isDashlanes && Self.dashlaneExtras.contains(name.fileName.lowercased())) else {
                unknown.append(name.sanitized)
                continue
            }

            do {
                try take(source, as: ImportFormat.packable)
            } catch  where !(error is TooManyEntries) && !Signals.isInterrupted {
                try take(at: nil) { throw error }
            }
        }

        guard unknown.count < files.count else {
            throw ImportError.otherKind(
                "a ZIP archive with nothing in a format that checkem knows",
                remedy: "`checkem help import` lists the apps")
        }
        if !unknown.isEmpty {
            let more = unknown.count > 8 ? " and \((unknown.count - 8).grouped) more" : ""
            warn(
                "these files in the archive are in no known format, and were left out: \(unknown.prefix(8).joined(separator: ", "))\(more)"
            )
        }
    }
}

extension Source {
    fileprivate var isBrokenJSON: Bool { if case .failure = parsedJSON { true } else { false } }
}
