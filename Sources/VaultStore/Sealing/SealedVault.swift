import Encodings
import JSONText
import LockedMemory
import Platform
import Text

/// A vault as it lies on disk. docs/vault-format.md gives the layout.
package struct SealedVault: Sendable {
    private static let magic: [UInt8] = Array("checkem\0".utf8)
    private static let version: Int = 1
    private static let headerSize: Int = 60
    private static let checksumSize: Int = 32

    package let bytes: [UInt8]
    package let recipe: KeyRecipe

    package static func isVault(_ bytes: [UInt8]) -> Bool { bytes.starts(with: magic) }

    /// Checks all that can be checked without a key. The checksum is what tells damage from a wrong passphrase.
    package init(bytes: [UInt8]) throws(VaultError) {
        let strayBytes = zip(bytes, Self.magic).count { $0 != $1 }
        guard strayBytes <= 1 else { throw .notAVault }

        let covered = bytes.count - Self.checksumSize
        guard strayBytes == 0, covered >= 12,
            Sodium.hash(bytes, count: covered, size: Self.checksumSize).elementsEqual(bytes[covered...])
        else { throw .damaged }

        let number = { (offset: Int) in Int(bigEndianBytes: bytes[offset..<offset + 4]) }
        guard number(8) <= Self.version else { throw .newerFormat(version: number(8)) }
        guard number(8) == Self.version, covered >= Self.headerSize + Sodium.tagSize else { throw .damaged }

        recipe = try KeyRecipe(kibibytes: number(12), passes: number(16), salt: Array(bytes[20..<36]))
        self.bytes = bytes
    }

    package init(sealing vault: Vault, with key: VaultKey) {
        recipe = key.recipe
        let nonce = randomBytes(Sodium.nonceSize)
        let numbers = [Self.version, recipe.kibibytes, recipe.passes].flatMap { UInt32($0).bigEndianBytes }
        let header = Self.magic + numbers + recipe.salt + nonce
        let body = header + Sodium.seal(vault.json.bytes, authenticating: header, nonce: nonce, key: key.bytes)
        bytes = body + Sodium.hash(body, count: body.count, size: Self.checksumSize)
    }

    /// Differs after every write, and says nothing about the contents.
    package var revision: String { BinaryText.hex.text(bytes.suffix(16)) }

    /// Derives the key by this file's own recipe, and opens the file with it.
    package func unlock(with passphrase: SecretBytes) throws(VaultError) -> (key: VaultKey, vault: Vault) {
        let key = try VaultKey(passphrase: passphrase, recipe: recipe)
        return (key, try open(with: key))
    }

    package func open(with key: VaultKey) throws(VaultError) -> Vault {
        guard key.recipe == recipe else { throw .keyChanged }

        let header = Array(bytes[..<Self.headerSize])
        let sealed = Array(bytes[Self.headerSize..<bytes.count - Self.checksumSize])
        guard let plaintext = Sodium.open(sealed, authenticating: header, nonce: Array(header[36...]), key: key.bytes)
        else { throw .wrongPassphrase }
        guard let vault = (try? JSON(confidential: plaintext)).flatMap(Vault.init) else {
            throw .damaged
        }
        return vault
    }
}
