import CCrypto
import CScanKernels
import OneTimeCodes
import Patterns

/// One way to compute a run of codes and look each up in a bitmap.
public struct Kernel: Sendable {
    /// Counters that share their upper 32 bits, and where to put those that hit.
    struct Run {
        let pads: UnsafePointer<ck_pads>
        let hash: ck_hash
        let first: UInt64
        let count: Int
        let bitmap: UnsafePointer<UInt32>
        let hits: UnsafeMutablePointer<ck_hit>

        /// Appends to the `found` hits so far if the value is in the bitmap, and returns the new count.
        @inline(__always)
        func record(_ truncated: UInt32, offset: Int, found: Int) -> Int {
            let tail = truncated % 1_000_000
            hits[found] = ck_hit(offset: UInt32(truncatingIfNeeded: offset), truncated: truncated)
            return found + Int(bitmap[Int(tail >> 5)] >> (tail & 31) & 1)
        }
    }

    private static let longestRun: Int = 2048

    public let name: String
    /// Returns the number of hits.
    let run: @Sendable (Run) -> Int

    /// The kernels that this CPU can run, fastest first.
    public static func available(for algorithm: Algorithm) -> [Kernel] { [libcrypto] }

    public static let libcrypto: Kernel = Kernel(name: "libcrypto") { run in
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 64) { digest in
            (0..<run.count).reduce(0) { found, offset in
                let size = ck_pads_hmac(run.pads, run.hash, run.first + UInt64(offset), digest.baseAddress)
                return run.record(Generator.truncated(digest[..<size]), offset: offset, found: found)
            }
        }
    }

    /// Calls `hit`, in order, with each counter whose last six digits are in the bitmap, and its truncated HMAC.
    @inline(__always)
    public func scan(_ pads: PadStates, counters: Range<Int>, bitmap: Bitmap, hit: (Int, UInt32) -> Void) {
        withUnsafeTemporaryAllocation(of: ck_hit.self, capacity: Self.longestRun) { buffer in
            var first = counters.lowerBound
            while first < counters.upperBound {
                let count = min(counters.upperBound - first, Self.longestRun, 1 << 32 - first & 0xFFFF_FFFF)
                let found = fill(buffer, pads, first: first, count: count, bitmap: bitmap)
                for entry in buffer[..<found] { hit(first + Int(entry.offset), entry.truncated) }
                first += count
            }
        }
    }

    private func fill(
        _ buffer: UnsafeMutableBufferPointer<ck_hit>, _ states: PadStates, first: Int, count: Int, bitmap: Bitmap
    ) -> Int {
        bitmap.words.withUnsafeBufferPointer { words in
            guard let words = words.baseAddress, let hits = buffer.baseAddress else { return 0 }
            return states.withPointer {
                run(Run(pads: $0, hash: states.hash, first: UInt64(first), count: count, bitmap: words, hits: hits))
            }
        }
    }
}
