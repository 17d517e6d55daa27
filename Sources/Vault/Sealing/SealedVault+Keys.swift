/// Sealing and opening.
extension SealedVault {
    /// What each box under the data key is bound to, so that neither can stand in for the other.
    private enum Purpose {
        static let document: [UInt8] = Array("document".utf8)
        static let collection: [UInt8] = Array("collection".utf8)
    }

    /// Encrypts a vault. It parses the result again, so no file is ever written that the reader would refuse.
    package convenience init(sealing state: KeyedVault) throws(VaultError) {
        let vault = state.vault
        let kdf = state.key.kdf
        let dataKey = Sodium.randomSecret(count: Sodium.keySize)

        var bytes = Self.magic
        for number in [Self.newestFormat, kdf.kibibytes, kdf.passes] { bytes += UInt32(number).bigEndianBytes }
        bytes += kdf.salt
        bytes += UInt64(state.ring.generation).bigEndianBytes

        bytes.append(part: [])
        bytes.append(part: RecoverySlot.all(sealing: dataKey, to: vault.recoveryKeys).flatMap(\.bytes))
        bytes.append(part: Sodium.box(vault.json.bytes, authenticating: Purpose.document, key: dataKey))
        bytes.append(part: Sodium.box(vault.collection.text, authenticating: Purpose.collection, key: dataKey))

        let ring = state.ring
        let slot = PassphraseSlot(
            dataKey: dataKey, folderKey: ring.folderKey, formerKeys: ring.formerKeys.values.sorted { $0.id < $1.id })
        bytes.append(part: Sodium.box(slot.json.bytes, authenticating: bytes, key: state.key.bytes))
        bytes += Sodium.hash(bytes, count: bytes.count, size: Self.checksumSize)
        try self.init(bytes: bytes, checksChecksum: false)
    }

    /// Derives the key by this file's own parameters, and opens the file with it.
    package func unlock(with passphrase: SecretBytes) throws(VaultError) -> KeyedVault {
        try open(with: VaultKey(passphrase: passphrase, kdf: kdf))
    }

    package func open(with key: VaultKey) throws(VaultError) -> KeyedVault {
        guard key.kdf == kdf else { throw .keyChanged }

        switch body {
        case .format1(let box): return try Migration.open(format1: self, box: box, with: key)
        case .format2(let parts): return try open(parts, with: key)
        }
    }

    /// Opens the file with a recovery key. Anyone who has seen its public key can make a file that this opens.
    package func open(with recoveryKey: RecoveryKey) throws(VaultError) -> Vault {
        let pair = recoveryKey.pair
        guard let parts, let dataKey = parts.recoverySlots.lazy.compactMap({ $0.dataKey(with: pair) }).first else {
            throw .wrongRecoveryKey
        }
        return try Self.vault(in: parts, dataKey: dataKey)
    }

    /// Opens the file with a key from the ring. Returns nil if none opens it.
    func open(withKeyFrom ring: KeyRing) -> KeyedVault? {
        ring.key(withID: kdf.id).flatMap { try? open(with: $0) }
    }

    private func open(_ parts: Parts, with key: VaultKey) throws(VaultError) -> KeyedVault {
        guard let text = Sodium.open(box: parts.passphraseSlot, authenticating: parts.authenticated, key: key.bytes)
        else { throw .wrongPassphrase }

        guard let json = try? JSON(confidential: text), let slot = PassphraseSlot(json: json) else { throw .damaged }

        var ring = KeyRing(key, generation: generation)
        ring.folderKey = slot.folderKey
        for former in slot.formerKeys { ring.formerKeys[former.id] = former }
        return KeyedVault(
            vault: try Self.vault(in: parts, dataKey: slot.dataKey), ring: Migration.ring(ring, inSlot: json))
    }

    private static func vault(in parts: Parts, dataKey: SecretBytes) throws(VaultError) -> Vault {
        let collection = StoredFinds {
            Sodium.open(box: parts.collection, authenticating: Purpose.collection[...], key: dataKey) ?? SecretBytes([])
        }

        guard let text = Sodium.open(box: parts.document, authenticating: Purpose.document[...], key: dataKey),
            let json = try? JSON(confidential: text), let vault = Vault(json: json, collection: collection)
        else { throw .damaged }
        return vault
    }

}

extension [UInt8] {
    fileprivate mutating func append(part: [UInt8]) {
        // With room for the small parts that follow, so that a large file is not copied again.
        reserveCapacity(count + part.count + 4096)
        self += UInt32(clamping: part.count).bigEndianBytes
        self += part
    }
}

/// What only the passphrase opens: the file's data key, and the vault's other keys.
private struct PassphraseSlot: Mapped {
    static let empty: PassphraseSlot = PassphraseSlot()

    var dataKey: SecretBytes = SecretBytes([])
    var folderKey: VaultKey?
    var formerKeys: [VaultKey] = []

    var isValid: Bool { dataKey.count == Sodium.keySize }

    mutating func map(with json: inout RecordMapping) {
        json.map(&dataKey, .secret(in: .hex))
        json.map(&folderKey, .object("folder"))
        json.map(&formerKeys, .objects("former"))
    }
}
