extension FixedWidthInteger {
    /// The number that the bytes spell, most significant first. Any that do not fit fall off the front.
    package init(bigEndianBytes bytes: some Sequence<UInt8>) {
        var value: UInt64 = 0
        for byte in bytes { value = (value << 8) | UInt64(byte) }
        self.init(truncatingIfNeeded: value)
    }

    package var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian, Array.init) }
}
