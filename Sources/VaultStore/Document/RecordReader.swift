import JSONText
import LockedMemory

/// Reads the documents of several copies of a vault. They have nearly every account in common, so each is read and held once.
final class RecordReader {
    private let own: [String: AccountRecord]
    /// By a hash of their text.
    private var read: [[UInt8]: AccountRecord] = [:]

    /// A record that equals one of `vault`'s shares its memory, which also makes the two quick to compare.
    init(beside vault: Vault) { own = vault.records }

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
                    if let record = try record(in: account) {
                        records[account.key] = record
                    } else {
                        unreadable[account.key] = try JSON(confidential: account.value)
                    }
                }
                document[part.key] = .object(unreadable)
            }

            var vault = Vault(json: .object(document), collection: collection)
            vault?.records = records
            return vault
        }
    }

    private func record(in member: RawMember) throws -> AccountRecord? {
        guard !own.isEmpty, let start = member.text.baseAddress else {
            return AccountRecord(json: try JSON(confidential: member.value))
        }

        let hash = Sodium.hash(start, count: member.text.count, size: 16)
        if let known = read[hash] { return known }

        let record = AccountRecord(json: try JSON(confidential: member.value))
        read[hash] = record == own[member.key] ? own[member.key] : record
        return read[hash]
    }
}
