import CHMAC
import CScanKernels

extension Kernel {
    // Asking the CPU is slow in a virtual machine, so each choice is made once.
    private static let sha1: Kernel = firstPassingSelfTest(of: available(for: .sha1), for: .sha1)
    private static let sha256: Kernel = firstPassingSelfTest(of: available(for: .sha256), for: .sha256)
    private static let sha512: Kernel = firstPassingSelfTest(of: available(for: .sha512), for: .sha512)

    package static func chosen(for algorithm: Algorithm) -> Kernel {
        switch algorithm {
        case .sha1: sha1
        case .sha256: sha256
        case .sha512: sha512
        }
    }

    /// Our own kernels that this machine can run, in order of preference.
    package static func available(for algorithm: Algorithm) -> [Kernel] {
        let hash = algorithm.hashInC
        return [
            Kernel("AVX-512", ck_avx512_kernel(hash)), Kernel("SHA extensions", ck_extensions_kernel(hash)),
            Kernel("AVX2", ck_avx2_kernel(hash)), Kernel("baseline", ck_baseline_kernel(hash)),
        ].compactMap { $0 }
    }

    /// The first kernel that agrees with libmd on a sample, or else libmd's own.
    ///
    /// An untested compiler or CPU may then cost speed, but not give a wrong time for a GET.
    static func firstPassingSelfTest(of kernels: [Kernel], for algorithm: Algorithm) -> Kernel {
        let pads = PadStates(keys: ["the kernel's", "self-check"].map { SecretBytes($0.utf8) }, algorithm: algorithm)
        let sample = { (kernel: Kernel) in
            // Enough for two whole batches of the widest, from an odd start, with both halves of the counter in use.
            let first = (5 << 32) + 60_000_001
            var hits: Set<[Int]> = []
            kernel.scan(pads, counters: first..<first + 37, bitmap: .everything) { hits.insert([$0, $1, Int($2)]) }
            return hits
        }

        let wanted = sample(libmd)
        return kernels.first { sample($0) == wanted } ?? libmd
    }

    package static let libmd: Kernel = Kernel(name: "libmd") { run, pads in
        let size = ck_digest_size(pads.algorithm.hashInC)
        return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: size) { digest in
            var found = 0

            for (index, key) in pads.keys.enumerated() {
                pads.algorithm.withHMAC(key: key) { hmac in
                    for offset in 0..<run.count {
                        var counter = ((UInt64(run.high) << 32) + UInt64(run.low + offset)).bigEndian
                        ck_hmac_of(hmac, &counter, 8, digest.baseAddress)

                        let truncated = Generator.truncated(UnsafeBufferPointer(digest))
                        let lastSix = truncated % 1_000_000
                        run.hits[found] = ck_hit(key: UInt16(index), offset: UInt16(offset), truncated: truncated)
                        found += Int((run.bitmap[Int(lastSix >> 5)] >> (lastSix & 31)) & 1)
                    }
                }
            }
            return found
        }
    }
}
