extension String {
    /// Which byte of a UTF-16 unit comes first.
    private enum ByteOrder { case bigEndian, littleEndian }

    /// The text of a file however it was saved: UTF-8 or UTF-16, with or without a mark, or else Windows-1252.
    package init(fileContents bytes: [UInt8]) {
        if let order = Self.utf16Order(of: bytes) {
            let units = stride(from: 0, to: bytes.count - 1, by: 2).lazy.map { offset in
                let unit = (UInt16(bytes[offset]) << 8) | UInt16(bytes[offset + 1])
                return order == .bigEndian ? unit : unit.byteSwapped
            }
            self.init(decoding: Array(units.drop { $0 == 0xFEFF }), as: UTF16.self)
        } else if bytes.starts(with: [0xEF, 0xBB, 0xBF]) {
            self.init(decoding: bytes.dropFirst(3), as: UTF8.self)
        } else {
            self = String(validating: bytes, as: UTF8.self) ?? String(latin1: bytes)
        }
    }

    /// False for bytes that `init(fileContents:)` reads as Windows-1252.
    package static func isUnicode(fileContents bytes: [UInt8]) -> Bool {
        utf16Order(of: bytes) != nil || bytes.starts(with: [0xEF, 0xBB, 0xBF])
            || String(validating: bytes, as: UTF8.self) != nil
    }

    /// Reads Latin-1 as Windows extends it.
    init(latin1 bytes: some Sequence<UInt8>) {
        let extras = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".utf16)
        let units = bytes.map { (0x80...0x9F).contains($0) ? extras[Int($0 - 0x80)] : UInt16($0) }
        self.init(decoding: units, as: UTF16.self)
    }

    /// Nil for anything but UTF-16.
    private static func utf16Order(of bytes: [UInt8]) -> ByteOrder? {
        if bytes.starts(with: [0xFE, 0xFF]) { return .bigEndian }
        if bytes.starts(with: [0xFF, 0xFE]) { return .littleEndian }

        // With no mark, ASCII shows as a zero in every other byte.
        switch bytes.prefix(8).map({ $0 == 0 }) {
        case [true, false, true, false, true, false, true, false]: return .bigEndian
        case [false, true, false, true, false, true, false, true]: return .littleEndian
        default: return nil
        }
    }
}
