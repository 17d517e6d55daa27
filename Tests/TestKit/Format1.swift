import CSodium
import Support

@testable import Vault

/// Lays out files as checkem 1.0.0 did, for stories that the fixtures cannot tell.
enum Format1 {
    static func file(
        _ vault: Vault, key: VaultKey, retiredKeys: [String] = [], local: [String: JSON] = [:]
    ) throws -> [UInt8] {
        var document = vault.json.object ?? [:]
        document["recovery"] = nil
        document["collection"] = try JSON(parsing: vault.collection.text)
        document["retiredKeys"] = JSON(retiredKeys)
        document["local"] = .object(local)

        let numbers = [1, key.kdf.kibibytes, key.kdf.passes].flatMap { UInt32($0).bigEndianBytes }
        let header = Array("checkem\0".utf8) + numbers + key.kdf.salt + randomBytes(24)
        let text = Array(JSON.object(document).bytes)

        var sealed = [UInt8](repeating: 0, count: text.count + 16)
        crypto_aead_xchacha20poly1305_ietf_encrypt(
            &sealed, nil, text, UInt64(text.count), header, 60, nil, Array(header.suffix(24)), Array(key.bytes))
        let body = header + sealed
        return body + Sodium.hash(body, count: body.count, size: 32)
    }
}
