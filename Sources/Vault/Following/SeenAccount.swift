/// What a snapshot said of one account, as short hashes: enough to tell which parts have changed since.
///
/// Each hash includes the account's key, so nothing can be learnt from it once that has been purged.
struct SeenAccount: JSONRepresentable, Equatable {
    /// The parts of an account that are followed, in the order in which they are stored.
    enum Part: Int, CaseIterable {
        case key, parameters, label, groups, note, counter
    }

    private let hashes: [String]

    init(_ account: Account) {
        let generator = account.generator
        hashes = Part.allCases.map { part in
            let value: JSON =
                switch part {
                case .key: .null
                case .parameters: Origin(generator: generator).json
                case .label: account.label.json
                case .groups: JSON(account.groups.sorted())
                case .note: .string(account.note)
                case .counter: JSON(generator.counter)
                }

            let bytes = JSON.array([.secret(BinaryText.hex.secretText(generator.secret)), value]).bytes
            let hash = bytes.withPointer { Sodium.hash($0, count: bytes.count, size: 16) }
            // The key's hash has to tell thousands of accounts apart, and the others only two values.
            return BinaryText.hex.text(hash.prefix(part == .key ? 12 : 4))
        }
    }

    init?(json: JSON) {
        guard let hashes = json.string?.components(separatedBy: " "), hashes.count >= Part.allCases.count else {
            return nil
        }
        self.hashes = hashes
    }

    var json: JSON { .string(hashes.joined(separator: " ")) }

    subscript(part: Part) -> String { hashes[part.rawValue] }
}
