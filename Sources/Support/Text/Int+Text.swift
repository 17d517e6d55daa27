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
