extension Int {
    package func padded(to digits: Int) -> String {
        let text = String(self)
        return String(repeating: "0", count: Swift.max(0, digits - text.utf8.count)) + text
    }

    /// The number with thousands separators, as in 1,000,000.
    package var grouped: String {
        self < 1000 ? String(self) : (self / 1000).grouped + "," + (self % 1000).padded(to: 3)
    }

    /// The number and its noun, as in "1 account" and "2 accounts".
    package func counting(_ noun: String, plural: String? = nil) -> String {
        "\(grouped) \(self == 1 ? noun : plural ?? noun + "s")"
    }
}

extension FixedWidthInteger {
    /// The number that the bytes spell, most significant first. Any that do not fit fall off the front.
    @inlinable package init(bigEndianBytes bytes: some Sequence<UInt8>) {
        var value: UInt64 = 0
        for byte in bytes { value = (value << 8) | UInt64(byte) }
        self.init(truncatingIfNeeded: value)
    }

    @inlinable package var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian, Array.init) }
}
