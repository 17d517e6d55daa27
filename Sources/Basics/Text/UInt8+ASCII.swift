extension UInt8 {
    package static let lineFeed: UInt8 = 0x0A
    package static let carriageReturn: UInt8 = 0x0D
    package static let space: UInt8 = 0x20

    package var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
    package var isLowercaseLetter: Bool { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(self) }
    package var isLetter: Bool { lowercasedIfLetter.isLowercaseLetter }
    package var isHexDigit: Bool { isDigit || (UInt8(ascii: "a")...UInt8(ascii: "f")).contains(lowercasedIfLetter) }

    /// Whether the byte is a space, a tab, or anything that ends a line or a page.
    package var isWhitespace: Bool { self == .space || (UInt8(ascii: "\t") ... .carriageReturn).contains(self) }

    /// Whether this is a UTF-8 continuation byte: any byte of a character but its first.
    package var isContinuation: Bool { (self & 0xC0) == 0x80 }

    /// The byte with ASCII's lower-case bit set. Setting it never turns a non-letter into a letter.
    private var lowercasedIfLetter: UInt8 { self | 0x20 }
}
