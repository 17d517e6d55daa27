import Support

/// Reads vaults' documents.
///
/// Copies of one vault have nearly every account in common, so it parses only those that differ from the last copy's.
final class RecordReader {
    /// What came of parsing one account. It is indirect because records are large, and most readings have none.
    private indirect enum Reading {
        case record(id: String, AccountRecord)
        case unreadable(id: String, JSON)
        case known
    }

    /// The accounts of one document.
    private struct Accounts {
        /// The document's text, which `members` point into.
        let text: SecretBytes
        let members: [RawMember]
        /// One reading for each member.
        let readings: [Reading]
    }

    private let known: [String: AccountRecord]
    private var last: Accounts = Accounts(text: SecretBytes([]), members: [], readings: [])

    /// Creates a reader that leaves out the records which `vault` already has, since merging those would change
    /// nothing.
    init(omittingRecordsOf vault: Vault = Vault()) { known = vault.records }

    func vault(in text: SecretBytes, collection: StoredFinds) -> Vault? {
        try? text.withPointer { start -> Vault? in
            var parser = JSONParser(confidential: UnsafeBufferPointer(start: start, count: text.count))
            var document: [String: JSON] = [:]
            var records: [String: AccountRecord] = [:]

            try parser.members(read: { name, parser in
                guard name.key == "accounts", parser.isAtObject else { return document[name.key] = try parser.value() }

                var unreadable: [String: JSON] = [:]
                let readings = try readAccounts(of: text, with: &parser)
                records.reserveCapacity(max(0, readings.count - known.count))
                for reading in readings {
                    switch reading {
                    case .record(let id, let record): records[id] = record
                    case .unreadable(let id, let json): unreadable[id] = json
                    case .known: continue
                    }
                }
                document[name.key] = .object(unreadable)
            })
            try parser.end()

            var vault = Vault(json: .object(document), collection: collection)
            vault?.records = records
            return vault
        }
    }

    private func readAccounts(of text: SecretBytes, with parser: inout JSONParser) throws -> [Reading] {
        var readings: [Reading] = []
        let members = try parser.members(
            like: last.members, reuse: { readings.append(last.readings[$0]) },
            read: { name, parser in readings.append(reading(of: try parser.value(), id: name.key)) })

        last = Accounts(text: text, members: members, readings: readings)
        return readings
    }

    private func reading(of json: JSON, id: String) -> Reading {
        guard let record = AccountRecord(json: json) else { return .unreadable(id: id, json) }
        return record == known[id] ? .known : .record(id: id, record)
    }
}
