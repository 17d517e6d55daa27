import Patterns

/// How often each six-digit value came up in a scan.
public final class Census: @unchecked Sendable {
    /// A tally for each thread, so that counting needs no lock.
    private let tallies: UnsafeMutableBufferPointer<UInt32>

    init(threadCount: Int) {
        tallies = .allocate(capacity: threadCount * Bitmap.valueCount)
        tallies.initialize(repeating: 0)
    }

    deinit { tallies.deallocate() }

    func tally(ofThread thread: Int) -> UnsafeMutableBufferPointer<UInt32> {
        UnsafeMutableBufferPointer(rebasing: tallies[(thread * Bitmap.valueCount)...].prefix(Bitmap.valueCount))
    }

    public var total: Int { tallies.reduce(0) { $0 + Int($1) } }

    public func count(of pattern: Pattern) -> Int {
        var count = 0
        Bitmap([pattern]).forEachValue { value in
            for index in stride(from: value, to: tallies.count, by: Bitmap.valueCount) { count += Int(tallies[index]) }
        }
        return count
    }
}
