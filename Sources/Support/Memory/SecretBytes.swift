/// Immutable bytes in locked memory, wiped when the last reference goes.
package final class SecretBytes: RandomAccessCollection, @unchecked Sendable {
    private let storage: UnsafeMutableRawPointer
    package let count: Int

    /// Lets `fill` write the bytes in place, so that they never exist anywhere else.
    package init<Problem>(count: Int, fill: (UnsafeMutablePointer<UInt8>) throws(Problem) -> Void) throws(Problem) {
        self.count = count
        storage = LockedPool.allocate(count)
        try fill(storage.assumingMemoryBound(to: UInt8.self))
    }

    package convenience init(_ bytes: some Collection<UInt8>) {
        let count = bytes.count
        self.init(count: count) { _ = UnsafeMutableBufferPointer(start: $0, count: count).initialize(from: bytes) }
    }

    deinit { LockedPool.release(storage, count: count) }

    package var startIndex: Int { 0 }
    package var endIndex: Int { count }

    package subscript(index: Int) -> UInt8 {
        precondition(index >= 0 && index < count)
        return storage.load(fromByteOffset: index, as: UInt8.self)
    }

    package func withPointer<Value, Problem>(
        _ body: (UnsafePointer<UInt8>) throws(Problem) -> Value
    ) throws(Problem) -> Value {
        defer { withExtendedLifetime(self) {} }
        return try body(storage.assumingMemoryBound(to: UInt8.self))
    }

    package func withContiguousStorageIfAvailable<Value>(
        _ body: (UnsafeBufferPointer<UInt8>) throws -> Value
    ) rethrows -> Value? {
        defer { withExtendedLifetime(self) {} }
        return try body(UnsafeBufferPointer(start: storage.assumingMemoryBound(to: UInt8.self), count: count))
    }
}

extension SecretBytes: Equatable, CustomStringConvertible {
    /// Compares in constant time, wherever the bytes differ.
    package static func == (left: SecretBytes, right: SecretBytes) -> Bool {
        guard left.count == right.count else { return false }

        var difference: UInt8 = 0
        left.withPointer { ours in
            right.withPointer { theirs in
                for index in 0..<left.count { difference |= ours[index] ^ theirs[index] }
            }
        }
        return difference == 0
    }

    package var description: String { "(\(count) secret bytes)" }
}
