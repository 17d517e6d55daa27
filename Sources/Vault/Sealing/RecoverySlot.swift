/// A file's data key, sealed to one recovery key.
struct RecoverySlot: Sendable {
    /// The most recovery slots in one file. Each is tried in turn, so this bounds the work.
    static let mostInFile: Int = 64
    private static let dateSize: Int = 8
    private static let size: Int = dateSize + Sodium.keySize + Sodium.sealOverhead

    /// When the recovery key was made.
    let made: Moment
    private let sealedKey: [UInt8]

    var bytes: [UInt8] { UInt64(made.unixSeconds).bigEndianBytes + sealedKey }

    static func all(sealing dataKey: SecretBytes, to keys: RecoveryKeys) -> [RecoverySlot] {
        keys.live.inOrder.prefix(mostInFile).compactMap { id, record in
            let sealedKey = BinaryText.hex.bytes(id).flatMap { Sodium.seal(dataKey, to: $0) }
            return sealedKey.map { RecoverySlot(made: record.made, sealedKey: $0) }
        }
    }

    static func all(in part: ArraySlice<UInt8>) throws(VaultError) -> [RecoverySlot] {
        guard part.count.isMultiple(of: size), part.count <= mostInFile * size else { throw .damaged }

        return stride(from: part.startIndex, to: part.endIndex, by: size).map { start in
            let slot = part[start..<start + size]
            let made = Moment(validating: Int(bigEndianBytes: slot.prefix(dateSize)))
            return RecoverySlot(made: made ?? .epoch, sealedKey: Array(slot.dropFirst(dateSize)))
        }
    }

    func dataKey(with pair: Sodium.KeyPair) -> SecretBytes? { Sodium.open(sealed: sealedKey, with: pair) }
}
