/// How a passphrase becomes a key. The salt is new with every passphrase, so it also names the key.
package struct KDFParameters: Hashable, Sendable {
    package static let mebibyteRange: ClosedRange<Int> = 19...2048
    package static let defaultMebibytes: Int = 256

    package let kibibytes: Int
    package let passes: Int
    let salt: [UInt8]

    package init(mebibytes: Int) throws(VaultError) {
        try self.init(kibibytes: mebibytes * 1024, passes: 3, salt: randomBytes(Sodium.saltSize))
    }

    /// Checks the parameters.
    /// This bounds the work before any is done, as a header can be authenticated only afterwards.
    init(kibibytes: Int, passes: Int, salt: [UInt8]) throws(VaultError) {
        guard (8...Self.mebibyteRange.upperBound * 1024).contains(kibibytes), (1...8).contains(passes),
            salt.count == Sodium.saltSize
        else { throw .unreasonableCost }
        self.kibibytes = kibibytes
        self.passes = passes
        self.salt = salt
    }

    package var id: String { BinaryText.hex.text(salt) }
}

/// The key derived from a passphrase, which opens a file's passphrase slot.
package struct VaultKey: Equatable, Sendable {
    package let kdf: KDFParameters
    let bytes: SecretBytes

    var id: String { kdf.id }

    package init(passphrase: SecretBytes, kdf: KDFParameters) throws(VaultError) {
        guard
            let bytes = Sodium.argon2id(
                passphrase.composed, salt: kdf.salt, kibibytes: kdf.kibibytes, passes: kdf.passes)
        else { throw .outOfMemory(mebibytes: kdf.kibibytes / 1024) }
        self.kdf = kdf
        self.bytes = bytes
    }
}

extension VaultKey: JSONRepresentable {
    package init?(json: JSON) {
        guard let kibibytes = json["memory"].integer, let passes = json["passes"].integer,
            let salt = json["salt"].string.flatMap(BinaryText.hex.bytes),
            let kdf = try? KDFParameters(kibibytes: kibibytes, passes: passes, salt: salt),
            let text = json["secret"].secret, let bytes = try? BinaryText.hex.secretBytes(text),
            bytes.count == Sodium.keySize
        else { return nil }
        self.kdf = kdf
        self.bytes = bytes
    }

    package var json: JSON {
        [
            "memory": .integer(kdf.kibibytes), "passes": .integer(kdf.passes), "salt": .string(id),
            "secret": .secret(BinaryText.hex.secretText(bytes)),
        ]
    }
}
