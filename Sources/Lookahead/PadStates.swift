import CCrypto
import CScanKernels
import LockedMemory
import OneTimeCodes

/// An HMAC key with its two padded blocks already hashed. As good as the key, so it is locked and wiped like one.
package struct PadStates: Sendable {
    /// For libcrypto, which cannot be given a state to start from.
    let key: SecretBytes
    let algorithm: Algorithm
    private let storage: SecretBytes

    package init(key: SecretBytes, algorithm: Algorithm) {
        let hash = algorithm.hashInC
        // If libcrypto refuses to hash, the account gives no codes at all, and says so wherever one is asked for.
        let block = SecretBytes(count: 128) { block in _ = key.withPointer { ck_key_block(hash, $0, key.count, block) }
        }

        self.key = key
        self.algorithm = algorithm
        storage = SecretBytes(count: MemoryLayout<ck_pads>.size) { bytes in
            let pads = UnsafeMutableRawPointer(bytes).assumingMemoryBound(to: ck_pads.self)
            block.withPointer { ck_hash_pads(hash, $0, pads) }
        }
        ck_wipe_stack()
    }

    func withPointer<Value>(_ body: (UnsafePointer<ck_pads>) -> Value) -> Value {
        storage.withPointer { body(UnsafeRawPointer($0).assumingMemoryBound(to: ck_pads.self)) }
    }
}
