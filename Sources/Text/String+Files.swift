extension String {
    /// The text of a file however it was saved: UTF-8 or UTF-16, with or without a mark, or else Windows-1252.
    package init(fileContents bytes: [UInt8]) {
        if let isBigEndian = Self.utf16Order(of: bytes) {
            let units = stride(from: 0, to: bytes.count - 1, by: 2).lazy.map {
                UInt16(bytes[$0 + (isBigEndian ? 0 : 1)]) << 8 | UInt16(bytes[$0 + (isBigEndian ? 1 : 0)])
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

    /// Calls `body` with each line that is not empty, and its number, whether lines end in LF, CRLF or CR.
    package func forEachLine(_ body: (_ line: String, _ number: Int) throws -> Void) rethrows {
        var text = self
        try text.withUTF8 { bytes in
            var (start, number) = (0, 1)
            for index in 0...bytes.count where index == bytes.count || bytes[index] == 0x0A || bytes[index] == 0x0D {
                if index > start {
                    try body(String(decoding: bytes[start..<index], as: UTF8.self), number)
                }
                let endsCRLF = index < bytes.count && bytes[index] == 0x0A && index > 0 && bytes[index - 1] == 0x0D
                (start, number) = (index + 1, endsCRLF ? number : number + 1)
            }
        }
    }
}
