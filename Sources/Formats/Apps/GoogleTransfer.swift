/// Google Authenticator's `otpauth-migration://` codes.
package enum GoogleTransfer {
    /// One export, which may be spread over several codes.
    struct Batch: Hashable {
        let size: Int
        /// The export's id, or 0 in newer exports, which leave it out.
        let id: UInt64
    }

    /// The fields of the message that one code holds.
    fileprivate enum PayloadField: UInt64 {
        case account = 1
        case version, batchSize, batchIndex, batchID
    }

    /// The fields of one account's message.
    private enum AccountField: UInt64 {
        case secret = 1
        case name, issuer, algorithm, digits, type, counter
    }

    // What each number of an enumeration means. Zero is "not given".
    private static let algorithms: [String] = ["SHA1", "SHA1", "SHA256", "SHA512", "MD5"]
    private static let digitCounts: [String] = ["6", "6", "8"]
    private static let types: [String] = ["totp", "hotp", "totp"]

    /// The URIs for the accounts. Each holds up to ten, and fewer where `fits` says so.
    package static func uris(for accounts: [Account], fits: (String) -> Bool = { $0.utf8.count <= 2000 }) -> [String] {
        let id = UInt64.random(in: (1 << 28)..<(1 << 31))
        var groups: [[Account]] = []

        for account in accounts {
            if let last = groups.last, last.count < 10,
                fits(uri(last + [account], index: accounts.count, of: accounts.count, id: id))
            {
                groups[groups.count - 1].append(account)
            } else {
                groups.append([account])
            }
        }
        return groups.enumerated().map { uri($1, index: $0, of: groups.count, id: id) }
    }

    /// The `data` parameter, if this is a transfer code. A `+` in it is Base64, not a space.
    static func data(in uri: String) -> String? {
        guard uri.utf8.count <= AccountDraft.uriSizeLimit,
            let (scheme, rest) = uri.cut(at: "://"),
            scheme.lowercased() == "otpauth-migration"
        else { return nil }
        let query = try? Query(rest.cut(at: "?")?.after ?? "")
        return query?.pairs.first { $0.plainName == "data" }?.rawValue?.percentDecoded ?? ""
    }

    static func draft(_ bytes: ArraySlice<UInt8>) throws -> AccountDraft {
        guard let message = Protobuf<AccountField>(parsing: bytes) else {
            throw Failure("the entry is garbled", remedy: "scan the code again")
        }

        let choice = { (field: AccountField, choices: [String]) in
            let number = message.number(field)
            return number < choices.count ? choices[Int(number)] : "number \(number)"
        }
        let label = Label.split(String(utf8: message.bytes(.name)), issuer: String(utf8: message.bytes(.issuer)))

        var draft = AccountDraft(secret: .bytes(Array(message.bytes(.secret))))
        draft.issuer = label.issuer
        draft.name = label.name
        draft.algorithm = choice(.algorithm, algorithms)
        draft.digits = choice(.digits, digitCounts)
        draft.type = choice(.type, types)
        draft.counter = String(message.number(.counter))
        return draft
    }

    private static func uri(_ accounts: [Account], index: Int, of size: Int, id: UInt64) -> String {
        var payload = Protobuf<PayloadField>()
        for account in accounts { payload.append(message(for: account).encoded, as: .account) }
        payload.append(1, as: .version)
        payload.append(UInt64(size), as: .batchSize)
        payload.append(UInt64(index), as: .batchIndex)
        payload.append(id, as: .batchID)

        return "otpauth-migration://offline?data=" + BinaryText.base64.text(payload.encoded).percentEncoded
    }

    private static func message(for account: Account) -> Protobuf<AccountField> {
        let label = account.label
        let generator = account.generator

        // Readers split or strip the name at a colon, so one that has its own needs the issuer in front.
        let name =
            Label(parsing: label.name, issuer: label.issuer) == label ? label.name : label.issuer + ":" + label.name
        let number = { (value: String, choices: [String]) in UInt64(choices.lastIndex(of: value) ?? 0) }

        var message = Protobuf<AccountField>()
        message.append(Array(generator.secret), as: .secret)
        message.append(Array(name.utf8), as: .name)
        message.append(Array(label.issuer.utf8), as: .issuer)
        message.append(number(generator.algorithm.rawValue, algorithms), as: .algorithm)
        message.append(number(String(generator.digits), digitCounts), as: .digits)
        message.append(number(generator.type, types), as: .type)
        message.append(UInt64(generator.counter ?? 0), as: .counter)
        return message
    }
}

extension ImportedEntries {
    mutating func takeTransfer(_ data: String, at place: String?) throws {
        let standard = data.replacingOccurrences(of: " ", with: "+").replacingOccurrences(of: "-", with: "+")
            .replacingOccurrences(of: "_", with: "/")
        let payload = BinaryText.base64.bytes(standard).flatMap {
            Protobuf<GoogleTransfer.PayloadField>(parsing: $0[...])
        }

        // The version comes after the accounts, so a code that was cut between two of them lacks it.
        guard let payload, !payload.allBytes(.account).isEmpty, payload.number(.version) > 0 else {
            return try take(at: place) {
                throw Failure("the Google transfer code is damaged or cut short", remedy: "scan or copy it again")
            }
        }

        for entry in payload.allBytes(.account) { try take(at: place) { try GoogleTransfer.draft(entry) } }

        let batch = GoogleTransfer.Batch(
            size: Int(min(payload.number(.batchSize), 10_000)), id: payload.number(.batchID))
        if batch.size > 1 { transferCodes[batch, default: []].insert(Int(clamping: payload.number(.batchIndex))) }
    }

    /// A warning for each Google export of which some codes were not given.
    package var missingTransferCodes: [Failure] {
        transferCodes.sorted { $0.key.size < $1.key.size }.prefix(20).compactMap { batch, seen in
            let missing = (0..<batch.size).filter { !seen.contains($0) }.map { String($0 + 1) }
            guard !missing.isEmpty else { return nil }
            let numbers = missing.prefix(20).joined(separator: ", ") + (missing.count > 20 ? " and more" : "")
            return Failure(
                "Google's export has \(batch.size) QR codes; missing here: \(numbers)",
                remedy: "import \(missing.count == 1 ? "that one" : "those") too, unless you already have")
        }
    }
}

extension ExportFormat {
    static let google: ExportFormat = ExportFormat(
        name: "google", isTransferCodes: true, caution: cautionAboutGoogle, objection: objectionToGoogle
    ) { accounts, _ in
        Array(GoogleTransfer.uris(for: accounts).map { $0 + "\n" }.joined().utf8)
    }

    private static func objectionToGoogle(_ account: Account) -> String? {
        let generator = account.generator
        switch generator.kind {
        case .steam: return "Google Authenticator has no Steam codes"
        case .totp(let period) where period != .usual: return "Google's transfer codes have no period but 30 seconds"
        case .totp, .hotp:
            return [6, 8].contains(generator.digits) ? nil : "Google's transfer codes have only 6 or 8 digits"
        }
    }

    private static func cautionAboutGoogle(_ account: Account) -> String? {
        let generator = account.generator
        let unusual = [
            generator.algorithm == .sha1 ? nil : generator.algorithm.rawValue,
            generator.digits == 6 ? nil : "\(generator.digits) digits",
        ].compactMap { $0 }
        return unusual.isEmpty
            ? nil : "some versions of Google Authenticator ignore " + unusual.joined(separator: " and ")
    }
}
