import Glibc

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
    package static func == (left: SecretBytes, right: SecretBytes) -> Bool {
        left.count == right.count && zip(left, right).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }

    package var description: String { "(\(count) secret bytes)" }
}

/// Gathers secret bytes of unknown length without leaving copies behind as it grows.
package final class SecretBuffer {
    private var capacity: Int = 256
    private var storage: UnsafeMutableRawPointer = LockedPool.allocate(256)
    package private(set) var count: Int = 0

    package init() {}

    deinit { LockedPool.release(storage, count: capacity) }

    package var bytes: SecretBytes { SecretBytes(UnsafeRawBufferPointer(start: storage, count: count)) }

    package func append(_ byte: UInt8) {
        if count == capacity { grow() }
        storage.storeBytes(of: byte, toByteOffset: count, as: UInt8.self)
        count += 1
    }

    @inlinable
    package func append(contentsOf bytes: some Sequence<UInt8>) {
        for byte in bytes { append(byte) }
    }

    /// Appends what one `read` gives, and returns how much that was.
    package func read(from descriptor: Descriptor, atMost limit: Int = .max) throws(SystemError) -> Int {
        if count == capacity { grow() }
        let received = try checked { Glibc.read(descriptor.number, storage + count, min(limit, capacity - count)) }
        count += received
        return received
    }

    package var last: UInt8? { count > 0 ? storage.load(fromByteOffset: count - 1, as: UInt8.self) : nil }

    package func removeLast() { count = max(0, count - 1) }

    package func removeAll() { count = 0 }

    /// Returns whether the bytes ended with `suffix`.
    package func removeSuffix(_ suffix: [UInt8]) -> Bool {
        guard last == suffix.last,
            UnsafeRawBufferPointer(start: storage, count: count).suffix(suffix.count).elementsEqual(suffix)
        else { return false }

        count -= suffix.count
        return true
    }

    private func grow() {
        let larger = LockedPool.allocate(capacity * 2)
        larger.copyMemory(from: storage, byteCount: count)
        LockedPool.release(storage, count: capacity)
        (storage, capacity) = (larger, capacity * 2)
    }
}
