import CCrypto
import CScanKernels
import OneTimeCodes
import Patterns

/// One way to compute a run of codes and look each up in a bitmap.
package struct Kernel: Sendable {
    /// Counters that share their upper 32 bits, and where to put those that hit.
    struct Run {
        let pads: PadStates
        let inner: UnsafePointer<UInt32>
        let first: UInt64
        let count: Int
        let bitmap: UnsafePointer<UInt32>
        let hits: UnsafeMutablePointer<ck_hit>

        var outer: UnsafePointer<UInt32> { inner + PadStates.stateWords }
        var high: UInt32 { UInt32(truncatingIfNeeded: first >> 32) }
        var low: UInt32 { UInt32(truncatingIfNeeded: first) }

        /// Appends to the `found` hits so far if the value is in the bitmap, and returns the new count.
        @inline(__always)
        func record(_ truncated: UInt32, offset: Int, found: Int) -> Int {
            let tail = truncated % 1_000_000
            hits[found] = ck_hit(offset: UInt32(truncatingIfNeeded: offset), truncated: truncated)
            return found + Int((bitmap[Int(tail >> 5)] >> (tail & 31)) & 1)
        }
    }

    private static let longestRun: Int = 4096

    // Asking the CPU is slow in a virtual machine, so it is done once.
    private static let sha1: [Kernel] = [
        Kernel("SHA extensions", ck_sha1_extensions_kernel()), Kernel("AVX2", ck_sha1_avx2_kernel()), .portableSHA1,
        libcrypto,
    ].compactMap { $0 }
    private static let sha256: [Kernel] = [
        Kernel("SHA extensions", ck_sha256_extensions_kernel()), Kernel("AVX2", ck_sha256_avx2_kernel()),
        .portableSHA256, libcrypto,
    ].compactMap { $0 }

    package let name: String
    /// Returns the number of hits. A kernel that works in batches may report a few past the end of the run.
    let run: @Sendable (Run) -> Int

    /// The kernels that this CPU can run, in order of preference.
    package static func available(for algorithm: Algorithm) -> [Kernel] {
        switch algorithm {
        case .sha1: sha1
        case .sha256: sha256
        case .sha512: [libcrypto]
        }
    }

    package static let libcrypto: Kernel = Kernel(name: "libcrypto") { run in
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 64) { digest in
            run.pads.withLibcryptoHMAC { hmac in
                (0..<run.count).reduce(0) { found, offset in
                    let size = ck_hmac_of_counter(hmac, run.first + UInt64(offset), digest.baseAddress)
                    let value = Generator.truncated(UnsafeBufferPointer(rebasing: digest[..<size]))
                    return run.record(value, offset: offset, found: found)
                }
            }
        }
    }

    /// Calls `hit`, in order, with each counter whose last six digits are in the bitmap, and its truncated HMAC.
    @inline(__always)
    package func scan(
        _ pads: PadStates, counters: Range<Int>, bitmap: Bitmap, unless isCancelled: () -> Bool = { false },
        hit: (Int, UInt32) -> Void
    ) {
        guard !counters.isEmpty, !isCancelled() else { return }

        let capacity = min(counters.count, Self.longestRun) + Int(CK_SPARE_HITS)
        withUnsafeTemporaryAllocation(of: ck_hit.self, capacity: capacity) { buffer in
            var first = counters.lowerBound
            while first < counters.upperBound, !isCancelled() {
                let untilCarry = (1 << 32) - (first & 0xFFFF_FFFF)
                let count = min(counters.upperBound - first, Self.longestRun, untilCarry)
                let found = fill(buffer, pads, first: first, count: count, bitmap: bitmap)

                for entry in buffer[..<found] where entry.offset < count {
                    hit(first + Int(entry.offset), entry.truncated)
                }
                first += count
            }
        }
        ck_wipe_stack()
    }

    private func fill(
        _ buffer: UnsafeMutableBufferPointer<ck_hit>, _ states: PadStates, first: Int, count: Int, bitmap: Bitmap
    ) -> Int {
        bitmap.words.withUnsafeBufferPointer { words in
            guard let words = words.baseAddress, let hits = buffer.baseAddress else { return 0 }
            return states.withWords {
                run(Run(pads: states, inner: $0, first: UInt64(first), count: count, bitmap: words, hits: hits))
            }
        }
    }
}

extension Kernel {
    fileprivate init?(_ name: String, _ function: ck_kernel?) {
        guard let function else { return nil }

        self.init(name: name) { run in
            var plain = ck_run(
                inner: run.inner, outer: run.outer, high: run.high, low: run.low, count: UInt32(run.count),
                bitmap: run.bitmap, hits: run.hits)
            return function(&plain)
        }
    }
}
