import AccountText
import Encodings
import Failures
import OneTimeCodes
import Text

/// Google Authenticator's `otpauth-migration://` codes.
package enum GoogleTransfer {
    /// One export, which may be spread over several codes.
    struct Batch: Hashable {
        let size: Int
        /// 0 in newer exports, which leave it out.
        let id: UInt64
    }

    private static let algorithms: [String] = ["SHA1", "SHA1", "SHA256", "SHA512", "MD5"]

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
        guard let message = Protobuf(parsing: bytes) else {
            throw Failure("the entry is garbled", remedy: "scan the code again")
        }

        let pick = { (field: UInt64, choices: [String]) in
            message.number(field) < choices.count
                ? choices[Int(message.number(field))] : "number \(message.number(field))"
        }
        var draft = AccountDraft(secret: .bytes(Array(message.bytes(1))))
        (draft.issuer, draft.name) = Label.split(String(utf8: message.bytes(2)), issuer: String(utf8: message.bytes(3)))
        draft.algorithm = pick(4, algorithms)
        draft.digits = pick(5, ["6", "6", "8"])
        draft.type = pick(6, ["totp", "hotp", "totp"])
        draft.counter = String(message.number(7))
        return draft
    }

    private static func uri(_ accounts: [Account], index: Int, of size: Int, id: UInt64) -> String {
        let entries = accounts.map { (number: UInt64(1), value: Protobuf.Value.bytes(message(for: $0).encoded[...])) }
        let payload = Protobuf(
            entries + [(2, .number(1)), (3, .number(UInt64(size))), (4, .number(UInt64(index))), (5, .number(id))])
        return "otpauth-migration://offline?data=" + BinaryText.base64.text(payload.encoded).percentEncoded
    }

    private static func message(for account: Account) -> Protobuf {
        let label = account.label
        let generator = account.generator

        // Readers split or strip the name at a colon, so one that has its own needs the issuer in front.
        let name =
            Label(parsing: label.name, issuer: label.issuer) == label ? label.name : label.issuer + ":" + label.name
        return Protobuf([
            (1, .bytes(Array(generator.secret)[...])), (2, .bytes(Array(name.utf8)[...])),
            (3, .bytes(Array(label.issuer.utf8)[...])),
            (4, .number(UInt64(algorithms.lastIndex(of: generator.algorithm.rawValue) ?? 0))),
            (5, .number(generator.digits == 8 ? 2 : 1)),
            (6, .number(generator.pace.isTimed ? 2 : 1)), (7, .number(UInt64(generator.counter ?? 0))),
        ])
    }
}

extension ImportedEntries {
    mutating func takeTransfer(_ data: String, at place: String?) throws {
        let standard = data.replacingOccurrences(of: " ", with: "+").replacingOccurrences(of: "-", with: "+")
            .replacingOccurrences(of: "_", with: "/")
        guard let payload = BinaryText.base64.bytes(standard).flatMap({ Protobuf(parsing: $0[...]) }),
            !payload.allBytes(1).isEmpty,
            // The version comes after the accounts, so a code that was cut between two of them lacks it.
            payload.number(2) > 0
        else {
            return try take(at: place) {
                throw Failure("the Google transfer code is damaged or cut short", remedy: "scan or copy it again")
            }
        }

        for entry in payload.allBytes(1) { try take(at: place) { try GoogleTransfer.draft(entry) } }
        let batch = GoogleTransfer.Batch(size: Int(min(payload.number(3), 10_000)), id: payload.number(5))
        if batch.size > 1 { transferCodes[batch, default: []].insert(Int(clamping: payload.number(4))) }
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
