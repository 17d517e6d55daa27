/// A key to the vault that is kept on paper: 128 random bits, and a checksum that tells a typo from a wrong key.
package struct RecoveryKey: Sendable {
    /// Why text is not a recovery key. No case carries any of it.
    package enum Typo: Reportable, Equatable {
        case length(Int)
        case character(position: Int)
        case check

        package var report: Failure {
            let problem =
                switch self {
                case .length(let count): "a recovery key has 32 letters and digits, and that has \(count.grouped)"
                case .character(let position): "character \(position) of the recovery key cannot be right"
                case .check: "that recovery key has a typo"
                }
            return Failure(
                problem, remedy: "compare it with the paper: it is eight groups of four, from A-Z and 2-7",
                status: .passphrase)
        }
    }

    private static let randomSize: Int = 16
    private static let checkSize: Int = 4
    private static let symbolCount: Int = 32
    /// The letter that each digit is read as. Base32 has none of these digits, so each can only be a misread letter.
    private static let lookalikes: [UInt8: UInt8] = [
        UInt8(ascii: "0"): UInt8(ascii: "O"), UInt8(ascii: "1"): UInt8(ascii: "I"),
        UInt8(ascii: "8"): UInt8(ascii: "B"),
    ]

    private let random: SecretBytes

    /// Generates a random recovery key.
    package init() { random = Sodium.randomSecret(count: Self.randomSize) }

    /// Reads a typed recovery key. Only letters and digits count, in either case.
    package init(typed text: SecretBytes) throws(Typo) {
        let symbols = SecretBuffer()
        for byte in text where byte.isLetter || byte.isDigit { symbols.append(Self.lookalikes[byte] ?? byte) }
        guard symbols.count == Self.symbolCount else { throw .length(symbols.count) }

        guard let bytes = try? BinaryText.base32.secretBytes(symbols.bytes) else {
            throw .character(position: (symbols.bytes.firstIndex(of: UInt8(ascii: "9")) ?? 0) + 1)
        }
        random = SecretBytes(bytes.prefix(Self.randomSize))
        guard check.elementsEqual(bytes.suffix(Self.checkSize)) else { throw .check }
    }

    /// The key as it is written down: groups of four, joined by dashes.
    package var text: SecretBytes {
        let bytes = SecretBuffer()
        bytes.append(contentsOf: random)
        bytes.append(contentsOf: check)

        let grouped = SecretBuffer()
        for (index, symbol) in BinaryText.base32.secretText(bytes.bytes).enumerated() {
            if index > 0, index.isMultiple(of: 4) { grouped.append(UInt8(ascii: "-")) }
            grouped.append(symbol)
        }
        return grouped.bytes
    }

    var pair: Sodium.KeyPair { Sodium.keyPair(seed: hash(for: "checkem recovery seed")) }

    /// The public key, in hex.
    var id: String { BinaryText.hex.text(pair.publicKey) }

    private var check: Slice<SecretBytes> { hash(for: "checkem recovery check").prefix(Self.checkSize) }

    private func hash(for purpose: String) -> SecretBytes {
        let input = SecretBuffer()
        input.append(contentsOf: purpose.utf8)
        input.append(contentsOf: random)
        return Sodium.secretHash(input.bytes)
    }
}
