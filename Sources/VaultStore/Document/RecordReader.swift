import JSONText
import LockedMemory

/// Reads vaults' documents.
/// Copies of one vault have nearly every account in common, so it parses the text of each only once.
final class RecordReader {
    /// What came of parsing one account.
    private enum Reading {
        case record(AccountRecord)
        case known
        case unreadable
    }

    private let known: [String: AccountRecord]
    /// The accounts parsed so far, by a hash of their text.
    private var readings: [[UInt8]: Reading] = [:]

    /// Creates a reader that leaves out the records which `vault` already has, since merging those would change
    /// nothing.
    init(omittingRecordsOf vault: Vault = Vault()) { known = vault.records }

    func vault(in text: SecretBytes, collection: StoredFinds) -> Vault? {
        try? text.withPointer { start -> Vault? in
            var document: [String: JSON] = [:]
            var records: [String: AccountRecord] = [:]
            var unreadable: [String: JSON] = [:]

            for part in try RawMember.all(in: UnsafeBufferPointer(start: start, count: text.count)) {
                guard part.key == "accounts", part.value.first == UInt8(ascii: "{") else {
                    document[part.key] = try JSON(confidential: part.value)
                    continue
                }
                for account in try RawMember.all(in: part.value) {
                    switch try reading(of: account) {
                    case .record(let record): records[account.key] = record
                    case .unreadable: unreadable[account.key] = try JSON(confidential: account.value)
                    case .known: continue
                    }
                }
                document[part.key] = .object(unreadable)
            }

            var vault = Vault(json: .object(document), collection: collection)
            vault?.records = records
            return vault
        }
    }

    private func reading(of member: RawMember) throws -> Reading {
        guard !known.isEmpty, let start = member.text.baseAddress else { return try parse(member) }

        let hash = Sodium.hash(start, count: member.text.count, size: 16)
        if let earlier = readings[hash] { return earlier }

        let reading = try parse(member)
        readings[hash] = reading
        return reading
    }

    private func parse(_ member: RawMember) throws -> Reading {
        guard let record = AccountRecord(json: try JSON(confidential: member.value)) else { return .unreadable }
        return !known.isEmpty && record == known[member.key] ? .known : .record(record)
    }
}
