/// Another app's file: how to know it, and how to read it.
package struct ImportFormat: Sendable {
    /// What the file is to the other app, which decides whether the user should be told to delete it.
    package enum Role: Sendable {
        /// A copy, made for moving.
        case export
        /// The app's own data, which holds more than checkem takes.
        case store
    }

    package let name: String
    let role: Role
    let recognises: @Sendable (Source) -> Bool
    let read: @Sendable (Source, inout ImportedEntries) throws -> Void

    /// Other apps' formats, in the order that they are tried: signatures, then JSON, then text, and last what has no
    /// mark at all.
    package static let otherApps: [ImportFormat] = [
        .zip, .openPGP, .imageURI, .keePassDatabase, .keePassXML, .freeOTP, .stratum, .aegis, .twoFAS, .enteEncrypted,
        .bitwarden, .proton, .freeOTPPlus, .lastPass, .andOTP, .steamGuard, .onePassword, .protonPass,
        .credentialExchange, .pamFile, .records, .uriList, .andOTPEncrypted,
    ]

    /// The formats that are read inside an archive or an OpenPGP message.
    /// Encrypted andOTP is left out, since any attachment could pass for it.
    static let packable: [ImportFormat] = [.qrImage] + otherApps.dropLast()

    /// Whether the file is read by its path, so that the size limit applies only to what comes out of it.
    package static func isContainer(startingWith bytes: [UInt8]) -> Bool {
        let source = Source(bytes) { _ in }
        return zip.recognises(source) || keePassDatabase.recognises(source)
    }

    package init(
        name: String, role: Role = .export, recognises: @escaping @Sendable (Source) -> Bool,
        read: @escaping @Sendable (Source, inout ImportedEntries) throws -> Void
    ) {
        self.name = name
        self.role = role
        self.recognises = recognises
        self.read = read
    }

    /// The format of the source, judged by its content alone.
    static func of(_ source: Source, among formats: [ImportFormat]) throws -> ImportFormat {
        if let kind = UnreadableKind.of(source) { throw kind.error }
        if let format = formats.first(where: { $0.recognises(source) }) { return format }
        if source.isOtherText { throw ImportError.notUnicode }
        _ = try source.parsedJSON?.get()
        throw source.text.utf8.allSatisfy { $0 <= 0x20 } ? ImportError.empty : ImportError.unrecognised
    }
}

extension ImportedEntries {
    /// Reads one file, in the first of the formats that recognises it.
    package mutating func take(_ source: Source, as formats: [ImportFormat]) throws {
        guard source.bytes.count <= Source.sizeLimit else { throw ImportError.fileTooLarge }
        let format = try ImportFormat.of(source, among: formats)
        source.noteReading(as: format.role)
        let before = self.counts
        // Only the reading shows whether what looks like text is an archive, or encrypted.
        let untouched = source.isOtherText ? self : nil
        try format.read(source, &self)
        if let untouched, source.isOtherText {
            self = untouched
            throw ImportError.notUnicode
        }

        let mayHoldKeys = { [counts] in counts.possibleKeys > before.possibleKeys || source.mentionsKey }
        if counts.entries == before.entries, mayHoldKeys() { throw ImportError.keysNotRead }
    }

    private var counts: (entries: Int, possibleKeys: Int) { (entryCount, possibleKeyCount) }

    /// Takes each element of a JSON list as an entry, in order of `rank`.
    mutating func take(
        each items: [JSON], label: (JSON) -> String? = { _ in nil }, rank: (JSON) -> Int? = { _ in nil },
        _ read: (JSON) throws -> AccountDraft
    ) throws {
        guard items.count <= Account.mostInVault else { throw TooManyEntries() }

        let ranked = items.enumerated().sorted { (rank($0.element) ?? 0) < (rank($1.element) ?? 0) }
        for (index, item) in ranked {
            try take(at: "entry \(index + 1)", label: label(item)) { try read(item) }
        }
    }
}

extension AccountDraft {
    /// The JSON keys under which an app keeps an entry's parameters.
    struct Keys {
        var algorithm: String = "algorithm"
        var digits: String = "digits"
        var period: String = "period"
        var counter: String = "counter"
    }

    init(secret: KeyText, issuer: String, name: String, type: String?, parameters: JSON, keys: Keys = Keys()) {
        self.init(secret: secret)
        self.issuer = issuer
        self.name = name
        self.type = type
        algorithm = parameters[keys.algorithm].scalar
        digits = parameters[keys.digits].scalar
        period = parameters[keys.period].scalar
        counter = parameters[keys.counter].scalar
    }
}
