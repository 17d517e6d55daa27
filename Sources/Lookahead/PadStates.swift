import CCrypto
import CScanKernels
import LockedMemory
import OneTimeCodes

/// An HMAC key with its two padded blocks already hashed. As good as the key, so it is locked and wiped like one.
package struct PadStates: Sendable {
    /// The room for one state. SHA1 uses five of the words.
    static let stateWords: Int = 8

    private let key: SecretBytes
    private let hash: ck_hash
    /// The inner state, then the outer. Zeros for SHA512, which only libcrypto computes.
    private let storage: SecretBytes

    package init(key: SecretBytes, algorithm: Algorithm) {
        let hash =
            switch algorithm {
            case .sha1: CK_SHA1
            case .sha256: CK_SHA256
            case .sha512: CK_SHA512
            }
        let block = SecretBytes(count: 128) { block in key.withPointer { ck_key_block(hash, $0, key.count, block) } }

        self.key = key
        self.hash = hash
        storage = SecretBytes(count: 2 * Self.stateWords * 4) { bytes in
            let states = UnsafeMutableRawPointer(bytes).assumingMemoryBound(to: UInt32.self)
            states.initialize(repeating: 0, count: 2 * Self.stateWords)
            Kernel.hashPaddedKeys(block, algorithm: algorithm, inner: states, outer: states + Self.stateWords)
        }
        ck_wipe_stack()
    }

    func withWords<Value>(_ body: (UnsafePointer<UInt32>) -> Value) -> Value {
        storage.withPointer { body(UnsafeRawPointer($0).assumingMemoryBound(to: UInt32.self)) }
    }

    /// The same key as libcrypto holds it, which cannot be given a state to start from.
    func withLibcryptoHMAC<Value>(_ body: (UnsafePointer<ck_hmac>) -> Value) -> Value {
        var hmac = ck_hmac()
        defer { OPENSSL_cleanse(&hmac, MemoryLayout<ck_hmac>.size) }

        key.withPointer { ck_hmac_init(&hmac, hash, $0, key.count) }
        return withUnsafePointer(to: &hmac, body)
    }
}
