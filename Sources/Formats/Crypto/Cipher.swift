import COnDemand
import CSodium

/// The ciphers that other apps use, from libcrypto and libsodium. Nil means that the key or the data is wrong.
enum Cipher {
    /// What AES-GCM makes of a message.
    struct Sealed {
        let ciphertext: [UInt8]
        let nonce: [UInt8]
        let tag: [UInt8]
    }

    static let nonceSize: Int = 12
    static let tagSize: Int = 16

    /// Decrypts AES-256-GCM, with the tag at the end of `sealed`.
    static func openGCM(
        _ sealed: some Collection<UInt8>, nonce: some Collection<UInt8>, key: SecretBytes,
        authenticating extra: String = ""
    ) throws -> [UInt8]? {
        guard sealed.count >= tagSize, nonce.count == nonceSize else { return nil }

        let ciphertext = Array(sealed.dropLast(tagSize))
        var tag = Array(sealed.suffix(tagSize))
        let libcrypto = try ck_crypto.load()
        return libcrypto.run(libcrypto.aes_256_gcm(), on: ciphertext, key: key, start: Array(nonce)) { context in
            libcrypto.CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, Int32(tagSize), &tag) == 1
                && libcrypto.authenticate(extra, in: context)
        }
    }

    /// Decrypts AES-256-GCM in the common layout of nonce, ciphertext and tag.
    static func openGCM(nonceFirst sealed: ArraySlice<UInt8>, key: SecretBytes, authenticating extra: String = "")
        throws -> [UInt8]?
    {
        try openGCM(sealed.dropFirst(nonceSize), nonce: sealed.prefix(nonceSize), key: key, authenticating: extra)
    }

    static func sealGCM(_ plaintext: [UInt8], key: SecretBytes) throws -> Sealed {
        var tag = [UInt8](repeating: 0, count: tagSize)
        let nonce = randomBytes(nonceSize)
        let libcrypto = try ck_crypto.load()
        let ciphertext = libcrypto.run(
            libcrypto.aes_256_gcm(), on: plaintext, key: key, start: nonce, encrypting: true,
            afterwards: { libcrypto.CIPHER_CTX_ctrl($0, EVP_CTRL_GCM_GET_TAG, Int32(tagSize), &tag) == 1 })
        guard let ciphertext else {
            throw Failure("libcrypto refused to encrypt", remedy: "check the OpenSSL installation")
        }
        return Sealed(ciphertext: ciphertext, nonce: nonce, tag: tag)
    }

    /// Decrypts AES-256-CBC with PKCS#7 padding.
    static func openCBC(_ ciphertext: [UInt8], start: [UInt8], key: SecretBytes) throws -> [UInt8]? {
        let libcrypto = try ck_crypto.load()
        return start.count == 16 ? libcrypto.run(libcrypto.aes_256_cbc(), on: ciphertext, key: key, start: start) : nil
    }

    /// Decrypts one message of libsodium's secret stream.
    static func openStream(_ sealed: [UInt8], header: [UInt8], key: SecretBytes) -> [UInt8]? {
        let overhead = crypto_secretstream_xchacha20poly1305_abytes()
        guard sodium_init() >= 0, header.count == 24, sealed.count >= overhead else { return nil }

        var state = crypto_secretstream_xchacha20poly1305_state()
        var plaintext = [UInt8](repeating: 0, count: sealed.count - overhead)
        _ = key.withPointer { crypto_secretstream_xchacha20poly1305_init_pull(&state, header, $0) }

        let status = crypto_secretstream_xchacha20poly1305_pull(
            &state, &plaintext, nil, nil, sealed, UInt64(sealed.count), nil, 0)
        return status == 0 ? plaintext : nil
    }
}

extension ck_crypto {
    fileprivate func authenticate(_ extra: String, in context: OpaquePointer) -> Bool {
        var size: Int32 = 0
        return extra.isEmpty || CipherUpdate(context, nil, &size, extra, Int32(extra.utf8.count)) == 1
    }

    fileprivate func run(
        _ cipher: OpaquePointer?, on input: [UInt8], key: SecretBytes, start: [UInt8], encrypting: Bool = false,
        beforehand: (OpaquePointer) -> Bool = { _ in true }, afterwards: (OpaquePointer) -> Bool = { _ in true }
    ) -> [UInt8]? {
        guard key.count == 32, let size = Int32(exactly: input.count), let context = CIPHER_CTX_new()
        else {
            return nil
        }

        defer { CIPHER_CTX_free(context) }
        var body = [UInt8](repeating: 0, count: input.count + 16)
        var ending = [UInt8](repeating: 0, count: 16)
        var bodySize: Int32 = 0
        var endingSize: Int32 = 0
        guard key.withPointer({ CipherInit_ex(context, cipher, nil, $0, start, encrypting ? 1 : 0) }) == 1,
            beforehand(context),
            CipherUpdate(context, &body, &bodySize, input, size) == 1,
            CipherFinal_ex(context, &ending, &endingSize) == 1,
            afterwards(context)
        else { return nil }
        return Array(body.prefix(Int(bodySize)) + ending.prefix(Int(endingSize)))
    }
}
