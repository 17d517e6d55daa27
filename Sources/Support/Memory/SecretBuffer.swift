/// Gathers secret bytes of unknown length without leaving copies behind as it grows.
package final class SecretBuffer {
    // Checking for overlapping access would take several times as long as appending a byte.
    @exclusivity(unchecked) private var capacity: Int
    @exclusivity(unchecked) private var storage: UnsafeMutableRawPointer
    @exclusivity(unchecked) package private(set) var count: Int = 0

    package init(capacity: Int = 256) {
        self.capacity = capacity
        storage = LockedPool.allocate(capacity)
    }

    deinit { LockedPool.release(storage, count: capacity) }

    package var bytes: SecretBytes {
        SecretBytes(count: count) { UnsafeMutableRawPointer($0).copyMemory(from: storage, byteCount: count) }
    }

    package func append(_ byte: UInt8) {
        if count == capacity { grow() }
        storage.storeBytes(of: byte, toByteOffset: count, as: UInt8.self)
        count += 1
    }

    package func append(_ bytes: UnsafeRawBufferPointer) {
        while count + bytes.count > capacity { grow() }
        UnsafeMutableRawBufferPointer(start: storage + count, count: bytes.count).copyMemory(from: bytes)
        count += bytes.count
    }

    package func append(_ text: String) {
        var text = text
        text.withUTF8 { append(UnsafeRawBufferPointer($0)) }
    }

    package func append(contentsOf bytes: some Sequence<UInt8>) {
        // Stepping through a generic sequence from another module is slow, so contiguous bytes go by pointer.
        let appended: Void? = bytes.withContiguousStorageIfAvailable { append(UnsafeRawBufferPointer($0)) }
        guard appended == nil else { return }

        for byte in bytes { append(byte) }
    }

    /// Lets `fill` write at the end, where there is room for at least one byte. It returns how many it wrote.
    package func append<Problem>(
        with fill: (_ end: UnsafeMutableRawPointer, _ room: Int) throws(Problem) -> Int
    ) throws(Problem) -> Int {
        if count == capacity { grow() }

        let added = try fill(storage + count, capacity - count)
        count += added
        return added
    }

    package var last: UInt8? { count > 0 ? storage.load(fromByteOffset: count - 1, as: UInt8.self) : nil }

    package func removeLast() { count = max(0, count - 1) }

    package func removeAll() { count = 0 }

    /// Removes `suffix` if the bytes end with it, and returns whether they did.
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
        storage = larger
        capacity *= 2
    }
}
