import CSodium
import LockedMemory

/// The libsodium calls that the vault uses.
enum Sodium {
    static let keySize: Int = 32
    static let saltSize: Int = 16
    static let nonceSize: Int = 24
    static let tagSize: Int = 16

    /// Picks the fastest code for this CPU. The portable code is just as correct, so failure is harmless.
    private static let initialization: Int32 = sodium_init()

    static func argon2id(_ passphrase: SecretBytes, salt: [UInt8], kibibytes: Int, passes: Int) -> SecretBytes? {
        _ = initialization
        var status: Int32 = -1
        let key = SecretBytes(count: keySize) { key in
            status = passphrase.withPointer {
                crypto_pwhash(
                    key, UInt64(keySize), UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self),
                    UInt64(passphrase.count), salt, UInt64(passes), kibibytes * 1024, crypto_pwhash_ALG_ARGON2ID13)
            }
        }
        return status == 0 ? key : nil
    }

    static func seal(_ plaintext: SecretBytes, authenticating header: [UInt8], nonce: [UInt8], key: SecretBytes)
        -> [UInt8]
    {
        _ = initialization
        var sealed = [UInt8](repeating: 0, count: plaintext.count + tagSize)
        plaintext.withPointer { text in
            _ = key.withPointer {
                crypto_aead_xchacha20poly1305_ietf_encrypt(
                    &sealed, nil, text, UInt64(plaintext.count), header, UInt64(header.count), nil, nonce, $0)
            }
        }
        return sealed
    }

    static func open(_ sealed: [UInt8], authenticating header: [UInt8], nonce: [UInt8], key: SecretBytes)
        -> SecretBytes?
    {
        _ = initialization
        var status: Int32 = -1
        let plaintext = SecretBytes(count: max(0, sealed.count - tagSize)) { text in
            status = key.withPointer {
                crypto_aead_xchacha20poly1305_ietf_decrypt(
                    text, nil, nil, sealed, UInt64(sealed.count), header, UInt64(header.count), nonce, $0)
            }
        }
        return status == 0 ? plaintext : nil
    }

    /// Unkeyed BLAKE2b, of 16 to 64 bytes.
    static func hash(_ bytes: UnsafePointer<UInt8>, count: Int, size: Int) -> [UInt8] {
        _ = initialization
        var digest = [UInt8](repeating: 0, count: size)
        crypto_generichash(&digest, size, bytes, UInt64(count), nil, 0)
        return digest
    }
}
