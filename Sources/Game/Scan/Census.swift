/// How often each six-digit value came up in a scan.
package final class Census: @unchecked Sendable {
    /// One thread's counts. Only their low bytes are touched for each code, which keeps them near the cache.
    struct Tally: @unchecked Sendable {
        fileprivate let lowBytes: UnsafeMutableBufferPointer<UInt8> = .allocate(capacity: Bitmap.valueCount)
        fileprivate let carries: UnsafeMutableBufferPointer<UInt32> = .allocate(capacity: Bitmap.valueCount)

        fileprivate init() {
            lowBytes.initialize(repeating: 0)
            carries.initialize(repeating: 0)
        }

        @inline(__always)
        func count(_ value: Int) {
            lowBytes[value] &+= 1
            if lowBytes[value] == 0 { carries[value] &+= 1 }
        }

        fileprivate subscript(value: Int) -> Int { (Int(carries[value]) << 8) + Int(lowBytes[value]) }
    }

    /// One tally for each thread, so that counting needs no lock.
    let tallies: [Tally]

    init(threadCount: Int) { tallies = (0..<threadCount).map { _ in Tally() } }

    deinit {
        for tally in tallies {
            tally.lowBytes.deallocate()
            tally.carries.deallocate()
        }
    }

    package var total: Int { count(in: .everything) }

    package func count(of pattern: Pattern) -> Int { count(in: Bitmap([pattern])) }

    private func count(in bitmap: Bitmap) -> Int {
        var count = 0
        for tally in tallies { bitmap.forEachValue { count += tally[$0] } }
        return count
    }
}
