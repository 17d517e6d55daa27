extension String {
    /// The text of a file however it was saved: UTF-8 or UTF-16, with or without a mark, or else Windows-1252.
    package init(fileContents bytes: [UInt8]) {
        if let isBigEndian = Self.utf16Order(of: bytes) {
            let units = stride(from: 0, to: bytes.count - 1, by: 2).lazy.map {
                (UInt16(bytes[$0 + (isBigEndian ? 0 : 1)]) << 8) | UInt16(bytes[$0 + (isBigEndian ? 1 : 0)])
            }
            self.init(decoding: Array(units.drop { $0 == 0xFEFF }), as: UTF16.self)
        } else if bytes.starts(with: [0xEF, 0xBB, 0xBF]) {
            self.init(decoding: bytes.dropFirst(3), as: UTF8.self)
        } else {
            self = String(validating: bytes, as: UTF8.self) ?? String(latin1: bytes)
        }
    }

    /// Reads Latin-1 as Windows extends it.
    init(latin1 bytes: some Sequence<UInt8>) {
        let extras = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".utf16)
        self.init(decoding: bytes.map { $0 & 0xE0 == 0x80 ? extras[Int($0 - 0x80)] : UInt16($0) }, as: UTF16.self)
    }

    /// True for big-endian UTF-16, false for little-endian, and nil for anything else.
    private static func utf16Order(of bytes: [UInt8]) -> Bool? {
        if bytes.starts(with: [0xFE, 0xFF]) { return true }
        if bytes.starts(with: [0xFF, 0xFE]) { return false }
        guard bytes.count >= 8 else { return nil }
        let zeros = bytes.prefix(8).map { $0 == 0 }
        return zeros[0] != zeros[1] && zeros[..<6] == zeros[2...] ? zeros[0] : nil
    }

}
