import CHMAC
import CScanKernels

/// HMAC keys with their two padded blocks already hashed.
/// They are as secret as the keys, so they are locked and wiped too.
package struct PadStates: Sendable {
    /// The keys themselves, for libmd, which cannot be given a state to start from.
    let keys: [SecretBytes]
    let algorithm: Algorithm
    private let storage: SecretBytes

    package init(keys: [SecretBytes], algorithm: Algorithm) {
        let hash = algorithm.hashInC
        self.keys = keys
        self.algorithm = algorithm

        storage = SecretBytes(count: keys.count * MemoryLayout<ck_pads>.stride) { bytes in
            let pads = UnsafeMutableRawPointer(bytes).assumingMemoryBound(to: ck_pads.self)

            for (index, key) in keys.enumerated() {
                let block = SecretBytes(count: 128) { block in
                    key.withPointer { ck_key_block(hash, $0, key.count, block) }
                }
                block.withPointer { ck_hash_pads(hash, $0, pads + index) }
            }
        }
        ck_wipe_stack()
    }

    func withPointer<Value>(_ body: (UnsafePointer<ck_pads>) -> Value) -> Value {
        storage.withPointer { body(UnsafeRawPointer($0).assumingMemoryBound(to: ck_pads.self)) }
    }
}
