import Support

/// Sealing and opening.
extension SealedVault {
    /// What each box under the data key is bound to, so that neither can stand in for the other.
    private enum Purpose {
        static let document: [UInt8] = Array("document".utf8)
        static let collection: [UInt8] = Array("collection".utf8)
    }

    /// The members of the passphrase slot, besides the data key.
    private enum Slot {
        static let otherKeys: Member<[VaultKey]> = .objects("keys")
        static let retiredIDs: Member<[String]> = .strings("retired")
        static let joinedID: Member<String> = .string("joined")
    }

    /// Encrypts a vault. It parses the result again, so no file is ever written that the reader would refuse.
    package init(sealing state: KeyedVault) throws(VaultError) {
        let vault = state.vault
        let kdf = state.key.kdf
        let dataKey = Sodium.randomSecret(count: Sodium.keySize)

        var bytes = Self.magic
        for number in [Self.newestFormat, kdf.kibibytes, kdf.passes] { bytes += UInt32(number).bigEndianBytes }
        bytes += kdf.salt
        bytes += UInt64(state.ring.generation).bigEndianBytes

        bytes.append(part: SyncNote(state).map { Array($0.json.bytes) } ?? [])
        bytes.append(part: RecoverySlot.all(sealing: dataKey, to: vault.recoveryKeys).flatMap(\.bytes))
        bytes.append(part: Sodium.box(vault.json.bytes, authenticating: Purpose.document, key: dataKey))
        bytes.append(part: Sodium.box(vault.collection.text, authenticating: Purpose.collection, key: dataKey))

        let slot = Self.passphraseSlot(holding: dataKey, and: state.ring)
        bytes.append(part: Sodium.box(slot.bytes, authenticating: bytes, key: state.key.bytes))
        bytes += Sodium.hash(bytes, count: bytes.count, size: Self.checksumSize)
        try self.init(bytes: bytes, checksChecksum: false)
    }

    /// Derives the key by this file's own parameters, and opens the file with it.
    package func unlock(with passphrase: SecretBytes) throws(VaultError) -> KeyedVault {
        try open(with: VaultKey(passphrase: passphrase, kdf: kdf))
    }

    package func open(with key: VaultKey) throws(VaultError) -> KeyedVault {
        try open(with: key, reader: RecordReader())
    }

    private func open(with key: VaultKey, reader: RecordReader) throws(VaultError) -> KeyedVault {
        guard key.kdf == kdf else { throw .keyChanged }

        switch body {
        case .format1(let box): return try openFormat1(box, with: key)
        case .format2(let parts): return try open(parts, with: key, reader: reader)
        }
    }

    /// Opens the file with a recovery key. Anyone who has seen its public key can make a file that this opens.
    package func open(with recoveryKey: RecoveryKey) throws(VaultError) -> Vault {
        let pair = recoveryKey.pair
        guard let parts, let dataKey = parts.recoverySlots.lazy.compactMap({ $0.dataKey(with: pair) }).first else {
            throw .wrongRecoveryKey
        }
        return try Self.vault(in: parts, dataKey: dataKey, reader: RecordReader())
    }

    /// Opens the file with a key from the ring. Returns nil if none opens it.
    func open(withKeyFrom ring: KeyRing, reader: RecordReader = RecordReader()) -> KeyedVault? {
        ring.key(withID: kdf.id).flatMap { try? open(with: $0, reader: reader) }
    }

    private func open(_ parts: Parts, with key: VaultKey, reader: RecordReader) throws(VaultError) -> KeyedVault {
        guard let text = Sodium.open(box: parts.passphraseSlot, authenticating: parts.authenticated, key: key.bytes)
        else { throw .wrongPassphrase }

        guard let slot = (try? JSON(confidential: text)).flatMap(Record.init), let hex = slot[.secret],
            let dataKey = try? BinaryText.hex.secretBytes(hex), dataKey.count == Sodium.keySize
        else { throw .damaged }

        let ring = KeyRing(
            key, generation: generation, others: slot[Slot.otherKeys] ?? [], retiredIDs: slot[Slot.retiredIDs] ?? [],
            joinedID: slot[Slot.joinedID])
        return KeyedVault(vault: try Self.vault(in: parts, dataKey: dataKey, reader: reader), ring: ring)
    }

    private static func vault(in parts: Parts, dataKey: SecretBytes, reader: RecordReader) throws(VaultError) -> Vault {
        let collection = StoredFinds {
            Sodium.open(box: parts.collection, authenticating: Purpose.collection[...], key: dataKey) ?? SecretBytes([])
        }

        guard let text = Sodium.open(box: parts.document, authenticating: Purpose.document[...], key: dataKey),
            let vault = reader.vault(in: text, collection: collection)
        else { throw .damaged }
        return vault
    }

    private static func passphraseSlot(holding dataKey: SecretBytes, and ring: KeyRing) -> JSON {
        var slot = Record()
        slot[.secret] = BinaryText.hex.secretText(dataKey)
        slot[Slot.otherKeys] = ring.otherKeys.values.sorted { $0.id < $1.id }
        slot[Slot.retiredIDs] = ring.retiredIDs.sorted()
        slot[Slot.joinedID] = ring.joinedID
        return slot.json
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
