import CScanKernels

/// One way to compute a run of codes and look each up in a bitmap.
package struct Kernel: Sendable {
    /// The most keys that are scanned together. More would share little else, and need a longer list of hits.
    static let mostKeys: Int = 64
    private static let longestRun: Int = 2048

    package let name: String
    /// Scans one run and returns the number of hits. A batched kernel may report a few past the end of the run.
    let run: @Sendable (ck_run, PadStates) -> Int

    /// Calls `hit` for each code whose last six digits are in the bitmap. Each key's hits come in order.
    @inline(__always)
    package func scan(
        _ pads: PadStates, counters: Range<Int>, bitmap: Bitmap, unless isCancelled: () -> Bool = { false },
        hit: (_ key: Int, _ counter: Int, _ truncated: UInt32) -> Void
    ) {
        guard !counters.isEmpty, !isCancelled() else { return }

        let capacity = pads.keys.count * (min(counters.count, Self.longestRun) + Int(CK_SPARE_HITS))
        withUnsafeTemporaryAllocation(of: ck_hit.self, capacity: capacity) { buffer in
            var first = counters.lowerBound
            while first < counters.upperBound, !isCancelled() {
                let untilCarry = (1 << 32) - (first & 0xFFFF_FFFF)
                let count = min(counters.upperBound - first, Self.longestRun, untilCarry)
                let found = fill(buffer, pads, first: first, count: count, bitmap: bitmap)

                for entry in buffer[..<found] where entry.offset < count {
                    hit(Int(entry.key), first + Int(entry.offset), entry.truncated)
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
            states.withPointer { pads in
                let job = ck_run(
                    pads: pads, key_count: UInt32(states.keys.count), high: UInt32(truncatingIfNeeded: first >> 32),
                    low: UInt32(truncatingIfNeeded: first),
                    count: UInt32(count), bitmap: words.baseAddress, hits: buffer.baseAddress)
                return run(job, states)
            }
        }
    }
}

extension Kernel {
    /// Wraps a C kernel, or fails if `function` is nil.
    init?(_ name: String, _ function: ck_kernel?) {
        guard let function else { return nil }
        self.init(name: name) { job, _ in withUnsafePointer(to: job) { function($0) } }
    }
}
