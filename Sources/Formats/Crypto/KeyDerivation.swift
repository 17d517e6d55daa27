import COnDemand
import CSodium

/// The derivation of a 32-byte key from a file's password.
/// Its cost is checked on creation, before any password is asked for.
struct KeyDerivation {
    private static let keySize: Int = 32
    private static let mostMemory: Int = 2 << 30
    private static let mostIterations: Int = 10_000_000

    /// How many bytes of memory the derivation needs.
    private let memory: Int
    private let derive: (_ password: UnsafePointer<CChar>, _ count: Int, _ key: UnsafeMutablePointer<UInt8>) -> Bool

    static func pbkdf2(_ algorithm: Algorithm, salt: [UInt8], iterations: Int) throws(ImportError) -> KeyDerivation {
        try check([iterations], productAtMost: mostIterations)
        let libcrypto = try ck_crypto.load()
        return KeyDerivation(memory: 0) { password, count, key in
            let status = libcrypto.PBKDF2_HMAC(
                password, Int32(count), salt, Int32(salt.count), Int32(iterations), algorithm.digest(in: libcrypto),
                Int32(keySize), key)
            return status == 1
        }
    }

    /// An scrypt derivation. `share` is how many such derivations the file may ask for.
    static func scrypt(salt: [UInt8], n: Int, r: Int, p: Int, share: Int = 1) throws(ImportError) -> KeyDerivation {
        try check([128, n, r], productAtMost: mostMemory)
        try check([128, r, p], productAtMost: 1 << 24)
        try check([128, n, r, p, share], productAtMost: 4 * mostMemory)
        let libcrypto = try ck_crypto.load()
        return KeyDerivation(memory: 128 * n * r) { password, count, key in
            let status = libcrypto.PBE_scrypt(
                password, count, salt, salt.count, UInt64(n), UInt64(r), UInt64(p), UInt64(2 * mostMemory), key, keySize
            )
            return status == 1
        }
    }

    /// An Argon2id derivation. It uses libargon2, because libsodium has only one lane.
    static func argon2id(salt: [UInt8], passes: Int, kibibytes: Int, lanes: Int) throws(ImportError) -> KeyDerivation {
        try check([kibibytes, 1024], productAtMost: mostMemory)
        try check([kibibytes, 1024, passes], productAtMost: 16 * mostMemory)
        try check([lanes], productAtMost: 64)

        // Each pass starts threads, however little memory it covers.
        try check([lanes, passes], productAtMost: 16_384)
        let libargon2 = try ck_argon2.load()
        return KeyDerivation(memory: kibibytes * 1024) { password, count, key in
            let status = libargon2.hash_raw(
                UInt32(passes), UInt32(kibibytes), UInt32(lanes), password, count, salt, salt.count, key, keySize)
            return status == 0
        }
    }

    static func sha256(_ bytes: SecretBytes) -> SecretBytes {
        SecretBytes(count: 32) { digest in
            _ = bytes.withPointer { crypto_hash_sha256(digest, $0, UInt64(bytes.count)) }
        }
    }

    func key(from password: SecretBytes) throws(ImportError) -> SecretBytes {
        try SecretBytes(count: Self.keySize) { key throws(ImportError) in
            let succeeded = password.withPointer { text in
                derive(UnsafeRawPointer(text).assumingMemoryBound(to: CChar.self), password.count, key)
            }

            guard succeeded else {
                guard Memory.canSpare(memory) else { throw .outOfMemory(bytes: memory) }
                throw .damaged("its key derivation settings cannot be used")
            }
        }
    }

    private static func check(_ factors: [Int], productAtMost limit: Int) throws(ImportError) {
        guard factors.allSatisfy({ $0 > 0 }) else { throw .damaged("its key derivation settings cannot be used") }
        guard factors.reduce(1, { $0 * Double($1) }) <= Double(limit) else { throw .tooCostly }
    }
}

extension [UInt8]? {
    /// The plaintext. If there is none it throws, for a format that cannot tell a wrong password from damage.
    func decrypted() throws(ImportError) -> [UInt8] {
        guard let self else { throw .wrongPasswordOrDamaged }
        return self
    }
}

extension Algorithm {
    /// The algorithm's `EVP_MD`.
    fileprivate func digest(in libcrypto: ck_crypto) -> OpaquePointer? {
        switch self {
        case .sha1: libcrypto.sha1()
        case .sha256: libcrypto.sha256()
        case .sha512: libcrypto.sha512()
        }
    }
}
