import CSodium

/// The libsodium calls that the vault uses.
enum Sodium {
    /// An X25519 key pair.
    struct KeyPair {
        let publicKey: [UInt8]
        let secretKey: SecretBytes
    }

    static let keySize: Int = 32
    static let saltSize: Int = 16
    static let nonceSize: Int = 24
    static let tagSize: Int = 16
    /// What `seal` adds: a public key of its own, and a tag.
    static let sealOverhead: Int = keySize + tagSize

    /// The result of `sodium_init`, which picks the fastest code for this CPU.
    ///
    /// The portable code is just as correct, so failure is harmless.
    private static let initialization: Int32 = sodium_init()

    static func randomSecret(count: Int) -> SecretBytes {
        _ = initialization
        return SecretBytes(count: count) { randombytes_buf($0, count) }
    }

    static func argon2id(_ passphrase: SecretBytes, salt: [UInt8], kibibytes: Int, passes: Int) -> SecretBytes? {
        _ = initialization
        return output(count: keySize) { key in
            passphrase.withPointer { text in
                crypto_pwhash(
                    key, UInt64(keySize), UnsafeRawPointer(text).assumingMemoryBound(to: CChar.self),
                    UInt64(passphrase.count), salt, UInt64(passes), kibibytes * 1024, crypto_pwhash_ALG_ARGON2ID13)
            }
        }
    }

    /// Unkeyed BLAKE2b, of 16 to 64 bytes.
    static func hash(_ bytes: UnsafePointer<UInt8>, count: Int, size: Int) -> [UInt8] {
        _ = initialization
        var digest = [UInt8](repeating: 0, count: size)
        crypto_generichash(&digest, size, bytes, UInt64(count), nil, 0)
        return digest
    }

    /// Unkeyed BLAKE2b-256, for a digest that is itself a secret.
    static func secretHash(_ bytes: SecretBytes) -> SecretBytes {
        _ = initialization
        return SecretBytes(count: keySize) { digest in
            _ = bytes.withPointer { crypto_generichash(digest, keySize, $0, UInt64(bytes.count), nil, 0) }
        }
    }

    /// The secret bytes that `fill` writes, or nil unless it returns libsodium's status for success.
    private static func output(count: Int, fill: (UnsafeMutablePointer<UInt8>) -> Int32) -> SecretBytes? {
        var status: Int32 = -1
        let bytes = SecretBytes(count: count) { status = fill($0) }
        return status == 0 ? bytes : nil
    }
}

// MARK: Under a secret key

extension Sodium {
    /// Encrypts with XChaCha20-Poly1305. Returns a random nonce followed by the ciphertext.
    static func box(_ plaintext: SecretBytes, authenticating extra: [UInt8], key: SecretBytes) -> [UInt8] {
        _ = initialization
        let nonce = randomBytes(nonceSize)
        var ciphertext = [UInt8](repeating: 0, count: plaintext.count + tagSize)

        plaintext.withPointer { text in
            _ = key.withPointer { key in
                crypto_aead_xchacha20poly1305_ietf_encrypt(
                    &ciphertext, nil, text, UInt64(plaintext.count), extra, UInt64(extra.count), nil, nonce, key)
            }
        }
        return nonce + ciphertext
    }

    static func open(box: ArraySlice<UInt8>, authenticating extra: ArraySlice<UInt8>, key: SecretBytes) -> SecretBytes?
    {
        _ = initialization
        guard box.count >= nonceSize + tagSize else { return nil }

        return output(count: box.count - nonceSize - tagSize) { text in
            box.withUnsafeBufferPointer { box in
                extra.withUnsafeBufferPointer { extra in
                    key.withPointer { key in
                        guard let nonce = box.baseAddress else { return -1 }
                        return crypto_aead_xchacha20poly1305_ietf_decrypt(
                            text, nil, nil, nonce + nonceSize, UInt64(box.count - nonceSize), extra.baseAddress,
                            UInt64(extra.count), nonce, key)
                    }
                }
            }
        }
    }
}

// MARK: To a public key

extension Sodium {
    static func keyPair(seed: SecretBytes) -> KeyPair {
        _ = initialization
        var publicKey = [UInt8](repeating: 0, count: keySize)
        let secretKey = SecretBytes(count: keySize) { secretKey in
            _ = seed.withPointer { crypto_box_seed_keypair(&publicKey, secretKey, $0) }
        }
        return KeyPair(publicKey: publicKey, secretKey: secretKey)
    }

    /// Encrypts a secret to a public key. Returns nil if that key is not usable.
    static func seal(_ secret: SecretBytes, to publicKey: [UInt8]) -> [UInt8]? {
        _ = initialization
        guard publicKey.count == keySize else { return nil }

        var sealed = [UInt8](repeating: 0, count: secret.count + sealOverhead)
        let status = secret.withPointer { crypto_box_seal(&sealed, $0, UInt64(secret.count), publicKey) }
        return status == 0 ? sealed : nil
    }

    static func open(sealed: [UInt8], with pair: KeyPair) -> SecretBytes? {
        _ = initialization
        guard sealed.count >= sealOverhead else { return nil }

        return output(count: sealed.count - sealOverhead) { secret in
            pair.secretKey.withPointer {
                crypto_box_seal_open(secret, sealed, UInt64(sealed.count), pair.publicKey, $0)
            }
        }
    }
}
