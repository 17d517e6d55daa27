import CCrypto
import LockedMemory
import OneTimeCodes

/// An HMAC key with its two padded blocks already hashed. As good as the key, so it is locked and wiped like one.
package struct PadStates: Sendable {
    let hash: ck_hash
    private let storage: SecretBytes

    package init(key: SecretBytes, algorithm: Algorithm) {
        let hash =
            switch algorithm {
            case .sha1: CK_SHA1
            case .sha256: CK_SHA256
            case .sha512: CK_SHA512
            }
        self.hash = hash
        storage = SecretBytes(count: MemoryLayout<ck_pads>.size) { bytes in
            let pads = UnsafeMutableRawPointer(bytes).assumingMemoryBound(to: ck_pads.self)
            key.withPointer { ck_pads_init(pads, hash, $0, key.count) }
        }
    }

    func withPointer<Value>(_ body: (UnsafePointer<ck_pads>) -> Value) -> Value {
        storage.withPointer { body(UnsafeRawPointer($0).assumingMemoryBound(to: ck_pads.self)) }
    }
}
